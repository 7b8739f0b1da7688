"""Time the first pick from `kbuild serve` on an empty cache, and then picks by many clients at once.

Each client sends its next request as soon as it has an answer. No request is sent twice, so none is
answered from the server's memory of recent answers. The clients share the machine with the server.
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psutil
from wordfreq import top_n_list

import kbuild
from kbuild.choice.lookup import about_words
from kbuild.choice.wishes import QUALITIES
from kbuild.store.queries import ask
from kbuild.store.results import Reach

WARM_UP = 100


def pick_addresses(kb: Path | None, commonest: int, count: int) -> list[str]:
    common = top_n_list("en", commonest)
    rows = ask(kbuild.load(kb).store, "pick/known-words", about_words(common, Reach.SENSES), word=common)
    words = sorted(word for (word,) in rows)
    picks = [
        {"word": word, end: quality} for word in words for end in ("least", "most") for quality in QUALITIES
    ]
    return [f"/api/pick?{urlencode(pick)}" for pick in random.Random(0).sample(picks, min(count, len(picks)))]


async def client(port: int, addresses: Iterator[str], pause: float) -> list[tuple[float, bool]]:
    """The seconds and the success of each request. A bare connection leaves the processors to the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    outcomes = []
    for address in addresses:
        started = time.perf_counter()
        writer.write(f"GET {address} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
        outcomes.append((time.perf_counter() - started, head.startswith(b"HTTP/1.1 200")))
        await asyncio.sleep(pause)
    writer.close()
    return outcomes


async def crowd(port: int, addresses: list[str], clients: int, pause: float) -> list[tuple[float, bool]]:
    remaining = iter(addresses)
    outcomes = await asyncio.gather(*(client(port, remaining, pause) for _ in range(clients)))
    return [outcome for each in outcomes for outcome in each]


def cpu_seconds(pid: int) -> float:
    server = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:2]) for process in [server, *server.children()])


@contextmanager
def empty_cache() -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        yield os.environ | {"KBUILD_CACHE": folder}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="default: the bundled release")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=3000)
    parser.add_argument("--commonest", type=int, default=20_000, help="draw from this many English words")
    parser.add_argument("--pause", type=float, default=0, help="seconds that a client waits between requests")
    args = parser.parse_args()
    addresses = pick_addresses(args.kb, args.commonest, WARM_UP + args.requests)
    program, where = [sys.executable, "-m", "kbuild"], ["--kb", args.kb] * bool(args.kb)
    with empty_cache() as environment:
        started = time.perf_counter()
        subprocess.run(
            [*program, "pick", "stubborn", *where], env=environment, capture_output=True, check=True
        )
        print(f"the command's first pick: {time.perf_counter() - started:.2f} s")
    command = [*program, "serve", "--port", "0", *where]
    started = time.perf_counter()
    with (
        empty_cache() as environment,
        subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server,
    ):
        try:
            port = next(int(found[1]) for line in server.stderr if (found := re.search(r":(\d+)/ ", line)))
            asyncio.run(crowd(port, ["/api/pick?word=stubborn"], 1, 0))
            print(f"the server's first pick: {time.perf_counter() - started:.2f} s")
            asyncio.run(crowd(port, addresses[:WARM_UP], args.clients, 0))
            started, cpu_before = time.perf_counter(), cpu_seconds(server.pid)
            outcomes = asyncio.run(crowd(port, addresses[WARM_UP:], args.clients, args.pause))
            seconds, cpu = time.perf_counter() - started, cpu_seconds(server.pid) - cpu_before
        finally:
            server.terminate()
    percentiles = statistics.quantiles([1000 * taken for taken, _ in outcomes], n=100)
    print(f"{len(outcomes):,} picks by {args.clients} clients, {sum(not ok for _, ok in outcomes)} errors")
    print(f"{len(outcomes) / seconds:.0f} a second, {1000 * cpu / len(outcomes):.2f} ms of server CPU each")
    print(", ".join(f"{rank}th percentile {percentiles[rank - 1]:.1f} ms" for rank in (50, 95, 99)))


if __name__ == "__main__":
    main()
