"""What any store gives back."""

import math
from collections.abc import Collection
from typing import NamedTuple, Protocol

Cell = str | int | float | bool | None

_XSD = "http://www.w3.org/2001/XMLSchema#"
_READERS: dict[str, type[int] | type[float]] = {
    **{f"{_XSD}{name}": int for name in ("integer", "int", "long")},
    **{f"{_XSD}{name}": float for name in ("decimal", "double", "float")},
}


class Table(NamedTuple):
    """A query's answer. ASK gives the column ``answer``; CONSTRUCT gives subject, predicate and object."""

    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


class Store(Protocol):
    def query(self, sparql: str, modules: Collection[str] | None = None) -> Table:
        """Answer a query.

        Naming ``modules`` lets a store load less. It promises that the query reads no other module, no
        ``rdf:type``, and nothing about a form, a synset or a class.
        """


def literal_cell(text: str, datatype: str) -> Cell:
    """A literal as the nearest Python value; one that is malformed stays text."""
    if reader := _READERS.get(datatype):
        try:
            number = reader(text)
        except ValueError:
            return text
        # JSON has no NaN or infinity.
        return number if type(number) is int or math.isfinite(number) else text
    return text in ("true", "1") if datatype == f"{_XSD}boolean" else text
