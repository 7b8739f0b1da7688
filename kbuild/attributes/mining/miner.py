"""Counting the matches of patterns in text: the tables and buffers that the compiled loops work on."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kbuild.attributes.mining import english
from kbuild.attributes.mining.english import KIND
from kbuild.attributes.mining.lexicon import with_terms
from kbuild.attributes.mining.loops.compiler import Array
from kbuild.attributes.mining.loops.matches import REACH, Matcher, match, tag
from kbuild.attributes.mining.loops.tokens import NEWLINE, PADDING, find_tokens, to_ascii
from kbuild.attributes.mining.loops.words import ENDING, ENTRY, Grammar, Words, index_words, look_up
from kbuild.attributes.mining.matcher import make_matcher
from kbuild.attributes.mining.patterns import Patterns
from kbuild.attributes.mining.tally import Tally

_MAX_PAIRS, _MAX_WORDS = 2**24, 2**21
_BATCH = 2**14
"""Tokens looked up, or words matched, between two checks that there is room for what they may add."""
_LONGEST_COMPOUND = 256
_PREPARING = threading.Lock()


@dataclass(frozen=True)
class PatternJob:
    patterns: Patterns

    @property
    def identity(self) -> str:
        return repr((self.patterns.digest, self.patterns.terms))

    def counter(self) -> "Miner":
        return Miner(self.patterns)


class Tagged(NamedTuple):
    text: Array
    spans: Array
    """Where each token of ``text`` starts and ends."""
    rows: Array
    """Each word's form, base form and symbol, from ``REACH`` to ``end``. A compound is one word."""
    end: int


