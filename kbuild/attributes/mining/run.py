"""A run from end to end: plan the tasks, do those that are not done, add up their parts."""

import logging
import os
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kbuild.attributes import counts
from kbuild.attributes.alphabet import plain_word
from kbuild.attributes.mining.inputs import choose_inputs
from kbuild.attributes.mining.miner import PatternJob
from kbuild.attributes.mining.parsing import ParseJob, require_parser
from kbuild.attributes.mining.patterns import read_patterns
from kbuild.attributes.mining.tally import Tally
from kbuild.attributes.mining.tasks import Job, Task, on_cluster, on_processes, on_threads
from kbuild.errors import InputError, KbuildError
from kbuild.sources.corpora.discovery import CorpusPath, Format
from kbuild.sources.corpora.pieces import plan_tasks
from kbuild.support.outputs import Output, is_among
from kbuild.support.progress import progress_bar

log = logging.getLogger(__name__)

MAX_SENTENCES = 10_000
TASK_BYTES = (2**22, 160 * 2**20)
"""The least and the most text in one task."""
_PARSE_TASK_BYTES = (2**17, 2**25)
_WORTH_PROCESSES = 2**25
_PARTS_ADDED_AT_ONCE = 24


class Mined(NamedTuple):
    rows: int
    corpora: list[counts.CorpusFile]


def mine(
    corpora: Sequence[str | Path],
    out: str | Path,
    *,
    patterns: str | Path | None = None,
    terms: Collection[str] = (),
    parse: bool = False,
    words: Collection[str] | None = None,
    max_sentences: int = MAX_SENTENCES,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Mined:
    """Count the features of nouns in files, folders and globs, and write them to ``out`` as Parquet.

    ``patterns`` is "paper" or a file. Each of ``terms``, spelled as the counts spell it, is read as one noun.
    ``parse`` adds grammatical relations for ``words``, or for all nouns, from
    about ``max_sentences`` sentences each. A file of counts among the corpora is added in.
    """
    out = Path(out).absolute()
    job = PatternJob(replace(read_patterns(patterns), terms=tuple(sorted(terms))))
    if parse:
        require_parser()
    elif words is not None:
        raise KbuildError("The words choose the sentences to parse. Add --parse, or leave them out.")
    corpora = [corpora] if isinstance(corpora, str | Path) else corpora
    texts, earlier, sources, digest = choose_inputs(corpora, out, job.patterns)
    output = Output(out, "mine", [patterns, *(text.path for text in texts)], extends=is_among(out, earlier))
    with _parts_folder(out) as folder:
        run = _Run(texts, folder, workers or _cores(), scheduler)
        parts = run.count(job, "Mining")
        if parse:
            parts += run.count(run.parse_job(words, max_sentences), "Parsing")
        for path in earlier:
            parts += [run.keep(Tally.of_rows(rows)) for rows in counts.stream_counts(path)]
        # Written among the parts, so that even a kill leaves nothing half done beside the output.
        rows = counts.write_counts(
            folder / ".total", run.total(parts).tables(counts.ROW_GROUP), sources, digest
        )
        with output.writing() as draft:
            shutil.move(folder / ".total", draft)
    if not rows:
        log.warning("No pattern matched. Check that the corpus is English prose.")
    return Mined(rows, sorted(sources))


@dataclass
class _Run:
    texts: list[CorpusPath]
    folder: Path
    workers: int
    scheduler: str | None
    kept: int = 0

    def count(self, job: Job, description: str) -> list[Path]:
        parsing = isinstance(job, ParseJob)
        # A cluster's size may change, and the plan must not, or a second run could not resume the first.
        workers = 16 if self.scheduler else self.workers
        least, most = _PARSE_TASK_BYTES if parsing else TASK_BYTES
        if not self.scheduler:
            most = max(most // 4, most * 4 // max(workers, 4))  # The workers share this machine's memory.
        plan = plan_tasks(self.texts, workers, least, most)
        tasks = [Task.named(job, pieces, self.folder) for pieces in plan]
        to_do = [task for task in tasks if task.progress().next_block is not None]
        if any(task.progress().parts for task in tasks):
            log.info("Resuming: %d of %d tasks were done.", len(tasks) - len(to_do), len(tasks))
        with progress_bar(description, sum(task.size for task in to_do), "B") as bar:
            if to_do and self.scheduler:
                on_cluster(to_do, self.scheduler, bar.update)
            elif to_do:
                runner = on_processes if parsing or _outgrows_threads(to_do, workers) else on_threads
                runner(to_do, workers, bar.update)
        return [part for task in tasks for part in task.progress().parts]

    def parse_job(self, words: Collection[str] | None, max_sentences: int) -> ParseJob:
        parts = self.count(PatternJob(read_patterns("frequency")), "Counting nouns")
        frequencies: dict[str, int] = {}
        for table in self.total(parts).tables(counts.ROW_GROUP):
            frequencies.update(zip(table["concept"].to_pylist(), table["count"].to_pylist(), strict=True))
        nouns = frequencies if words is None else map(plain_word, words)
        return ParseJob({noun: max_sentences / frequencies.get(noun, 1) for noun in nouns})

    def total(self, parts: list[Path]) -> Tally:
        waiting = list(parts)
        while len(waiting) > _PARTS_ADDED_AT_ONCE:
            group, waiting = waiting[:_PARTS_ADDED_AT_ONCE], waiting[_PARTS_ADDED_AT_ONCE:]
            waiting.append(self.keep(self.total(group)))
        return Tally.sum([Tally.load(part) for part in waiting])

    def keep(self, tally: Tally) -> Path:
        self.kept += 1
        tally.save(path := self.folder / f"sum-{self.kept}")
        return path


def _outgrows_threads(tasks: list[Task], workers: int) -> bool:
    """Threads start sooner than processes, but take turns at the readers that are written in Python."""
    in_python = {Format.HTML, Format.MARKDOWN, *([Format.JSON_LINES] if workers > 3 else [])}
    sizes = (piece.size for task in tasks for piece in task.pieces if piece.format in in_python)
    return workers > 1 and sum(sizes) > _WORTH_PROCESSES


@contextmanager
def _parts_folder(out: Path) -> Iterator[Path]:
    """A folder beside the output, which outlives a run that fails with some of its work done."""
    from filelock import FileLock, Timeout

    folder = out.with_name(f".{out.name}.parts")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(
            out, "is being written by another run", "Wait for it, or choose another --out"
        ) from None
    finished = False
    try:
        with lock:
            yield folder
            finished = True
    finally:
        if finished or not any(folder.glob("[!.]*")):
            shutil.rmtree(folder, ignore_errors=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
