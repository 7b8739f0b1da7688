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
BEFORE_HEAD, OPENS_LONG, WHOLE, ENDS_TERM = 1, 2, 4, 8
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
def tag(
    found: Array, kinds: Array, words: Words, grammar: Grammar, longest: int, heads: Array, tagged: Array
) -> int:
    """Tag each word, and join the compounds that the lexicon lists, which have up to ``longest`` words.

    The rows of ``tagged`` (form, base form, symbol) are filled from ``REACH`` on, and their end is returned.
    """
    state = np.uint8(grammar.stop)
    tags = kinds[1:]
    forms, bases, symbols = tagged[0], tagged[1], tagged[2]
    count = in_compound = 0
    for token in range(len(found)):
        state = grammar.tags[tags[token], tags[token + 1], state]
        tags[token] = state % TAG_ROOM
        heads[uint64(count)] = token
        place = words.entries[found[token]].in_compound
        count += (_is_noun(grammar, state % TAG_ROOM) | (place & ENDS_TERM != 0)) & in_compound
        in_compound = place & BEFORE_HEAD
        forms[uint64(token + REACH)] = found[token]
    for number in range(count):
        ahead = heads[uint64(min(number + 8, count - 1))]
        key = joined_key(words.entries[found[uint64(ahead - 1)]].key, _base_key(words, found[ahead]))
        prefetch(words.slots, key & uint64(len(words.slots) - 1))
        head = int64(heads[number])
        word, first = _compound_ending_at(forms, tags, head, longest, words)
        if word and tags[head] != grammar.verb:
            for gone in range(first, head):
                tags[gone] = _JOINED
            found[head], tags[head] = word, grammar.plural if tags[head] == grammar.plural else grammar.noun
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
def _compound_ending_at(forms: Array, tags: Array, head: int, longest: int, words: Words) -> tuple[int, int]:
    """The longest compound of the lexicon that cuts no earlier one in two, or 0; and its first token."""
    last = _base_key(words, forms[uint64(head + REACH)])
    for first in range(max(head - longest + 1, 0), head):
        entry = words.entries[forms[uint64(first + REACH)]]
        if (first == head - 1 or entry.in_compound & OPENS_LONG) and tags[first - 1] != _JOINED:
            key = entry.key
            for at in range(first + 1, head):
                key = joined_key(key, words.entries[forms[uint64(at + REACH)]].key)
            word = int64(words.slots[slot_of(words, joined_key(key, last))])
            if 0 < word < words.listed:
                return word, first
    return 0, 0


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
