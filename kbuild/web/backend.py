"""A knowledge base behind worker processes."""

import asyncio
import os
from collections.abc import Hashable
from pathlib import Path

from kbuild.support.manifest import MANIFEST
from kbuild.web.pool import Pool
from kbuild.web.replies import Reply
from kbuild.web.worker import Job, Setup

_QUERY_WORKERS = 4
_QUERY_NICENESS = 10
_MAX_QUESTION_WORKERS = 8
_KEPT_REPLIES = 1000
_LARGEST_KEPT_BYTES = 2**17


class Backend:
    """kbuild's own questions and clients' SPARQL have separate workers, so a runaway delays no pick."""

    def __init__(self, location: list[str], time_limit: float, *, export: Path | None) -> None:
        """``export`` is the folder or file behind ``location``; an endpoint has none."""
        # One more than there are processors keeps them busy while replies change hands.
        size = min((os.cpu_count() or 1) + 1, _MAX_QUESTION_WORKERS)
        self._questions = Pool(Setup(location, 0), size, time_limit)
        self._queries = Pool(Setup(location, _QUERY_NICENESS), _QUERY_WORKERS, time_limit)
        self._watched = export / MANIFEST if export and export.is_dir() else export
        self._version = self._version_on_disk()
        self._kept: dict[Hashable, Reply] = {}

    async def start(self) -> None:
        await self._questions.fill()

    async def stop(self) -> None:
        await asyncio.gather(self._questions.close(), self._queries.close())

    async def answer(self, key: Hashable, job: Job) -> Reply:
        """Answer one of kbuild's questions. An export's recent answers are kept, by ``key``."""
        self._follow_rebuild()
        kept = self._kept
        reply = kept.pop(key, None) or await self._questions.run(job)
        if self._watched and len(reply.body) <= _LARGEST_KEPT_BYTES:
            kept[key] = reply
            if len(kept) > _KEPT_REPLIES:
                del kept[next(iter(kept))]
        return reply

    async def query(self, job: Job) -> Reply:
        self._follow_rebuild()
        return await self._queries.run(job)

    def _follow_rebuild(self) -> None:
        if (version := self._version_on_disk()) not in (None, self._version):
            self._version, self._kept = version, {}
            self._questions.retire()
            self._queries.retire()

    def _version_on_disk(self) -> int | None:
        try:
            return self._watched.stat().st_mtime_ns if self._watched else None
        except OSError:
            return None
