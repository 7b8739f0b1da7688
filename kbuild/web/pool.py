"""Worker processes, which are ended when a job takes too long or is no longer wanted."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from kbuild.web import worker
from kbuild.web.replies import FRAME_HEADER, RefusedError, Reply, frame
from kbuild.web.stores import Preparation


class Pool:
    """Runs jobs in the order of their arrival, in at most ``size`` workers, which start as needed."""

    def __init__(self, setup: worker.Setup, size: int, time_limit: float) -> None:
        self._setup = setup
        self._size = size
        self._time_limit = time_limit
        self._turns = asyncio.Semaphore(size)
        self._current: set[Process] = set()
        self._idle: list[Process] = []
        self._closed = False

    async def fill(self) -> None:
        self._idle += await asyncio.gather(*(self._start() for _ in range(self._size)))

    async def run(self, job: worker.Job, prepared: Collection[Preparation] = ()) -> Reply:
        await self._wait_for_turn()
        try:
            self._idle = [process for process in self._idle if process.returncode is None]
            process = self._idle.pop() if self._idle else await self._start()
            outcome: Reply | Exception = await self._exchange(process, (job, prepared), self._time_limit)
            if process in self._current:
                self._idle.append(process)
            else:
                self._end(process)
        finally:
            self._turns.release()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def retire(self) -> None:
        """End the idle workers now, and the others when they finish. Later jobs get new ones."""
        self._current.clear()
        while self._idle:
            self._end(self._idle.pop())

    async def close(self) -> None:
        self._closed = True
        processes = list(self._current)
        for process in processes:
            self._end(process)
        await asyncio.gather(*(process.wait() for process in processes))

    async def _wait_for_turn(self) -> None:
        try:
            # Twice, so that a job which comes just after a batch of runaways still gets its turn.
            async with asyncio.timeout(2 * self._time_limit):
                await self._turns.acquire()
        except TimeoutError:
            raise RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy with other queries. Try again shortly."
            ) from None

    async def _start(self) -> Process:
        self._check_open()
        # -P keeps the current folder's files from being imported.
        command = (sys.executable, "-P", "-m", worker.__name__)
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        self._current.add(process)
        if failure := await self._exchange(process, self._setup, None):
            self._end(process)
            raise failure
        return process

    async def _exchange(self, process: Process, message: object, time_limit: float | None) -> Any:
        assert process.stdin and process.stdout
        try:
            async with asyncio.timeout(time_limit):
                process.stdin.write(frame(message))
                (size,) = FRAME_HEADER.unpack(await process.stdout.readexactly(FRAME_HEADER.size))
                return pickle.loads(await process.stdout.readexactly(size))
        except BaseException as error:
            self._end(process)
            if isinstance(error, TimeoutError):
                raise RefusedError(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    f"The query was stopped at the time limit of {time_limit:g} s. "
                    "Simplify it, or start the server with a higher --time-limit.",
                ) from None
            if isinstance(error, asyncio.IncompleteReadError):
                self._check_open()
                raise RefusedError(*worker.OUT_OF_MEMORY.args) from None
            raise

    def _check_open(self) -> None:
        if self._closed:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping. Start it again.")

    def _end(self, process: Process) -> None:
        self._current.discard(process)
        with suppress(ProcessLookupError):
            process.kill()
