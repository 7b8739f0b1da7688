"""Pairs -> counts. A pair is one number, its key, which sorts by concept, relation and feature."""

from typing import Any

from kbuild.attributes.mining.loops.compiler import Array, compiled, helper, uint64

WORD_BITS, RELATION_BITS = 27, 9
WORD_MASK, RELATION_MASK = 2**WORD_BITS - 1, 2**RELATION_BITS - 1
CONCEPT_SHIFT = RELATION_BITS + WORD_BITS


@helper
def pair_key(concept: Any, relation: Any, feature: Any) -> Any:
    return concept << CONCEPT_SHIFT | relation << WORD_BITS | feature


@compiled
def mark_words(keys: Array, used: Array) -> None:
    for key in keys:
        used[uint64(key >> CONCEPT_SHIFT)] = used[uint64(key & WORD_MASK)] = True


@compiled
def renumber(keys: Array, words: Array, relations: Array) -> None:
    for at, key in enumerate(keys):
        concept, feature = words[uint64(key >> CONCEPT_SHIFT)], words[uint64(key & WORD_MASK)]
        keys[uint64(at)] = pair_key(concept, relations[uint64(key >> WORD_BITS & RELATION_MASK)], feature)


@compiled
def count_repeats(keys: Array, counts: Array) -> int:
    """Leave one of each of the sorted keys at the front, with its count. Returns how many there are."""
    length = run = 0
    previous = -1
    for key in keys:
        length += key != previous
        run = run * (key == previous) + 1
        keys[uint64(length - 1)], counts[uint64(length - 1)] = key, run
        previous = key
    return length


@compiled
def add_sorted(keys: Array, counts: Array, more_keys: Array, more_counts: Array, out: Array) -> int:
    """Merge sorted keys with their counts into the two rows of ``out``, until either list runs out.

    Returns how many were written.
    """
    left = right = length = 0
    while left < len(keys) and right < len(more_keys):
        key, other = keys[uint64(left)], more_keys[uint64(right)]
        count = counts[uint64(left)] * (key <= other) + more_counts[uint64(right)] * (other <= key)
        out[0, uint64(length)], out[1, uint64(length)] = min(key, other), count
        left += key <= other
        right += other <= key
        length += 1
    return length
