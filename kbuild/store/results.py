"""What any store gives back."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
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


class Reach(IntEnum):
    """How far from a word a query reads. Each includes the one before."""

    SENSES = 0
    """Its entries, their senses, and the cluster that each belongs to."""
    FACTS = 1
    """Their evidence, distinctions, collocations and sources, and all advice against words."""
    MEMBERS = 2
    """The other members of those clusters with their facts."""


@dataclass(frozen=True)
class About:
    """A promise that a query starts from these keys, and reads no ``rdf:type``.

    A key is a word's label, a synset's id, a sense key, an ILI id or a sense's IRI.
    """

    modules: tuple[str, ...]
    keys: Collection[str]
    reach: Reach


Needs = Collection[str] | About | None
"""All that a query reads: some modules, a part of them, or else everything."""


class Store(Protocol):
    def query(self, sparql: str, needs: Needs = None, /) -> Table:
        """Answer a query. Saying what it ``needs`` lets a store load less."""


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
