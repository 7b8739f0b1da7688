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

# What kbuild's own questions never read, in the layout of `mapper.turtle`: the blocks about written forms,
# WordNet and the class tree, the links to forms and to the vocabulary's sources, and the declarations.
_NOT_ASKED = (
    re.compile(rb"\n(?:form|synset|concept|ili|gwn|wn30):[^\n]*(?:\n  [^\n]*)*"),
    re.compile(rb" ;\n  (?:ontolex:canonicalForm \S+|kb:source source:(?:wordnet|milder)(?= ))"),
    re.compile(rb" a owl:NamedIndividual, [\w:, ]+ ;\n "),
)
_PREFIX = re.compile(rb"^@prefix [^\n]*\n", re.MULTILINE)
_OPENING_BYTES = 100_000
_STATEMENT_END = b" .\n"
# Oxigraph holds a piece in memory, at about fifteen times its size, while it sorts it.
_MAX_PIECE_BYTES = 32 * 2**20
_MAX_THREADS = 4


def fill(store: Store, paths: Sequence[Path], checksums: Collection[str], *, lean: bool) -> None:
    """``checksums`` are of the files that kbuild wrote. A lean store may lack what kbuild never asks."""
    texts = []
    for path in paths:
        if (text := _own_turtle(path, checksums)) is None:
            with open_rdf(path) as (stream, syntax):
                store.bulk_load(stream, syntax)
            continue
        texts.append(text)
    prefixes = b"".join(line for text in texts for line in _PREFIX.findall(text, 0, _OPENING_BYTES))
    whole = b"".join(texts)
    texts.clear()

    def load(span: slice) -> int:
        piece = prefixes + whole[span]
        for pattern in _NOT_ASKED if lean else ():
            piece = pattern.sub(b"", piece)
        store.bulk_load(piece, RdfFormat.TURTLE, lenient=True)
        return int(span.stop - span.start)

    threads = min(os.cpu_count() or 1, _MAX_THREADS)
    with ThreadPoolExecutor(threads) as pool, progress_bar("Indexing", len(whole), "B") as bar:
        for size in pool.map(load, _pieces(whole, threads)):
            bar.update(size)


def _own_turtle(path: Path, checksums: Collection[str]) -> bytes | None:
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
