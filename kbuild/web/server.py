"""Starting and stopping the server."""

import logging
import os
import socket
from collections.abc import Collection
from ipaddress import ip_address

import uvicorn

from kbuild.errors import KbuildError
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.results import Store
from kbuild.support.paths import cache_folder
from kbuild.web.app import make_app
from kbuild.web.backend import Backend

log = logging.getLogger(__name__)


def serve(
    store: Store,
    location: list[str],
    *,
    host: str,
    port: int,
    time_limit: float,
    allowed_hosts: Collection[str],
    allowed_origins: Collection[str],
    offensive: bool,
) -> None:
    """Serve the store that was opened from ``location``, until interrupted."""
    with _bind(host, port) as listener:
        # Otherwise each answer's body waits 40 ms for the client to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _prepare(store)
        exports = [layer.location for layer in store.layers] if isinstance(store, EmbeddedStore) else []
        backend = Backend(location, time_limit, exports=exports)
        app = make_app(backend, [host, *allowed_hosts], allowed_origins, offensive=offensive)
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", proxy_headers=False)
        _Server(config, backend).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, backend: Backend) -> None:
        super().__init__(config)
        self._backend = backend

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await self._backend.start()
        except KbuildError:
            await self._backend.stop()
            raise
        await super().startup(sockets)
        for listener in sockets or ():
            _announce(*listener.getsockname()[:2])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, or uvicorn would wait for runaway queries to reach their time limit.
        await self._backend.stop()
        await super().shutdown(sockets)


def _bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        raise KbuildError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host."
        ) from error


def _prepare(store: Store) -> None:
    if isinstance(store, EmbeddedStore):
        # Where a temporary folder stands in for the cache, the workers must use the same one.
        os.environ["KBUILD_CACHE"] = str(cache_folder("stores").parent)
    else:
        store.query("SELECT * WHERE { ?s ?p ?o } LIMIT 1")


def _announce(address: str, port: int) -> None:
    if not ip_address(address).is_loopback:
        log.warning("Anyone who can reach this machine can read the knowledge base: there is no password.")
    url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
    log.info("Serving %s/ and the SPARQL endpoint %s/sparql (Ctrl-C stops)", url, url)
