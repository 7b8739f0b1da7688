"""Stores as workers use them: they note their queries, and leave slow preparations to another process."""

from collections.abc import Collection
from typing import NamedTuple

import pyoxigraph

from kbuild.knowledge_base import load
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.results import About, Needs, Reach, Store, Table
from kbuild.web.replies import Reply

asked: list[str] = []
"""The queries of the job that this process is running."""


class Preparation(NamedTuple):
    """What is made once for an export, and may take a minute."""

    modules: tuple[str, ...] | None = None
    is_excerpt: bool = False

    def run(self, store: Store) -> Reply:
        store.query(
            "ASK {}", About(self.modules or (), (), Reach.SENSES) if self.is_excerpt else self.modules
        )
        if self.is_excerpt and isinstance(store, EmbeddedStore):
            store.layer_of("")  # It indexes the dictionaries of the upper layers.
        return Reply(b"", "")


class UnpreparedError(Exception):
    """Its argument is the ``Preparation`` that the job waits for."""


class PreparedStore(EmbeddedStore):
    prepared: Collection[Preparation] = ()

    def index(self, modules: Collection[str] | None = None) -> pyoxigraph.Store:
        if modules is None or Preparation() not in self.prepared:
            self._require(Preparation(None if modules is None else tuple(modules)))
        return super().index(modules)

    def query(self, sparql: str, needs: Needs = None, /) -> Table:
        if isinstance(needs, About):
            self._require(Preparation(needs.modules, is_excerpt=True))
        asked.append(sparql)
        return super().query(sparql, needs)

    def _require(self, preparation: Preparation) -> None:
        if preparation not in self.prepared:
            raise UnpreparedError(preparation)


def open_store(location: list[str], *, prepares: bool) -> Store:
    store = load(location).store
    if isinstance(store, EmbeddedStore):
        return store if prepares else PreparedStore(*(layer.location for layer in store.layers))
    from kbuild.store.endpoint import Endpoint

    class NotingEndpoint(Endpoint):
        def query(self, sparql: str, needs: Needs = None, /) -> Table:
            asked.append(sparql)
            return super().query(sparql, needs)

    return NotingEndpoint(location[0])
