"""A few properties of everything in an export, without the wait for an index of the whole."""

import re
from collections.abc import Collection, Iterator

import pyoxigraph

from kbuild.store.embedded import to_table
from kbuild.store.filling import own_turtle
from kbuild.store.indexes import Layer
from kbuild.store.results import Needs, Table
from kbuild.support.rdf import open_rdf


class Skim:
    """A store in memory for some ``queries``, which must name each property that they read.

    ``subjects`` are the prefixes of the things that they ask about, such as "sense:".
    """

    def __init__(
        self, layer: Layer, modules: Collection[str], subjects: Collection[str], queries: str
    ) -> None:
        self._store = pyoxigraph.Store()
        properties = "|".join(set(re.findall(r"\b[a-z]+:\w+", queries))).encode()
        wanted = re.compile(rb"\n\S+ |\n  (?:%b) [^\n]*(?= [;.]\n)" % properties)
        for path in layer.paths(modules):
            if (turtle := own_turtle(path, layer.checksums)) is None:
                with open_rdf(path) as (stream, syntax):
                    self._store.load(stream, syntax)
                continue
            prefixes = b"".join(re.findall(rb"(?m)^@prefix .*\n", turtle[:100_000]))
            for prefix in map(str.encode, subjects):
                if (start := turtle.find(b"\n" + prefix)) >= 0:
                    end = turtle.find(b" .\n", turtle.rfind(b"\n" + prefix)) + 3
                    text = b"".join(_statements(wanted.findall(turtle, start, end)))
                    self._store.load(prefixes + text, pyoxigraph.RdfFormat.TURTLE, lenient=True)

    def query(self, sparql: str, needs: Needs = None, /) -> Table:
        return to_table(self._store.query(sparql))


def _statements(lines: list[bytes]) -> Iterator[bytes]:
    """Each subject's line is followed by those of its properties, which are indented."""
    subject = b""
    for line in lines:
        if line.startswith(b"\n "):
            yield b"%b%b ." % (subject, line)
        else:
            subject = line
