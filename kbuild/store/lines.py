"""An export as lines of N-Triples, which is the form in which triples are sent and compared."""

import re
from collections.abc import Collection, Iterable, Iterator, Set
from itertools import chain, islice
from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from kbuild.errors import InputError, KbuildError
from kbuild.support.progress import progress_bar
from kbuild.support.rdf import open_rdf

CHUNK_TRIPLES = 25_000
_DECIMAL = b'"^^<http://www.w3.org/2001/XMLSchema#decimal>'
_TRAILING_ZEROS = re.compile(rb"\.(?:(\d*[1-9])0+|0+)(?=%b)" % re.escape(_DECIMAL))
_BLANK_NODE = re.compile(rb"(?:\S+ \S+ )?_:")


class ExportLines:
    def __init__(self, files: Collection[Path]) -> None:
        self._files = files
        self._hashes: set[int] = set()

    @property
    def hashes(self) -> Set[int]:
        """One for each distinct triple. They take a third of the memory of the lines."""
        if not self._hashes:
            for _ in self.chunks():
                pass
        return self._hashes

    def chunks(self, without: Set[int] = frozenset()) -> Iterator[bytes]:
        """Each triple once, though modules repeat one another, unless its hash is among ``without``."""
        seen: set[int] = set()
        with progress_bar("Triples", len(self._hashes) or None) as progress:
            for lines in chain.from_iterable(map(_read, self._files)):
                fresh = {key: line for key, line in lines if key not in seen}
                seen.update(fresh)
                if chunk := b"".join([line for key, line in fresh.items() if key not in without]):
                    yield chunk
                progress.update(len(fresh))
        if not seen:
            raise KbuildError("There are no triples to load. Name an export that has some.")
        self._hashes = seen


def has_blank_node(line: bytes) -> bool:
    return _BLANK_NODE.match(line) is not None


def _read(path: Path) -> Iterator[Iterable[tuple[int, bytes]]]:
    """Chunks of lines, each with the hash of the line that Oxigraph would give back for it."""
    with open_rdf(path) as (stream, syntax):
        triples = parse(stream, syntax, without_named_graphs=True)
        while text := serialize(islice(triples, CHUNK_TRIPLES), format=RdfFormat.N_TRIPLES):
            lines = text.splitlines(keepends=True)
            if b"_:" in text and any(map(has_blank_node, lines)):
                problem = "has blank nodes, which chunks would tear apart"
                raise InputError(path, problem, "Load it with the store's own loader")
            stored = _shortened(text).splitlines(keepends=True) if _DECIMAL in text else lines
            yield zip(map(hash, stored), lines, strict=True)


def _shortened(text: bytes) -> bytes:
    """With 2.50 as 2.5, and 2.0 as 2."""
    return _TRAILING_ZEROS.sub(lambda found: b"." + found[1] if found[1] else b"", text)
