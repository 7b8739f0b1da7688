"""Writing RDF files. The same triples always give the same bytes."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import deflate
from pyoxigraph import Quad, RdfFormat, parse, serialize

from kbuild.support.rdf import rdf_format

SUFFIXES = {"turtle": ".ttl", "rdfxml": ".owl", "ntriples": ".nt", "jsonld": ".jsonld"}
# Enough of a module to hold its prefixes, however long the base IRI.
_OPENING = 100_000


def write_module(turtle: str, path: Path) -> None:
    """Write Turtle text in the format that the file's name says."""
    if rdf_format(path) == RdfFormat.TURTLE:
        data = turtle.encode()
        # libdeflate packs a module 6% tighter than zlib can, which the release needs to stay under 30 MB.
        path.write_bytes(deflate.gzip_compress(data, 12) if path.suffix.lower() == ".gz" else data)
    else:
        # Without `lenient` every IRI is validated again, which takes longer than the writing.
        write_triples(parse(turtle, RdfFormat.TURTLE, lenient=True), path, prefixes_of(turtle[:_OPENING]))


def write_triples(triples: Iterable[Quad], path: Path, prefixes: dict[str, str]) -> None:
    with created(path) as stream:
        serialize(triples, stream, rdf_format(path), prefixes=prefixes)


def prefixes_of(turtle: str) -> dict[str, str]:
    parser = parse(turtle, RdfFormat.TURTLE)
    next(parser)
    return parser.prefixes


@contextmanager
def created(path: Path) -> Iterator[IO[bytes]]:
    with path.open("wb") as stream:
        if path.suffix.lower() != ".gz":
            yield stream
        else:
            # The header's name and time would make two builds differ.
            with gzip.GzipFile(filename="", fileobj=stream, mode="wb", mtime=0, compresslevel=7) as packed:
                yield cast(IO[bytes], packed)
