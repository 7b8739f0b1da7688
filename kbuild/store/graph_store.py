"""The named graphs of a triple store, through the Graph Store Protocol and, where it has that, SPARQL."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import IO, NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

import pyoxigraph

from kbuild.errors import QueryError
from kbuild.store.connection import (
    Address,
    Answer,
    BadRequestError,
    Connection,
    NoServiceError,
    NotFoundError,
    StoreFailedError,
    read_address,
    time_limit,
)
from kbuild.store.embedded import to_table
from kbuild.store.endpoint import STAGING_PREFIX
from kbuild.store.endpoint_protocol import TRIPLE_TYPES, QueryService, UnreadableAnswerError, read_table
from kbuild.store.results import Cell

# Moving millions of triples is one request.
DEFAULT_TIMEOUT = 3600
_HASTY_TIMEOUT = 20
_GRAPH_PARAMETERS = ("graph", "graph-uri", "default-graph-uri")
# N-Triples is Turtle too, and more stores know Turtle's media type.
_SENDING = {"Content-Type": "text/turtle"}
_N_TRIPLES = "application/n-triples"
_PROBE_GRAPH = f"{STAGING_PREFIX}probe"


class Services(NamedTuple):
    graphs: str
    query: str
    update: str


_OXIGRAPH = Services("/store", "/query", "/update")
_FUSEKI = Services("/data", "/query", "/update")
_VIRTUOSO = Services("/sparql-graph-crud-auth", "/sparql-auth", "/sparql-auth")
_OPEN_VIRTUOSO = Services("/sparql-graph-crud", "/sparql", "/sparql")
_GRAPHDB = Services("/rdf-graphs/service", "", "/statements")
# By how the given address ends: the ends that the addresses of the store's services may have.
_LAYOUTS = {
    **{layout.graphs: (layout,) for layout in (_OXIGRAPH, _FUSEKI, _VIRTUOSO, _OPEN_VIRTUOSO, _GRAPHDB)},
    "/query": (_OXIGRAPH, _FUSEKI),
    "/update": (_OXIGRAPH, _FUSEKI),
    "/sparql": (_VIRTUOSO, _FUSEKI),
    "/sparql-auth": (_VIRTUOSO,),
    "/statements": (_GRAPHDB,),
    # Fuseki serves everything at a dataset's own address too.
    "": (Services("", "", ""), _OXIGRAPH, _GRAPHDB, _VIRTUOSO),
}


@dataclass(frozen=True)
class _RepeatableBody:
    """A streamed request may have to be sent again, after a redirect or a challenge for credentials."""

    chunks: Callable[[], Iterator[bytes]]

    def __iter__(self) -> Iterator[bytes]:
        return self.chunks()


class GraphStore:
    """``url`` is the address of any of the store's services, which leads to the others."""

    def __init__(self, url: str, *, timeout: float | None = None) -> None:
        address = read_address(url)
        self.graph = next((value for name, value in address.parameters if name in _GRAPH_PARAMETERS), None)
        """The graph that the address names."""
        self._parameters = tuple(pair for pair in address.parameters if pair[0] not in _GRAPH_PARAMETERS)
        self._url = address.url
        self._connection = Connection(address.credentials, time_limit(timeout, DEFAULT_TIMEOUT))

    def add(self, graph: str, triples: bytes) -> None:
        self._connection.send("POST", self._at(self._services.graphs, graph), triples, _SENDING)

    def add_all(self, graph: str, chunks: Callable[[], Iterator[bytes]]) -> None:
        """Add N-Triples: a request a chunk or, for Oxigraph, one that takes effect whole or not at all."""
        if self.is_oxigraph:
            # This selects its bulk loader, which writes its files aside until the request has ended well.
            address = self._at(self._services.graphs, graph, ("no_transaction", ""))
            self._connection.send("POST", address, _RepeatableBody(chunks), {"Content-Type": _N_TRIPLES})
        else:
            for chunk in chunks():
                self.add(graph, chunk)

    def change(self, graph: str, *, remove: bytes = b"", add: bytes = b"") -> None:
        """Remove some N-Triples and add others, in one transaction."""
        name = graph.encode()
        sparql = b"DELETE DATA { GRAPH <%b> { %b } } ; INSERT DATA { GRAPH <%b> { %b } }" % (
            name,
            remove,
            name,
            add,
        )
        headers = {"Content-Type": "application/sparql-update"}
        self._connection.send("POST", self._at(self._services.update), sparql, headers)

    def download(self, graph: str, file: IO[bytes]) -> None:
        """Write a graph's N-Triples."""
        address = self._at(self._services.graphs, graph)
        self._connection.send("GET", address, None, {"Accept": _N_TRIPLES}, into=file)

    def delete(self, graph: str, *, in_haste: bool = False) -> None:
        address = self._at(self._services.graphs, graph)
        with suppress(NoServiceError):  # That is the answer for a graph that is not there.
            self._connection.send("DELETE", address, timeout=_HASTY_TIMEOUT if in_haste else None)

    def count(self, graph: str) -> int:
        if not self._has_sparql:
            return self._size(self._services.graphs, graph)
        return self._count(f"GRAPH <{graph}> {{ ?s ?p ?o }}")

    def select(self, graph: str, variables: str, pattern: str, limit: int = 5000) -> list[tuple[Cell, ...]]:
        """The distinct rows that match a pattern in a graph."""
        sparql = f"SELECT DISTINCT {variables} {{ GRAPH <{graph}> {{ {pattern} }} }} LIMIT {limit}"
        if self._has_sparql:
            return QueryService(self._connection, self._at(self._services.query)).ask(sparql).table.rows
        answer, copy = self._fetch(graph), pyoxigraph.Store()
        syntax = pyoxigraph.RdfFormat.from_media_type(answer.headers["Content-Type"])
        copy.load(answer.body, syntax, to_graph=pyoxigraph.NamedNode(graph), lenient=True)
        return to_table(copy.query(sparql)).rows

    def is_empty(self, graph: str) -> bool:
        """Both services must say so: the one for queries may not be allowed to see the graph."""
        return not self.count(graph) and not self._size(self._services.graphs, graph)

    def is_within(self, graph: str, other: str) -> bool:
        """Whether the store can confirm that every triple of a graph is in the other too."""
        shared = f"GRAPH <{graph}> {{ ?s ?p ?o }} GRAPH <{other}> {{ ?s ?p ?o }}"
        with suppress(StoreFailedError):
            return self._has_sparql and self._count(shared) == self.count(graph)
        return False

    def move(self, source: str, target: str) -> None:
        """Replace one graph with another in a single request, which a store makes one transaction."""
        if self._has_sparql:
            self._update(f"MOVE <{source}> TO <{target}>")
        else:
            answer = self._fetch(source)
            headers = {"Content-Type": answer.headers["Content-Type"]}
            self._connection.send("PUT", self._at(self._services.graphs, target), answer.body, headers)
            self.delete(source)

    @cached_property
    def _services(self) -> Services:
        url = self._url.rstrip("/")
        ending = next(ending for ending in _LAYOUTS if url.endswith(ending))
        candidates = [
            Services(*(url.removesuffix(ending) + end for end in each)) for each in _LAYOUTS[ending]
        ]
        for services in candidates:
            with suppress(NoServiceError, BadRequestError, UnreadableAnswerError):
                if self._keeps_graphs_apart(services.graphs):
                    return services
        raise NoServiceError(
            f"Found no Graph Store Protocol service that honours graph= at or beside {self._url}. Give its "
            "address and check that the store accepts writes, or `kbuild export` a file for its own loader."
        )

    def _keeps_graphs_apart(self, url: str) -> bool:
        """A store that ignores ``graph=``, as Blazegraph does, would answer a DELETE by emptying itself."""
        probe, other = (f"{_PROBE_GRAPH}:{uuid4()}" for _ in range(2))
        if self._size(url, probe):
            return False
        triple = f"<{probe}> <{probe}> <{probe}> .\n"
        self._connection.send("POST", self._at(url, probe), triple.encode(), _SENDING)
        if self._size(url, probe) != 1 or self._size(url, other):
            return False
        self._connection.send("DELETE", self._at(url, probe))
        return True

    def _size(self, url: str, graph: str) -> int:
        """The number of triples that a Graph Store Protocol service gives for a graph."""
        try:
            answer = self._connection.send("GET", self._at(url, graph), None, {"Accept": TRIPLE_TYPES})
        except NotFoundError:
            return 0
        return len(read_table(answer, "CONSTRUCT", self._url).rows)

    @property
    def is_oxigraph(self) -> bool:
        return self._trial_update is not None and "Oxigraph" in self._trial_update.headers.get("Server", "")

    @property
    def _has_sparql(self) -> bool:
        return self._trial_update is not None

    @cached_property
    def _trial_update(self) -> Answer | None:
        """The answer to an update that changes nothing, if the store takes updates."""
        try:
            return self._update(f"DROP SILENT GRAPH <{_PROBE_GRAPH}>")
        except (NoServiceError, BadRequestError):
            return None

    def _count(self, pattern: str) -> int:
        service = QueryService(self._connection, self._at(self._services.query))
        match service.ask(f"SELECT (COUNT(*) AS ?triples) {{ {pattern} }}").table.rows:
            case [(int(triples),)]:
                return triples
        raise QueryError(f"{self._services.query} gave no count. Check that it is a SPARQL endpoint.")

    def _update(self, sparql: str) -> Answer:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._connection.send(
            "POST", self._at(self._services.update), urlencode({"update": sparql}).encode(), form
        )

    def _fetch(self, graph: str) -> Answer:
        return self._connection.send(
            "GET", self._at(self._services.graphs, graph), None, {"Accept": TRIPLE_TYPES}
        )

    def _at(self, url: str, graph: str | None = None, *options: tuple[str, str]) -> Address:
        return Address(url, (*self._parameters, *([("graph", graph)] if graph else []), *options))
