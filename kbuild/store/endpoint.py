"""A SPARQL endpoint, asked as an export is."""

import logging
from functools import cached_property

from kbuild.errors import QueryError
from kbuild.store.connection import Answer, Connection, read_address, time_limit
from kbuild.store.endpoint_protocol import QueryService, keyword
from kbuild.store.queries import without_text
from kbuild.store.results import Needs, Table
from kbuild.support.rdf import KB

DEFAULT_TIMEOUT = 60
STAGING_PREFIX = "urn:kbuild:staging:"
"""Of the graphs in which `kbuild load` assembles an export."""

_GRAPH_PARAMETER = "default-graph-uri"
_NAMES_GRAPHS = keyword("FROM|GRAPH")
_SCHEMA_MARK = f"<{KB}Cluster> a <http://www.w3.org/2002/07/owl#Class>"
_COPIES_OF_THE_SCHEMA = (
    f"SELECT ?graph {{ {{ {_SCHEMA_MARK} }} UNION {{ GRAPH ?graph {{ {_SCHEMA_MARK} }} }} }}"
)

log = logging.getLogger(__name__)


class Endpoint:
    """``graph`` names the graph to ask, as ``default-graph-uri`` in the URL does.

    Without either, and if the store's default graph holds no export, the one graph that does is asked.
    """

    def __init__(self, url: str, *, graph: str | None = None, timeout: float | None = None) -> None:
        address = read_address(url)
        self._service = QueryService(
            Connection(address.credentials, time_limit(timeout, DEFAULT_TIMEOUT)), address
        )
        self._graph = graph
        self._graph_is_named = bool(graph) or _GRAPH_PARAMETER in dict(address.parameters)

    def query(self, sparql: str, needs: Needs = None, /) -> Table:
        return self._service.ask(sparql, self._graph_for(sparql, needs)).table

    def answer(self, sparql: str) -> Answer:
        """What the store sent: SPARQL results in JSON, or triples for CONSTRUCT and DESCRIBE."""
        return self._service.ask(sparql, self._graph_for(sparql, None)).answer

    def _graph_for(self, sparql: str, needs: Needs) -> str | None:
        if self._graph_is_named or _NAMES_GRAPHS.search(without_text(sparql)):
            return self._graph
        if len(graphs := self._graphs_with_exports) > 1:
            problem = (
                f"Several graphs hold an export: {', '.join(graphs)}. "
                f"Choose one by ending the endpoint's address in ?{_GRAPH_PARAMETER}=IRI."
            )
            # Only kbuild's own questions say what they need; a user's query may be about anything.
            if needs is not None:
                raise QueryError(problem)
            log.warning(problem)
        return graphs[0] if len(graphs) == 1 else None

    @cached_property
    def _graphs_with_exports(self) -> list[str]:
        """Empty if the default graph will do. One that holds two exports would count every score twice."""
        found = self._service.ask(_COPIES_OF_THE_SCHEMA).table
        graphs = [row[0] for row in found.rows] if found.columns == ("graph",) else []
        if not found.rows:
            log.warning("The store holds no export. `kbuild load` puts one there.")
        named = sorted(
            {str(graph) for graph in graphs if graph and not str(graph).startswith(STAGING_PREFIX)}
        )
        return [] if graphs.count(None) == 1 else named
