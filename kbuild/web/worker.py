"""A worker process: it reads jobs from standard input, one at a time, and writes their replies."""

import logging
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection
from enum import IntEnum, auto
from http import HTTPStatus
from typing import Any, NamedTuple

from kbuild.errors import KbuildError
from kbuild.store.results import Store
from kbuild.web.replies import FRAME_HEADER, RefusedError, Reply, frame
from kbuild.web.stores import Preparation, PreparedStore, UnpreparedError, asked, open_store

MAX_MEMORY_BYTES = 2 * 2**30
OUT_OF_MEMORY = RefusedError(
    HTTPStatus.INSUFFICIENT_STORAGE,
    f"The query was stopped: it needs more than {MAX_MEMORY_BYTES // 2**30} GB of memory, "
    "or is nested too deeply. Simplify it.",
)
_QUERY_NICENESS = 10
_SERVER_CHECK_SECONDS = 0.2

Job = Callable[[Store], Reply]


class Role(IntEnum):
    QUESTIONS = auto()
    QUERIES = auto()
    """Clients' own SPARQL, which gets a low priority and bounded memory."""
    PREPARING = auto()


class Setup(NamedTuple):
    """The first message to a worker, which answers with None when it is ready."""

    location: list[str]
    role: Role


def main() -> None:
    # Ctrl-C goes to every process of the terminal, and it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(os.getppid(),), daemon=True).start()
    logging.getLogger("kbuild").setLevel(logging.INFO)
    setup: Setup = _receive()
    try:
        store = open_store(setup.location, prepares=setup.role == Role.PREPARING)
    except KbuildError as error:
        _send(RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, str(error)))
        return
    if setup.role == Role.QUERIES:
        _restrain()
    elif setup.role == Role.PREPARING:
        logging.basicConfig(format="%(message)s")
    _send(None)
    while True:
        _send(_outcome(store, *_receive()))


def _outcome(store: Store, job: Job, prepared: Collection[Preparation]) -> Reply | Exception:
    asked.clear()
    if isinstance(store, PreparedStore):
        store.prepared = prepared
    try:
        return job(store)
    except (KbuildError, UnpreparedError) as error:
        return error
    except MemoryError:
        return OUT_OF_MEMORY
    except Exception:
        logging.exception("A request failed")
        return RefusedError(
            HTTPStatus.INTERNAL_SERVER_ERROR, "The request failed. The server's messages say why."
        )


def _restrain() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(_QUERY_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        present, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if sys.platform == "linux" and not 0 <= present <= MAX_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, ceiling))


def _exit_with(server: int) -> None:
    """Stop even in the middle of a query if the server is killed. Oxigraph lets this thread run."""
    while os.getppid() == server:
        time.sleep(_SERVER_CHECK_SECONDS)
    os._exit(1)


def _receive() -> Any:
    header = sys.stdin.buffer.read(FRAME_HEADER.size)
    if not header:
        sys.exit()
    return pickle.loads(sys.stdin.buffer.read(*FRAME_HEADER.unpack(header)))


def _send(message: object) -> None:
    sys.stdout.buffer.write(frame(message))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
