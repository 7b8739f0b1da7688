"""A knowledge base behind worker processes."""

import asyncio
import os
from collections.abc import Hashable, Sequence
from pathlib import Path

from kbuild.choice.identifiers import WORD_MODULES
from kbuild.support.manifest import MANIFEST
from kbuild.web.pool import Pool
from kbuild.web.replies import Reply
from kbuild.web.stores import Preparation, UnpreparedError
from kbuild.web.worker import Job, Role, Setup

_QUERY_WORKERS = 4
_SENTENCE_WORKERS = 2
_MAX_QUESTION_WORKERS = 8
# Enough to download a model, or to index a large build on a slow machine.
_PATIENCE_SECONDS = 3600
_KEPT_REPLIES = 1000
_LARGEST_KEPT_BYTES = 2**17


class Backend:
    """Each kind of work has its own workers, so that no runaway query, model or index delays a pick."""

    def __init__(self, location: list[str], time_limit: float, *, exports: Sequence[Path]) -> None:
        """``exports`` are the folders or files behind ``location``; an endpoint has none."""
        self._location = location
        # One more than there are processors keeps them busy while replies change hands.
        size = min((os.cpu_count() or 1) + 1, _MAX_QUESTION_WORKERS)
        self._questions = Pool(Setup(location, Role.QUESTIONS), size, time_limit)
        self._sentences = Pool(Setup(location, Role.QUESTIONS), _SENTENCE_WORKERS, _PATIENCE_SECONDS)
        self._queries = Pool(Setup(location, Role.QUERIES), _QUERY_WORKERS, time_limit)
        self._watched = [export / MANIFEST if export.is_dir() else export for export in exports]
        self._version = self._version_on_disk()
        self._kept: dict[Hashable, Reply] = {}
        self._preparations: dict[Preparation, asyncio.Task[None]] = {}

    async def start(self) -> None:
        words = [self._prepare(Preparation(WORD_MODULES, is_excerpt=True))] if self._watched else []
        await asyncio.gather(self._questions.fill(), *words)

    async def stop(self) -> None:
        preparing = list(self._preparations.values())
        for task in preparing:
            task.cancel()
        await asyncio.gather(*(pool.close() for pool in self._pools), *preparing, return_exceptions=True)

    async def answer(self, key: Hashable, job: Job, *, reads_sentences: bool) -> Reply:
        """Answer one of kbuild's questions. An export's recent answers are kept, by ``key``."""
        self._follow_rebuild()
        kept, pool = self._kept, self._sentences if reads_sentences else self._questions
        reply = kept.pop(key, None) or await self._run(pool, job)
        if self._watched and len(reply.body) <= _LARGEST_KEPT_BYTES:
            kept[key] = reply
            if len(kept) > _KEPT_REPLIES:
                del kept[next(iter(kept))]
        return reply

    async def query(self, job: Job) -> Reply:
        self._follow_rebuild()
        return await self._run(self._queries, job)

    @property
    def _pools(self) -> list[Pool]:
        return [self._questions, self._sentences, self._queries]

    async def _run(self, pool: Pool, job: Job) -> Reply:
        """A job that needs an index gives up its worker, and starts again when the index is there."""
        while True:
            prepared = [each for each, task in self._preparations.items() if task.done()]
            try:
                return await pool.run(job, prepared)
            except UnpreparedError as error:
                await self._prepare(error.args[0])

    async def _prepare(self, preparation: Preparation) -> None:
        tasks = self._preparations

        async def prepare() -> None:
            # A process of its own gives the memory back when it ends.
            pool = Pool(Setup(self._location, Role.PREPARING), 1, _PATIENCE_SECONDS)
            try:
                await pool.run(preparation.run)
            except Exception:
                del tasks[preparation]
                raise
            finally:
                await pool.close()

        if preparation not in tasks:
            tasks[preparation] = asyncio.create_task(prepare())
        # The work goes on for the next visitor, even if this one leaves.
        await asyncio.shield(tasks[preparation])

    def _follow_rebuild(self) -> None:
        if (version := self._version_on_disk()) not in (None, self._version):
            self._version, self._kept, self._preparations = version, {}, {}
            for pool in self._pools:
                pool.retire()

    def _version_on_disk(self) -> list[int] | None:
        try:
            return [path.stat().st_mtime_ns for path in self._watched]
        except OSError:
            return None