class Miner:
    """Takes blocks of text, then gives their tally, once. One thread's own."""

    def __init__(self, patterns: Patterns) -> None:
        with _PREPARING:
            self._matcher, lexicon, self._stop = _prepare(patterns)
            self._grammar, self._alphabet = _grammar(), english.alphabet()
        self._relations = patterns.relations
        self._longest = max((3, *(len(term.split()) for term in patterns.terms)))
        self._words = _copied(lexicon, len(lexicon.entries))
        # Memory that is never written to costs nothing.
        self._pairs = np.empty(2 * _MAX_PAIRS, np.int64)
        self._pair_count = 0
        self._pairs_a_word = 4 * len(patterns.alike)

    @property
    def is_full(self) -> bool:
        """Whether it is time to take the tally, for the sake of memory."""
        return bool(self._words.size[0] > _MAX_WORDS or self._pair_count > _MAX_PAIRS)

    def add(self, block: bytes) -> None:
        """Count the matches in valid UTF-8. None reaches from one block into the next."""
        tagged = self.read(block)
        self._match(tagged.rows, tagged.end)

    def read(self, block: bytes) -> Tagged:
        """Tag a block without counting anything."""
        text = np.empty(len(block) + PADDING, np.uint8)
        length = to_ascii(np.frombuffer(block, np.uint8), self._alphabet, text)
        text[length : length + PADDING] = text[-1] = NEWLINE
        spans = np.empty((2, length + PADDING), np.uint32)
        count = find_tokens(text, length, *spans)
        return Tagged(text[:length], spans[:, :count], *self._tag(*self._look_up(text, spans, count)))

    def matches(self, tagged: Tagged) -> Iterator[tuple[str, Array, Array]]:
        """For each relation and distance, the places in ``tagged.rows`` of concepts and features."""
        symbols = tagged.rows[2]
        places = REACH + np.flatnonzero(self._matcher.is_concept[symbols[REACH : tagged.end]])
        around = symbols[places + np.arange(-REACH, REACH + 1)[:, None]]
        for accepts, outlets in zip(self._matcher.accepts, self._matcher.outlets, strict=True):
            hits = np.bitwise_and.reduce(np.take_along_axis(accepts, around, axis=1))
            for alike, offset, relation, _ in sorted(set(outlets.tolist())):
                if offset:
                    concepts = places[hits & np.uint64(alike) != 0]
                    yield self._relations[relation], concepts, concepts + offset

    def words(self) -> pa.LargeStringArray:
        buffers = pa.py_buffer(self._words.offsets), pa.py_buffer(self._words.spellings)
        return pa.LargeStringArray.from_buffers(self._words.size[0], *buffers)

    def tally(self) -> Tally:
        words = self.words()
        frequencies = self._words.frequencies[: len(words)]
        return Tally.of_pairs(words, self._relations, self._pairs[: self._pair_count], frequencies)

    def _look_up(self, text: Array, spans: Array, count: int) -> tuple[Array, Array]:
        starts, ends = spans
        found, kinds = np.empty(count, np.uint64), np.full(count + 2, KIND["stop"], np.uint8)
        for first in range(0, count, _BATCH):
            self._make_room()
            batch = found[first : first + _BATCH]
            look_up(text, starts[first:], ends[first:], self._words, self._grammar, batch, kinds[first:])
        return found, kinds

    def _tag(self, found: Array, kinds: Array) -> tuple[Array, int]:
        tagged = np.empty((3, len(found) + 2 * REACH), np.uint32)
        margin = [[self._stop], [self._stop], [KIND["stop"]]]
        tagged[:, :REACH] = margin
        end = tag(
            found, kinds, self._words, self._grammar, self._longest, np.empty(len(found), np.uint32), tagged
        )
        tagged[:, end : end + REACH] = margin
        return tagged, end

    def _match(self, tagged: Array, end: int) -> None:
        places = np.empty(min(_BATCH, _MAX_PAIRS // 2 // self._pairs_a_word), np.uint32)
        for first in range(REACH, end, len(places)):
            self._make_room()
            room = self._pairs[self._pair_count :]
            batch = places[: end - first]
            self._pair_count += match(tagged, first, batch, self._words, self._grammar, self._matcher, room)

    def _make_room(self) -> None:
        """A batch enters at most two words for each of its tokens."""
        words, needed = self._words, 2 * _BATCH
        size = words.size[0]
        letters_left = len(words.spellings) - words.offsets[size]
        if size + needed > len(words.entries) or letters_left < needed * _LONGEST_COMPOUND:
            self._words = _copied(words, 2 * len(words.entries))
        if self._pair_count + _MAX_PAIRS // 2 >= len(self._pairs):
            self._pairs = np.concatenate([self._pairs, np.empty(_MAX_PAIRS, np.int64)])


def _copied(words: Words, capacity: int) -> Words:
    """A copy with room for so many entries, which must be a power of two."""
    size = words.size[0]
    letters = words.offsets[size]
    same_slots = len(words.slots) == 2 * capacity
    copy = Words(
        slots=words.slots.copy() if same_slots else np.zeros(2 * capacity, np.uint32),
        entries=np.empty(capacity, ENTRY),
        spellings=np.empty(letters + 32 * capacity, np.uint8),
        offsets=np.empty(capacity + 1, np.int64),
        frequencies=np.zeros(capacity, np.int64),
        size=words.size.copy(),
        listed=words.listed,
    )
    copy.entries[:size].view(np.uint8)[:] = words.entries[:size].view(np.uint8)
    copy.spellings[:letters] = words.spellings[:letters]
    copy.offsets[: size + 1] = words.offsets[: size + 1]
    copy.frequencies[:size] = words.frequencies[:size]
    if not same_slots:
        index_words(copy)
    return copy


@lru_cache(maxsize=4)
def _prepare(patterns: Patterns) -> tuple[Matcher, Words, int]:
    """The matcher, the lexicon with the patterns' literal words marked, and the entry of the full stop."""
    literals = sorted({word for each in patterns.sequences for item in each.items for word in item.words})
    lexicon = with_terms(patterns.terms)
    listed, wanted = lexicon["word"].combine_chunks(), pa.array(literals, pa.string())
    unlisted = sorted({*literals} - {*listed.filter(pc.is_in(listed, wanted)).to_pylist()})
    spelled = pa.concat_arrays([listed, pa.array(unlisted, pa.string())]).cast(pa.large_string())
    entries = np.zeros(len(spelled), ENTRY)
    entries["base"], entries["kind"] = np.arange(len(spelled)), KIND["other"]
    for column in ["kind", *["base"] * patterns.base_forms, *["in_compound"] * patterns.compounds]:
        entries[column][: len(lexicon)] = lexicon[column].to_numpy()
    entries["literal"] = pc.index_in(spelled, wanted).fill_null(-1).to_numpy() + 1
    _, offsets, letters = spelled.buffers()
    spellings, size = np.frombuffer(letters, np.uint8), np.array([len(spelled)])
    words = Words(
        slots=np.empty(0),
        entries=entries,
        spellings=spellings,
        offsets=np.frombuffer(offsets, np.int64),
        frequencies=np.zeros(size, np.int64),
        size=size,
        listed=len(spelled),
    )
    return make_matcher(patterns, literals), _copied(words, 2**20), pc.index(listed, ".").as_py()


@cache
def _grammar() -> Grammar:
    rules = english.ENGLISH["unknown"]["endings"]
    endings = np.zeros(len(rules), ENDING)
    for rule, (ending, base, kind) in zip(endings, rules, strict=True):
        rule["length"], rule["base_length"], rule["kind"] = len(ending), len(base), KIND[kind]
        rule["ending"][: len(ending)], rule["base"][: len(base)] = list(ending.encode()), list(base.encode())
    named = {name: KIND[name.replace("_", "-")] for name in Grammar._fields[3:]}
    return Grammar(english.tag_table(), english.capital_table(), endings, **named)
