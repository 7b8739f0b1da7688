"""Filling a store from an export's files, on every core."""

import gzip
import os
import re
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from kbuild.support.manifest import checksum
from kbuild.support.progress import progress_bar
from kbuild.support.rdf import open_rdf, rdf_format

_PREFIX = re.compile(rb"^@prefix [^\n]*\n", re.MULTILINE)
_OPENING_BYTES = 100_000
_STATEMENT_END = b" .\n"
# Oxigraph holds a piece in memory, at about fifteen times its size, while it sorts it.
_MAX_PIECE_BYTES = 32 * 2**20
_MAX_THREADS = 4


def fill(store: Store, paths: Sequence[Path], checksums: Collection[str]) -> None:
    """``checksums`` are of the files that kbuild wrote."""
    pieces: list[tuple[bytes, memoryview]] = []
    threads = min(os.cpu_count() or 1, _MAX_THREADS)
    for path in paths:
        if (text := own_turtle(path, checksums)) is None:
            with open_rdf(path) as (stream, syntax):
                store.bulk_load(stream, syntax)
        else:
            prefixes = b"".join(_PREFIX.findall(text, 0, _OPENING_BYTES))
            pieces += [(prefixes, memoryview(text)[span]) for span in _pieces(text, threads)]

    def load(piece: tuple[bytes, memoryview]) -> int:
        store.bulk_load(b"".join(piece), RdfFormat.TURTLE, lenient=True)
        return len(piece[1])

    total = sum(len(text) for _, text in pieces)
    with ThreadPoolExecutor(threads) as pool, progress_bar("Indexing", total, "B") as bar:
        for size in pool.map(load, pieces):
            bar.update(size)


def own_turtle(path: Path, checksums: Collection[str]) -> bytes | None:
    """Turtle that is as kbuild wrote it has no blank node or multi-line text, so it can be cut up."""
    if rdf_format(path) != RdfFormat.TURTLE or not checksums or checksum(path) not in checksums:
        return None
    data = path.read_bytes()
    return gzip.decompress(data) if path.suffix == ".gz" else data


def _pieces(turtle: bytes, threads: int) -> Iterator[slice]:
    """As few pieces as keep the threads busy, since each adds a file that every look-up must search."""
    rounds = len(turtle) // (threads * _MAX_PIECE_BYTES) + 1
    size = max(len(turtle) // (threads * rounds), _OPENING_BYTES)
    start = 0
    while start < len(turtle):
        found = turtle.find(_STATEMENT_END, start + size)
        end = found + len(_STATEMENT_END) if found >= 0 else len(turtle)
        yield slice(start, end)
        start = end
