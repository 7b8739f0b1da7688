"""Patterns as the tables of bits that the loop ``match`` reads."""

import numpy as np

from kbuild.attributes.mining.english import KIND
from kbuild.attributes.mining.loops.compiler import Array
from kbuild.attributes.mining.loops.matches import OUTLET, REACH, TAG_ROOM, Matcher
from kbuild.attributes.mining.notation import Item, Sequence
from kbuild.attributes.mining.patterns import Patterns


def make_matcher(patterns: Patterns, literals: list[str]) -> Matcher:
    """``literals`` are the words that the patterns name, in the order of their symbols."""
    groups: list[list[Sequence]] = [[]]
    for alike in patterns.alike:
        if len(groups[-1]) + len(alike) > 64:
            groups.append([])
        groups[-1] += alike
    accepts = np.zeros((len(groups), 2 * REACH + 1, (len(literals) + 1) * TAG_ROOM), np.uint64)
    outlets = np.zeros((len(groups), 64), OUTLET)
    for number, group in enumerate(groups):
        for bit, sequence in enumerate(group):
            allowed = np.ones(accepts.shape[1:], np.uint64)
            for at, item in enumerate(sequence.items):
                inside = 0 < at < len(sequence.items) - 1
                allowed[REACH - sequence.concept + at] = _allowed(item, literals, inside)
            accepts[number] |= allowed << np.uint64(bit)
            relation, offset = sequence.outlet
            same = sum(1 << other for other, each in enumerate(group) if each.outlet == sequence.outlet)
            outlets[number, bit] = (
                same,
                offset,
                patterns.relations.index(relation),
                relation in patterns.new_compounds,
            )
    alone = np.bitwise_or.reduce(outlets["alike"] * (outlets["offset"] == 0), axis=1)
    return Matcher(accepts, outlets, alone, np.count_nonzero(accepts[:, REACH], axis=0) > 0)


def _allowed(item: Item, literals: list[str], inside: bool) -> Array:
    """For each symbol, whether it fits."""
    allowed = np.zeros((len(literals) + 1, TAG_ROOM), bool)
    allowed[[literals.index(word) + 1 for word in item.words]] = True
    allowed[:, [KIND[tag] for tag in item.tags]] = True
    allowed ^= item.negated
    # No match spans two sentences, so a text may be cut between any two.
    allowed[:, KIND["stop"]] &= not inside and item.slot != "C"
    return allowed.ravel()
