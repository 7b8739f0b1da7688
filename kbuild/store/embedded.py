"""An export, asked through an embedded Oxigraph store."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyoxigraph

from kbuild.errors import QueryError
from kbuild.store.indexes import open_index
from kbuild.store.results import Cell, Table, literal_cell
from kbuild.support.manifest import module_files


class EmbeddedStore:
    """Loads the modules that a question needs when it is first asked."""

    def __init__(self, location: Path) -> None:
        self.location = location
        self.files = module_files(location)
        self._indexes: dict[tuple[str, ...] | None, pyoxigraph.Store] = {}

    def index(self, modules: Collection[str] | None = None) -> pyoxigraph.Store:
        """A store, for reading only, with everything or, as for `Store.query`, enough of some modules."""
        wanted = None
        if modules is not None and not self.location.is_file():
            wanted = tuple(module for module in self.files if module in modules)
        if wanted not in self._indexes:
            self._indexes[wanted] = open_index(self.location, self.files, wanted)
        return self._indexes[wanted]

    def query(self, sparql: str, modules: Collection[str] | None = None) -> Table:
        index = self.index(modules)
        with query_errors():
            return to_table(index.query(sparql))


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
