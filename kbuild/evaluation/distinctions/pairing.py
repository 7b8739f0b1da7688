"""Pairing extracted rows with labelled ones, one to one within an entry and a word."""

import re
from collections.abc import Iterator, Sequence

from scipy.optimize import linear_sum_assignment

from kbuild.model import Distinction

_ARTICLES = {"a", "an", "the"}


def same_concept(one: str, other: str) -> bool:
    """Whether the Dice overlap of two phrases' sets of words, less the articles, is at least a half."""
    first, second = (
        set(re.findall(r"\w+(?:[-']\w+)*", each.lower().replace("’", "'"))) - _ARTICLES
        for each in (one, other)
    )
    return bool(first and second) and 4 * len(first & second) >= len(first) + len(second)


def same_statement(found: Distinction, labelled: Distinction) -> bool:
    return found.kind is labelled.kind and (
        not labelled.phrase or same_concept(found.phrase, labelled.phrase)
    )


def pair(found: Sequence[Distinction], labelled: Sequence[Distinction]) -> Iterator[tuple[int, int]]:
    """The positions of partners. Those that agree in class and concept are paired first."""
    for word in dict.fromkeys(row.word for row in labelled):
        ours, theirs = ([at for at, row in enumerate(rows) if row.word == word] for rows in (found, labelled))
        if ours:
            agreement = [[_agreement(found[one], labelled[other]) for other in theirs] for one in ours]
            for one, other in zip(*linear_sum_assignment(agreement, maximize=True), strict=True):
                yield ours[one], theirs[other]


def _agreement(found: Distinction, labelled: Distinction) -> int:
    shared = (
        same_concept(found.phrase, labelled.phrase),
        found.frequency == labelled.frequency,
        found.strength is labelled.strength,
    )
    return 10_000 * same_statement(found, labelled) + 100 * (found.kind is labelled.kind) + sum(shared)
