"""An export, asked through an embedded Oxigraph store."""

import re
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pyoxigraph

from kbuild.errors import QueryError
from kbuild.store.excerpt import Excerpt
from kbuild.store.indexes import Layer, open_excerpt, open_index
from kbuild.store.results import About, Cell, Needs, Table, literal_cell
from kbuild.support.manifest import module_files
from kbuild.support.rdf import KB

_UNUSED_PARAMETER = re.compile(r'(VALUES \?\w+ )\{ "" \}')
_SOURCE = pyoxigraph.NamedNode(f"{KB}source")


class EmbeddedStore:
    """One export, or several as layers. It loads what a question needs when it is first asked."""

    def __init__(self, location: Path, *beneath: Path) -> None:
        self.layers = [Layer(each, module_files(each)) for each in dict.fromkeys((location, *beneath))]
        self.location, self.files = self.layers[0]
        self._indexes: dict[tuple[str, ...] | None, pyoxigraph.Store] = {}
        self._excerpts: dict[tuple[str, ...], Excerpt | None] = {}
        self._lock = threading.Lock()

    def index(self, modules: Collection[str] | None = None) -> pyoxigraph.Store:
        """A store, for reading only, with everything or at least these modules."""
        wanted = None if modules is None else tuple(sorted(modules))
        if wanted not in self._indexes:
            self._indexes[wanted] = open_index(self.layers, wanted)
        return self._indexes[wanted]

    def query(self, sparql: str, needs: Needs = None, /) -> Table:
        index = self._holding(needs) if isinstance(needs, About) else self.index(needs)
        if isinstance(needs, About):
            # An unused parameter is "", as rdflib rejects an empty VALUES. Oxigraph plans that sooner.
            sparql = _UNUSED_PARAMETER.sub(r"\1{ }", sparql)
        with query_errors():
            return to_table(index.query(sparql))

    def layer_of(self, source: str) -> int:
        """The place of the first layer whose dictionaries or links have this source."""
        return self._layers_of_sources.get(source, len(self.layers))

    @cached_property
    def _layers_of_sources(self) -> dict[str, int]:
        places: dict[str, int] = {}
        # The last layer need not be read: it has whatever the others lack.
        for place, layer in enumerate(self.layers[:-1]):
            index = open_index([layer], ["attributes", "dictionary"])
            for quad in index.quads_for_pattern(None, _SOURCE, None):
                places.setdefault(str(quad.object).rstrip(">").rpartition("/")[2], place)
        return places

    def _holding(self, about: About) -> pyoxigraph.Store:
        with self._lock:
            if about.modules not in self._excerpts:
                self._excerpts[about.modules] = open_excerpt(self.layers, about.modules)
            excerpt = self._excerpts[about.modules]
            return excerpt.holding(about) if excerpt else self.index(about.modules)


@contextmanager
def query_errors() -> Iterator[None]:
    """Oxigraph's errors as a ``QueryError``. Results are lazy, so read them inside the block."""
    try:
        yield
    except SyntaxError as error:
        raise QueryError(
            f"Not a SPARQL query: {error.msg[:300]}. Correct it; updates are not accepted."
        ) from error
    except (RuntimeError, OSError) as error:
        raise QueryError(f"The query failed: {error}. Check its functions and SERVICE clauses.") from error


def to_table(results: pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples) -> Table:
    if isinstance(results, pyoxigraph.QueryBoolean):
        return Table(("answer",), [(bool(results),)])
    if isinstance(results, pyoxigraph.QuerySolutions):
        return Table(
            tuple(variable.value for variable in results.variables),
            [tuple(map(_cell, row)) for row in results],
        )
    return Table(("subject", "predicate", "object"), [tuple(map(_cell, triple)) for triple in results])


def _cell(term: Any) -> Cell:
    if type(term) is pyoxigraph.Literal:
        return term.value if term.language else literal_cell(term.value, term.datatype.value)
    if type(term) is pyoxigraph.NamedNode:
        return term.value
    return None if term is None else str(term)
