"""Words -> tags -> the pairs that patterns match."""

from typing import Any, NamedTuple

import numpy as np

from kbuild.attributes.mining.loops.compiler import Array, compiled, helper, int64, uint64
from kbuild.attributes.mining.loops.instructions import prefetch, trailing_zeros
from kbuild.attributes.mining.loops.pairs import pair_key
from kbuild.attributes.mining.loops.words import Grammar, Words, enter_compound, joined_key, slot_of

REACH = 8
"""How many words a pattern may span on either side of its concept."""
TAG_ROOM = 32
"""A word's symbol is its number among the patterns' literal words, times this, plus its tag."""
OUTLET = np.dtype([("alike", "u8"), ("offset", "i2"), ("relation", "i2"), ("new_compounds", "?")], align=True)
BEFORE_HEAD, OPENS_THREE, WHOLE = 1, 2, 4
"""Bits for where a word stands in some compound of the lexicon, or that it is one."""
_JOINED = TAG_ROOM - 1


class Matcher(NamedTuple):
    """Patterns as sequences of fixed length, one bit each, in groups of 64."""

    accepts: Array
    """By group, distance from the concept and symbol: the sequences that allow the symbol there."""
    outlets: Array
    """By group and bit: where the feature is, the relation, and the sequences that find the same pair."""
    alone: Array
    """By group: the sequences without a feature, which count the concept's frequency."""
    is_concept: Array


@compiled
def tag(found: Array, kinds: Array, words: Words, grammar: Grammar, heads: Array, tagged: Array) -> int:
    """Tag each word, and join the compounds that the lexicon lists.

    The rows of ``tagged`` (form, base form, symbol) are filled from ``REACH`` on, and their end is returned.
    """
    state = np.uint8(grammar.stop)
    tags = kinds[1:]
    count = in_compound = 0
    for token in range(len(found)):
        state = grammar.tags[tags[token], tags[token + 1], state]
        tags[token] = state % TAG_ROOM
        heads[uint64(count)] = token
        count += _is_noun(grammar, state % TAG_ROOM) & in_compound
        in_compound = words.entries[found[token]].in_compound & BEFORE_HEAD
    for number in range(count):
        ahead = heads[uint64(min(number + 8, count - 1))]
        key = joined_key(words.entries[found[uint64(ahead - 1)]].key, _base_key(words, found[ahead]))
        prefetch(words.slots, key & uint64(len(words.slots) - 1))
        _join_compound(found, tags, int64(heads[number]), words)
    forms, bases, symbols = tagged[0], tagged[1], tagged[2]
    end = REACH
    for token in range(len(found)):
        entry, current = words.entries[found[token]], tags[token]
        forms[uint64(end)], bases[uint64(end)] = found[token], entry.base
        symbols[uint64(end)] = entry.literal * TAG_ROOM + current
        end += current != _JOINED
    for at in range(uint64(REACH), uint64(end - 1)):
        here, following = symbols[at] % TAG_ROOM, symbols[at + uint64(1)] % TAG_ROOM
        symbols[at] += (grammar.modifier - here) * (_is_noun(grammar, here) & _is_noun(grammar, following))
    return end


@helper
def _is_noun(grammar: Grammar, tag: Any) -> Any:
    return (tag == grammar.noun) | (tag == grammar.plural)


@helper
def _base_key(words: Words, word: Any) -> Any:
    return words.entries[words.entries[word].base].key


@helper
def _join_compound(found: Array, tags: Array, head: int, words: Words) -> None:
    """If the noun ends a compound of the lexicon, put that in its place. ``tags`` marks the rest as gone."""
    last = _base_key(words, found[head])
    near = words.entries[found[head - 1]].key
    first = head - 2
    word = 0
    if first >= 0 and words.entries[found[first]].in_compound & OPENS_THREE and tags[first] != _JOINED:
        word = words.slots[
            slot_of(words, joined_key(joined_key(words.entries[found[first]].key, near), last))
        ]
    if not 0 < word < words.listed:
        first = head - 1
        word = words.slots[slot_of(words, joined_key(near, last))]
    if 0 < word < words.listed:
        tags[first] = tags[head - 1] = _JOINED
        found[head] = word


@compiled
def match(
    tagged: Array, first: int, places: Array, words: Words, grammar: Grammar, matcher: Matcher, pairs: Array
) -> int:
    """Write the pairs of the concepts among ``len(places)`` words from ``first`` on. Returns their number."""
    bases, symbols = tagged[1], tagged[2]
    count = concepts = 0
    for at in range(first, first + len(places)):
        places[uint64(concepts)] = at
        concepts += matcher.is_concept[symbols[uint64(at)]]
    for group in range(len(matcher.accepts)):
        accepts, outlets, alone = matcher.accepts[group], matcher.outlets[group], matcher.alone[group]
        for place in places[:concepts]:
            at = int64(place)
            hits = ~uint64(0)
            for distance in range(2 * REACH + 1):
                hits &= accepts[distance, symbols[uint64(at - REACH + distance)]]
            concept = int64(bases[place])
            words.frequencies[uint64(concept)] += hits & alone != 0
            hits &= ~alone
            modified = symbols[uint64(at - 1)] % TAG_ROOM == grammar.modifier
            while hits:
                outlet = outlets[trailing_zeros(hits)]
                hits &= ~outlet.alike
                there = at + outlet.offset
                feature = int64(bases[uint64(there)])
                pairs[uint64(count)] = pair_key(concept, outlet.relation, feature)
                count += feature != 0
                long_feature = symbols[uint64(there - 1)] % TAG_ROOM == grammar.modifier
                if outlet.new_compounds & (modified | long_feature):
                    count = _with_compounds(tagged, at, outlet, words, grammar, pairs, count)
    return count


@helper
def _with_compounds(
    tagged: Array, at: int, outlet: Any, words: Words, grammar: Grammar, pairs: Array, count: int
) -> int:
    """Write the pair again with the concept, the feature or both as a compound of two nouns."""
    there = at + outlet.offset
    concept, feature = int64(tagged[1, at]), int64(tagged[1, there])
    if feature == 0:
        return count
    long_concept = _compound_at(tagged, at, words, grammar) if there != at - 1 else 0
    long_feature = _compound_at(tagged, there, words, grammar) if there != at + 1 else 0
    pairs[count] = pair_key(long_concept, outlet.relation, feature)
    count += long_concept != 0
    pairs[count] = pair_key(concept, outlet.relation, long_feature)
    count += long_feature != 0
    pairs[count] = pair_key(long_concept, outlet.relation, long_feature)
    return count + ((long_concept != 0) & (long_feature != 0))


@helper
def _compound_at(tagged: Array, at: int, words: Words, grammar: Grammar) -> int:
    head = tagged[1, at]
    if tagged[2, at - 1] % TAG_ROOM != grammar.modifier or words.entries[head].in_compound & WHOLE:
        return 0
    return (
        enter_compound(words, tagged[0, at - 1], head) if _is_noun(grammar, tagged[2, at] % TAG_ROOM) else 0
    )
