"""Tokens -> words: a hash table that starts as the lexicon and grows with the text."""

from typing import Any, NamedTuple

import numpy as np

from kbuild.attributes.mining.loops.compiler import Array, compiled, helper, int64, uint64
from kbuild.attributes.mining.loops.instructions import eight_bytes, prefetch
from kbuild.attributes.mining.loops.tokens import (
    CASE_BIT,
    HYPHEN,
    LOWER_A,
    LOWER_S,
    NINE,
    SPACE,
    UPPER_A,
    UPPER_Z,
    ZERO,
)

ENTRY = np.dtype([("key", "u8"), ("base", "u4"), ("literal", "u2"), ("kind", "u1"), ("in_compound", "u1")])
ENDING = np.dtype(
    [("ending", "u1", 8), ("length", "i8"), ("base", "u1", 8), ("base_length", "i8"), ("kind", "i8")]
)
MAX_WORD, MIN_STEM = 40, 3
_UNSEEN = 255


class Words(NamedTuple):
    """A word is known by a 64-bit key of its letters. Entry 0 is the empty word."""

    slots: Array
    entries: Array
    spellings: Array
    offsets: Array
    frequencies: Array
    size: Array
    listed: int
    """The entries below this number are the lexicon's; the rest were met in the text."""


class Grammar(NamedTuple):
    """English as tables, and the numbers of the kinds that the loops must know."""

    tags: Array
    capitals: Array
    endings: Array
    stop: int
    name: int
    noun: int
    plural: int
    modifier: int
    verb: int
    adjective_noun: int
    determiner: int
    acronym: int
    acronyms: int


@helper
def _mix(key: Any) -> Any:
    mixed = (key ^ key >> uint64(29)) * uint64(0x9E3779B97F4A7C15)
    return mixed ^ mixed >> uint64(32)


@helper
def _key(text: Array, start: int, length: int) -> Any:
    """A word's key, whatever its case. ``text`` must go on for eight bytes after the word."""
    lower = uint64(0x0101010101010101 * CASE_BIT)
    key = _mix((eight_bytes(text, start) | lower) << uint64(64 - 8 * min(length, 8)))
    at = start + 8
    while at < start + length - 8:
        key = _mix(key ^ (eight_bytes(text, at) | lower))
        at += 8
    last = (eight_bytes(text, start + max(length - 8, 0)) | lower) * uint64(length > 8)
    return _mix(key + uint64(length) ^ last)


@helper
def joined_key(first: Any, second: Any) -> Any:
    """The key of a compound, from those of its last word and of what comes before it."""
    return _mix(first * uint64(0xD6E8FEB86659FD93) + second)


@helper
def _phrase_key(text: Array, start: int, end: int) -> Any:
    key = uint64(0)
    for at in range(start, end + 1):
        if at == end or text[at] == SPACE:
            part = _key(text, start, at - start)
            key, start = joined_key(key, part) if key else part, at + 1
    return key


@helper
def slot_of(words: Words, key: Any) -> Any:
    """Where the key's entry is noted, or would be."""
    last = uint64(len(words.slots) - 1)
    slot = key & last
    while words.slots[slot] and words.entries[words.slots[slot]].key != key:
        slot = (slot + uint64(1)) & last
    return slot


@helper
def _spell(words: Words, end: int, text: Array, start: int, stop: int) -> int:
    """Append to the spelling of the next entry, which so far runs to ``end``."""
    while start < stop:
        words.spellings[end] = text[start] | CASE_BIT
        start += 1
        end += 1
    return end


@helper
def _enter(words: Words, end: int) -> int:
    """The entry for what has just been spelled up to ``end``, which is made if there is none."""
    word = words.size[0]
    key = _phrase_key(words.spellings, words.offsets[word], end)
    slot = slot_of(words, key)
    if not words.slots[slot]:
        words.slots[slot], words.offsets[word + 1], words.size[0] = word, end, word + 1
        entry = words.entries[word]
        entry.key, entry.base, entry.kind, entry.literal, entry.in_compound = key, word, _UNSEEN, 0, 0
    return int(words.slots[slot])


@helper
def enter_compound(words: Words, first: int, head: int) -> int:
    known = words.slots[slot_of(words, joined_key(words.entries[first].key, words.entries[head].key))]
    if known:
        return int(known)
    letters, offsets = words.spellings, words.offsets
    end = _spell(words, offsets[words.size[0]], letters, offsets[first], offsets[first + 1])
    letters[end] = SPACE
    return _enter(words, _spell(words, end + 1, letters, offsets[head], offsets[head + 1]))


