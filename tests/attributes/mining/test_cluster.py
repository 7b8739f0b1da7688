import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kbuild.errors import KbuildError

distributed = pytest.importorskip("distributed")

# A worker that stops at the start of its third task, so that the kill is certain to land in one.
WORKER = """
import asyncio, itertools, pathlib, sys, time
from distributed import Worker
from kbuild.attributes.mining.tally import Tally

address, sign = sys.argv[1:]
save, saved = Tally.save, itertools.count()

def saving(tally, path):
    if sign and next(saved) == 2:
        pathlib.Path(sign).touch()
        time.sleep(600)
    save(tally, path)

async def work():
    async with Worker(address, host="127.0.0.1", nthreads=1, dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()

Tally.save = saving
asyncio.run(work())
"""


def test_a_killed_worker_changes_no_count(tmp_path, sentences, counts_of, small_tasks):
    corpus, sign = tmp_path / "corpus.txt", tmp_path / "stuck"
    corpus.write_text("\n".join(sentences), "utf-8")
    expected = counts_of(corpus)
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
        ThreadPoolExecutor() as pool,
    ):
        address = cluster.scheduler_address
        # The second starts late, or it could take every task.
        workers = [subprocess.Popen([sys.executable, "-c", WORKER, address, sign])]
        try:
            client.wait_for_workers(1, timeout=120)
            counts = pool.submit(counts_of, corpus, scheduler=address)
            while not sign.exists() and not counts.done():
                time.sleep(0.02)
            assert not counts.done(), counts.result() and "finished before the kill"
            workers.append(subprocess.Popen([sys.executable, "-c", WORKER, address, ""]))
            workers[0].kill()
            assert counts.result(timeout=120) == expected
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_malformed_address_is_named(tmp_path, counts_of):
    (tmp_path / "a.txt").write_text("The door of the car.")
    with pytest.raises(KbuildError, match="No Dask scheduler"):
        counts_of(tmp_path / "a.txt", scheduler="nonsense://127.0.0.1")
