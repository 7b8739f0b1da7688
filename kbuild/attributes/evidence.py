"""Which attributes and values have enough evidence, and how much."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kbuild.attributes import Guidance
from kbuild.attributes.features import (
    ATTRIBUTES,
    DEFINED,
    VALUE,
    WITH,
    Features,
    Matrix,
    keep_columns,
    t_test,
)
from kbuild.attributes.kinds import may_be_part, never_attributes
from kbuild.model import Pos
from kbuild.wordnet import WordNet

MAX_ATTRIBUTES = 30
MAX_DOUBT = 0.25
# For evidence of a sort that often misleads, as "a cup of tea" does.
_MAX_DOUBT_OF_WEAK = 0.1
# A reader of a few pages misses a dropped attribute, and has few wrong ones to pass over.
_MAX_DOUBT_IN_SMALL_CORPUS = 0.5
# With fewer attribute phrases than this, little is said twice, so one sighting counts.
_SMALL_CORPUS = 3_000
# From this many on, chance phrases abound, so values and the terms that WordNet lacks need more evidence.
_LARGE_CORPUS = 500_000
_MIN_ATTRIBUTES_OF_A_TERM = 4
# In a large corpus, a pair that is lighter than this is kept only if it is a part.
_FIRM_WEIGHT = 1.3
_MAX_ADJECTIVE_ODDS, _MAX_VERB_ODDS = 8, 50
_MAX_BARE_SHARE = 0.8
_MAX_CANDIDATES = 2 * MAX_ATTRIBUTES


class Candidate(NamedTuple):
    word: str
    weight: float
    times: int
    max_doubt: float
    """It is dropped when the chance that it is no attribute is higher than this."""
    needs_to_be_part: bool = False


Candidates = dict[str, list[Candidate]]
"""For each concept, by descending t-test weight."""


def is_large(features: Features) -> bool:
    return bool(features.pooled(*ATTRIBUTES).sum() >= _LARGE_CORPUS)


def attribute_candidates(
    features: Features, wordnet: WordNet, terms: Collection[str], guidance: Guidance
) -> Candidates:
    nouns = wordnet.words(Pos.NOUN).union(terms)
    allowed = set(filter(guidance.may_name, nouns - never_attributes()))
    counts = _counts_of(features, (*ATTRIBUTES, DEFINED), allowed)
    phrases = counts.sum()
    needed_times = 1 if phrases < _SMALL_CORPUS else 2
    sightings = counts
    if phrases >= _LARGE_CORPUS:
        # A rare noun is seldom described twice, but "oak bark" bears out "the bark of the oak".
        sightings = counts + (features.pooled(VALUE).T + features.pooled(WITH)).sign().multiply(counts.sign())
    # "A of C" with no determiner is as often a measure of C as an attribute.
    bare = features.pooled("attribute-bare").multiply(counts.sign())
    firm = (counts * _MAX_BARE_SHARE > bare).multiply(counts >= needed_times)
    max_doubts = firm * MAX_DOUBT
    if phrases < _SMALL_CORPUS:
        # "The grinder's hopper" says outright that the grinder has one.
        max_doubts = (firm * _MAX_DOUBT_IN_SMALL_CORPUS).maximum(features.pooled("possessive").sign())
    found = _ranked(features.words, counts, sightings >= needed_times, max_doubts)
    needed = _MIN_ATTRIBUTES_OF_A_TERM if phrases >= _LARGE_CORPUS else int(phrases >= _SMALL_CORPUS)
    # Where the corpus's terms are known, any other pair of nouns is a chance one.
    any_compound = guidance.is_general or phrases < _SMALL_CORPUS
    if phrases >= _LARGE_CORPUS:
        found = {word: kept for word, some in found.items() if (kept := list(_firm_or_parts(some)))}
    return {
        word: some
        for word, some in found.items()
        if _is_mostly_noun(word, wordnet)
        and guidance.may_describe(word)
        and (word in nouns or (any_compound and sum(each.max_doubt >= MAX_DOUBT for each in some) >= needed))
    }


def value_candidates(features: Features, adjectives: Collection[str]) -> Candidates:
    counts = _counts_of(features, (VALUE,), adjectives)
    phrases = features.pooled(*ATTRIBUTES).sum()
    enough = counts >= 1 + (phrases >= _SMALL_CORPUS) + 2 * (phrases >= _LARGE_CORPUS)
    return _ranked(features.words, counts, enough, enough * MAX_DOUBT)


def _firm_or_parts(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    for each in candidates:
        if each.weight >= _FIRM_WEIGHT:
            yield each
        elif may_be_part(each.word):
            yield each._replace(needs_to_be_part=True)


def _is_mostly_noun(word: str, wordnet: WordNet) -> bool:
    """In "the best" the concept has been left unsaid, and in "let's get" there is none."""
    uses = {pos: sum(lemma.count for lemma in wordnet.lemmas(word, pos)) for pos in Pos}
    return (
        max(uses[Pos.ADJECTIVE] / _MAX_ADJECTIVE_ODDS, uses[Pos.VERB] / _MAX_VERB_ODDS) <= uses[Pos.NOUN] + 1
    )


def _counts_of(features: Features, relations: Sequence[str], allowed: Collection[str]) -> Matrix:
    wanted = np.array([len(word) > 2 and word in allowed for word in features.words])
    return keep_columns(features.pooled(*relations), wanted)


def _ranked(words: Sequence[str], counts: Matrix, enough: Matrix, max_doubts: Matrix) -> Candidates:
    """The pairs that have ``enough`` evidence. One that ``max_doubts`` lacks is weak."""
    weights = t_test(counts, least_total=_SMALL_CORPUS).multiply(enough).tocoo()
    if not weights.nnz:
        return {}
    order = np.lexsort((weights.col, -weights.data, weights.row))
    rows, columns = weights.row[order], weights.col[order]
    doubts = np.maximum(max_doubts.tocsr()[rows, columns], _MAX_DOUBT_OF_WEAK)
    cells = (rows, columns, weights.data[order].round(2), counts[rows, columns], doubts)
    found: Candidates = {}
    for row, column, weight, times, doubt in zip(*(each.tolist() for each in cells), strict=True):
        if len(words[row]) > 1 and row != column and len(found.setdefault(words[row], [])) < _MAX_CANDIDATES:
            found[words[row]].append(Candidate(words[column], weight, int(times), doubt))
    return found
