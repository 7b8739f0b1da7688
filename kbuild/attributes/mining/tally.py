"""Counted pairs in sorted order, so that any number of them can be added up in little memory."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from kbuild.attributes.counts import FREQUENCY, sort_words, unite_words
from kbuild.attributes.mining.loops import pairs
from kbuild.attributes.mining.loops.compiler import Array
from kbuild.attributes.mining.loops.pairs import CONCEPT_SHIFT, RELATION_MASK, WORD_BITS, WORD_MASK
from kbuild.errors import InputError, KbuildError
from kbuild.support.files import replacing

Chunk = tuple[Array, Array]
"""Keys that are sorted and distinct, and their counts. A key numbers a concept, a relation and a feature."""

_CHUNK_ROWS = 2**15
_PAIRS = pa.schema({"key": pa.int64(), "count": pa.int64()})


@dataclass(frozen=True)
class Tally:
    """Words and relations are numbered in sorted order. The chunks can be gone through once."""

    words: pa.LargeStringArray
    relations: list[str]
    chunks: Iterable[Chunk]

    @classmethod
    def of_pairs(
        cls, words: pa.LargeStringArray, relations: list[str], keys: Array, frequencies: Array
    ) -> Self:
        """Count ``keys``, which this overwrites. They and ``frequencies`` go by the order of ``words``."""
        used = frequencies > 0
        used[0] = True
        pairs.mark_words(keys, used)
        numbers = np.zeros(len(words), np.int32)
        ordered, numbers[used] = sort_words(words.filter(used))
        pairs.renumber(keys, numbers, np.arange(len(relations), dtype=np.int32))
        keys.sort()
        counts = np.empty_like(keys)
        length = pairs.count_repeats(keys, counts)
        in_order = np.zeros(len(ordered), np.int64)
        in_order[numbers[used]] = frequencies[used]
        nouns = np.flatnonzero(in_order)
        alone = nouns << CONCEPT_SHIFT | relations.index(FREQUENCY) << WORD_BITS, in_order[nouns]
        return cls(ordered, relations, _added(_sliced(keys[:length], counts[:length]), _sliced(*alone)))

    @classmethod
    def of_rows(cls, rows: pa.Table) -> Self:
        """Add up the rows of a table of counts."""
        rows = rows.group_by(["concept", "relation", "feature"], use_threads=False).aggregate(
            [("count", "sum")]
        )
        words, (concepts, features) = unite_words([rows["concept"], rows["feature"]])
        relations, (relation_numbers,) = unite_words([rows["relation"]])
        _check_room(len(words), len(relations))
        keys = (
            concepts.astype(np.int64) << CONCEPT_SHIFT
            | relation_numbers.astype(np.int64) << WORD_BITS
            | features
        )
        order = np.argsort(keys)
        return cls(words, relations.to_pylist(), _sliced(keys[order], rows["count_sum"].to_numpy()[order]))

    @classmethod
    def sum(cls, tallies: Sequence["Tally"]) -> Self:
        words, numbers = unite_words([tally.words for tally in tallies])
        relations = sorted({relation for tally in tallies for relation in tally.relations})
        _check_room(len(words), len(relations))
        streams = [_renumbered(tally, each, relations) for tally, each in zip(tallies, numbers, strict=True)]
        return cls(words, relations, _merged(streams))

    @classmethod
    def load(cls, path: Path) -> Self:
        batches = _read_part(path)
        header = next(batches)
        chunks = ((np.array(batch["key"]), np.array(batch["count"])) for batch in batches)
        return cls(header["word"].combine_chunks(), json.loads(header.schema.metadata[b"relations"]), chunks)

    def save(self, path: Path) -> None:
        """Two Arrow streams, one after the other: the words, then the pairs."""
        header = pa.table({"word": self.words}, metadata={"relations": json.dumps(self.relations)})
        with replacing(path) as draft, pa.OSFile(str(draft), "wb") as file:
            with pa.ipc.new_stream(file, header.schema) as writer:
                writer.write(header)
            with pa.ipc.new_stream(file, _PAIRS) as writer:
                for chunk in self.chunks:
                    writer.write_table(pa.table(list(chunk), schema=_PAIRS), _CHUNK_ROWS)

    def tables(self, rows: int) -> Iterator[pa.Table]:
        """The rows of counts, so many at a time however the chunks fall."""
        relations = pa.array(self.relations, pa.string())
        for keys, counts in _ahead(_rechunked(self.chunks, rows)):
            yield pa.table(
                {
                    "concept": self._spelled(keys >> CONCEPT_SHIFT),
                    "relation": pa.DictionaryArray.from_arrays(
                        (keys >> WORD_BITS & RELATION_MASK).astype(np.int32), relations
                    ),
                    "feature": self._spelled(keys & WORD_MASK),
                    "count": counts,
                }
            )

    def _spelled(self, numbers: Array) -> pa.DictionaryArray:
        used = np.zeros(len(self.words), bool)
        used[numbers] = True
        present = np.flatnonzero(used)
        compact = np.empty(len(self.words), np.int32)
        compact[present] = np.arange(len(present))
        dictionary = self.words.take(present).cast(pa.string())
        return pa.DictionaryArray.from_arrays(compact[numbers], dictionary, safe=False)


def _read_part(path: Path) -> Iterator[Any]:
    with pa.OSFile(str(path)) as file:
        try:
            yield pa.ipc.open_stream(file).read_all()
            yield from pa.ipc.open_stream(file)
        except (pa.ArrowException, OSError) as error:
            raise InputError(path, f"is damaged ({error})", "Delete it, and run the command again") from error


def _check_room(words: int, relations: int) -> None:
    if words > WORD_MASK or relations > RELATION_MASK:
        raise KbuildError(
            f"The counts would hold over {WORD_MASK:,} words or {RELATION_MASK} relations. "
            "Mine less at a time, or with patterns that have no new_compounds."
        )


def _sliced(keys: Array, counts: Array) -> Iterator[Chunk]:
    for first in range(0, len(keys), _CHUNK_ROWS):
        yield keys[first : first + _CHUNK_ROWS], counts[first : first + _CHUNK_ROWS]


def _renumbered(tally: Tally, numbers: Array, relations: list[str]) -> Iterator[Chunk]:
    relation_numbers = np.array([relations.index(relation) for relation in tally.relations], np.int32)
    for keys, counts in tally.chunks:
        if len(keys):
            pairs.renumber(keys, numbers, relation_numbers)
            yield keys, counts


def _merged(streams: list[Iterator[Chunk]]) -> Iterator[Chunk]:
    if len(streams) < 2:
        return streams[0] if streams else iter(())
    half = len(streams) // 2
    return _added(_merged(streams[:half]), _merged(streams[half:]))


def _added(left: Iterator[Chunk], right: Iterator[Chunk]) -> Iterator[Chunk]:
    one, other = next(left, None), next(right, None)
    while one and other:
        out = np.empty((2, len(one[0]) + len(other[0])), np.int64)
        length = pairs.add_sorted(*one, *other, out)
        last = out[0, length - 1]
        yield out[0, :length], out[1, :length]
        one, other = _after(last, one) or next(left, None), _after(last, other) or next(right, None)
    for first, rest in ((one, left), (other, right)):
        if first:
            yield first
            yield from rest


def _after(key: int, chunk: Chunk) -> Chunk | None:
    keys, counts = chunk
    taken = keys.searchsorted(key, "right")
    return (keys[taken:], counts[taken:]) if taken < len(keys) else None


def _rechunked(chunks: Iterable[Chunk], rows: int) -> Iterator[Chunk]:
    full, filled = np.empty((2, rows), np.int64), 0
    for keys, counts in chunks:
        while len(keys):
            taken = min(rows - filled, len(keys))
            full[0, filled : filled + taken], full[1, filled : filled + taken] = keys[:taken], counts[:taken]
            keys, counts, filled = keys[taken:], counts[taken:], filled + taken
            if filled == rows:
                yield full[0], full[1]
                full, filled = np.empty_like(full), 0
    if filled:
        yield full[0, :filled], full[1, :filled]


def _ahead(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """Make the next chunk on another thread while this one is used."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, chunks, None)
        while chunk := coming.result():
            coming = pool.submit(next, chunks, None)
            yield chunk
