"""What the checks read and report."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Quad, parse

from kbuild.support.rdf import open_rdf


class Finding(NamedTuple):
    check: str
    term: str
    problem: str
    remedy: str


def all_triples(paths: Iterable[Path]) -> Iterator[Quad]:
    """Parsing the files again is several times as quick as reading every triple back from an index."""
    for path in paths:
        with open_rdf(path) as (stream, syntax):
            yield from parse(stream, syntax, rename_blank_nodes=True)


def short(iri: str) -> str:
    """The last part of an IRI, which is enough to name a term of a schema."""
    return iri.rpartition("#")[2].rpartition("/")[2]