@compiled
def index_words(words: Words) -> None:
    """Work out the keys and slots of entries that have only been spelled."""
    for word in range(1, words.size[0]):
        words.entries[word].key = _phrase_key(words.spellings, words.offsets[word], words.offsets[word + 1])
    for word in range(1, words.size[0]):
        words.slots[slot_of(words, words.entries[word].key)] = word


@helper
def _learn(words: Words, grammar: Grammar, text: Array, start: int, end: int) -> int:
    """Enter a word that the lexicon lacks, with the kind and base form that its ending suggests."""
    word = _enter(words, _spell(words, words.offsets[words.size[0]], text, start, end))
    entry = words.entries[word]
    entry.kind, hyphenated = grammar.name, False
    for at in range(start, end):
        hyphenated |= text[at] == HYPHEN
        if text[at] != HYPHEN and text[at] < UPPER_A:
            return word
    for rule in grammar.endings:
        stem_end = end - rule.length
        if rule.length == 0 or (
            stem_end - start >= MIN_STEM
            and _key(text, stem_end, rule.length) == _key(rule.ending, 0, rule.length)
        ):
            entry.kind = grammar.adjective_noun if hyphenated and rule.kind == grammar.noun else rule.kind
            stem = _spell(words, words.offsets[words.size[0]], text, start, stem_end)
            entry.base = _enter(words, _spell(words, stem, rule.base, 0, rule.base_length))
            break
    return word


@helper
def _met_word(words: Words, grammar: Grammar, text: Array, start: int, end: int) -> int:
    """The entry of a word that the lexicon lacks."""
    word = int64(words.slots[slot_of(words, _key(text, start, end - start))])
    return (
        int(word)
        if word and words.entries[word].kind != _UNSEEN
        else _learn(words, grammar, text, start, end)
    )


@helper
def _is_acronym(text: Array, start: int, end: int) -> bool:
    """Whether a word starts with a capital, has another, and has no digit."""
    capitals = 0
    for at in range(start, end):
        if ZERO <= text[at] <= NINE:
            return False
        capitals += (UPPER_A <= text[at] <= UPPER_Z) & (text[at - 1] != HYPHEN)
    return bool(capitals > 1 and UPPER_A <= text[start] <= UPPER_Z and end - start <= MAX_WORD)


@compiled
def look_up(
    text: Array, starts: Array, ends: Array, words: Words, grammar: Grammar, found: Array, kinds: Array
) -> None:
    """Find each token's entry, and its kind, which goes after that in ``kinds[0]``.

    Numbers and unknown names get entry 0.
    """
    last = uint64(len(words.slots) - 1)
    # Three passes, so that memory is fetched ahead: the keys, the words in their first slot, and the rest.
    for token in range(len(found)):
        start = int64(starts[token])
        found[token] = _key(text, start, int64(ends[token]) - start)
        prefetch(words.slots, found[token] & last)
    for token in range(len(found)):
        prefetch(words.entries, words.slots[found[uint64(min(token + 24, len(found) - 1))] & last])
        key = found[token]
        word = words.slots[key & last]
        entry = words.entries[word]
        sure = ((entry.key == key) & (word < words.listed)) | ((word == 0) & (text[starts[token]] < LOWER_A))
        found[token] = key ^ (key ^ word) * uint64(sure)
        kinds[token + 1] = entry.kind | _UNSEEN * (not sure)
    previous = kinds[0]
    for token in range(len(found)):
        first, kind = text[starts[token]], kinds[token + 1]
        if kind == _UNSEEN:
            start, end = int64(starts[token]), int64(ends[token])
            word = int64(words.slots[slot_of(words, found[token])])
            if word == 0 or word >= words.listed:
                is_word = first >= LOWER_A and end - start <= MAX_WORD
                word = _met_word(words, grammar, text, start, end) if is_word else 0
            found[token], kind = word, words.entries[word].kind
        if (found[token] == 0) & (previous == grammar.determiner):
            start, end = int64(starts[token]), int64(ends[token])
            if _is_acronym(text, start, end):
                found[token] = _met_word(words, grammar, text, start, end)
                kind = grammar.acronyms if text[end - 1] == LOWER_S else grammar.acronym
        capital = uint64(first - UPPER_A) <= uint64(UPPER_Z - UPPER_A)
        kinds[token + 1] = grammar.capitals[uint64(capital << (previous == grammar.stop)), kind]
        previous = kind
