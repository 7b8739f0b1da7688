"""Running tasks on threads, processes or a Dask cluster. Each leaves its tallies in a folder of parts."""

import hashlib
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol

from kbuild.attributes.mining.lexicon import lexicon_folder
from kbuild.attributes.mining.tally import Tally
from kbuild.errors import KbuildError, MissingDataError
from kbuild.sources import corpora
from kbuild.sources.corpora.pieces import Piece
from kbuild.sources.corpora.readers import read_piece

log = logging.getLogger(__name__)

Report = Callable[[int], object]
"""Told how many more bytes are done."""

_LAST = "end"


class Counter(Protocol):
    @property
    def is_full(self) -> bool: ...
    def add(self, block: bytes) -> None: ...
    def tally(self) -> Tally: ...


class Job(Protocol):
    """What to count. It travels to the workers."""

    @property
    def identity(self) -> str: ...
    def counter(self) -> Counter: ...


class Progress(NamedTuple):
    parts: list[Path]
    next_block: int | None
    """None when the task is done."""


@dataclass(frozen=True)
class Task:
    """Its parts are named ``NAME-FIRST-NEXT`` by the blocks that they hold, so a later run can go on."""

    job: Job
    pieces: Sequence[Piece]
    folder: Path
    name: str

    @classmethod
    def named(cls, job: Job, pieces: Sequence[Piece], folder: Path) -> "Task":
        """The name changes with the code, the job and the files, so no stale part is ever used."""
        files = [
            (piece, (found := piece.path.stat()).st_size, found.st_mtime_ns, found.st_ctime_ns)
            for piece in pieces
        ]
        digest = hashlib.sha256(ascii((_code_version(), job.identity, files)).encode())
        return cls(job, pieces, folder, digest.hexdigest()[:24])

    @property
    def size(self) -> int:
        return sum(piece.size for piece in self.pieces)

    def progress(self) -> Progress:
        parts, block = [], "0"
        while block != _LAST and (part := next(self.folder.glob(f"{self.name}-{block}-*"), None)):
            parts.append(part)
            block = part.name.rpartition("-")[2]
        return Progress(parts, None if block == _LAST else int(block))

    def run(self, report: Report = lambda _: None) -> int:
        """Do what is left. Returns the size."""
        if not self.folder.is_dir():
            raise KbuildError(
                f"A worker cannot see {self.folder}. Put the corpus and --out on a shared disk."
            )
        first = self.progress().next_block
        if first is not None:
            counter = self.job.counter()
            for number, block in enumerate(self._blocks(report)):
                if number > first and counter.is_full:
                    counter.tally().save(self.folder / f"{self.name}-{first}-{number}")
                    counter, first = self.job.counter(), number
                if number >= first:
                    counter.add(block)
            counter.tally().save(self.folder / f"{self.name}-{first}-{_LAST}")
        return self.size

    def _blocks(self, report: Report) -> Iterator[bytes]:
        for piece in self.pieces:
            left = piece.size
            for block in read_piece(piece):
                yield block
                report(step := min(len(block), left))
                left -= step
            report(left)


def on_threads(tasks: Sequence[Task], workers: int, report: Report) -> None:
    stopping, reporting = threading.Event(), threading.Lock()

    def go_on(done: int) -> None:
        if stopping.is_set():
            raise CancelledError
        with reporting:
            report(done)

    with ThreadPoolExecutor(workers) as pool:
        try:
            for future in as_completed([pool.submit(task.run, go_on) for task in tasks]):
                future.result()
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)


def on_processes(tasks: Sequence[Task], workers: int, report: Report) -> None:
    from joblib import Parallel, delayed

    pool = Parallel(min(workers, len(tasks)), return_as="generator_unordered", batch_size=1)
    for size in pool(delayed(task.run)() for task in tasks):
        report(size)


def on_cluster(tasks: Sequence[Task], scheduler: str, report: Report) -> None:
    """Dask runs a lost task again. A part appears whole or not at all, so nothing is counted twice."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise MissingDataError("--scheduler needs Dask. Run `pip install distributed`.") from error
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KbuildError(
            f"No Dask scheduler answers at {scheduler}. Check its address ({error})."
        ) from error
    with client:
        if not client.nthreads():
            log.warning("Waiting for a worker. Start one with `dask worker %s`.", scheduler)
        futures = client.map(_run_remotely, tasks, version=_code_version(), pure=False)
        try:
            for future in distributed.as_completed(futures, loop=client.loop):
                report(future.result())
        except (distributed.KilledWorker, CancelledError) as error:
            raise KbuildError(f"The cluster gave up ({error}). Run the command again to resume.") from error


def _run_remotely(task: Task, version: str) -> int:
    if version != _code_version():
        raise KbuildError("A worker has another version of kbuild. Install the same one everywhere.")
    return task.run()


@cache
def _code_version() -> str:
    folders = Path(__file__).parent, Path(corpora.__file__).parent
    code = b"".join(file.read_bytes() for folder in folders for file in sorted(folder.rglob("*.py")))
    return hashlib.sha256(code + lexicon_folder().name.encode()).hexdigest()
