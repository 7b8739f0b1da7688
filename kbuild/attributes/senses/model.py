"""A log-linear model weighs the clues to each pair of senses.

The best of poor pairs is still poor, so a logistic regression then says how far to trust it.
``benchmarks/link_senses.py`` fits both.
"""

import json
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from kbuild.attributes.data import DATA
from kbuild.attributes.features import Floats, Indices
from kbuild.attributes.senses.clues import CLUES, Pairs
from kbuild.attributes.senses.inventory import FIELDS
from kbuild.model.attributes import AttributeKind

WEIGHTS = DATA / "sense-weights.json"
SIGNS = ("any pair", "concept's chance", "attribute's chance", "no attribute", *CLUES)
"""Of whether the best pair is right."""


@dataclass(frozen=True)
class SenseModel:
    clues: Floats
    fields: Floats
    """By the concept's field and the attribute's."""
    kinds: Floats
    """By the kind of the link and the attribute's field."""
    signs: Floats

    @classmethod
    def load(cls, *, large_corpus: bool) -> Self:
        """A small corpus shows little of a sense's kin, so its model leans more on the glosses."""
        weights = json.loads(WEIGHTS.read_text("utf-8"))["large" if large_corpus else "small"]
        return cls(
            np.array([weights["clues"][clue] for clue in CLUES]),
            np.array([weights["fields"][field] for field in FIELDS]),
            np.array([weights["kinds"][kind] for kind in AttributeKind]),
            np.array([weights["signs"][sign] for sign in SIGNS]),
        )

    def beliefs(self, pairs: Pairs, fields: Indices) -> list[Floats]:
        """For each attribute, the probability of each pair of senses, before its kind is known."""
        scores = pairs.clues @ self.clues + self.fields[np.ix_(fields[pairs.owners], fields[pairs.senses])]
        odds = np.split(np.exp(scores - scores.max()), pairs.starts[1:], axis=1)
        return [each / each.sum() for each in odds]

    def given_kind(self, belief: Floats, kind: AttributeKind, fields: Indices) -> Floats:
        """``fields`` are those of the attribute's senses."""
        odds = belief * np.exp(self.kinds[list(AttributeKind).index(kind), fields])
        return np.asarray(odds / odds.sum())

    def trust(self, belief: Floats, clues: Floats, doubt: float) -> float:
        """The chance that the likeliest sense of the concept and that of the attribute are both right."""
        return float(expit(signs(belief, clues, doubt) @ self.signs))


def signs(belief: Floats, clues: Floats, doubt: float) -> Floats:
    """A link's ``SIGNS``. ``doubt`` is the chance that it is no attribute at all."""
    owners, senses = belief.sum(axis=1), belief.sum(axis=0)
    chances = np.log([owners.max(), senses.max(), doubt])
    return np.concatenate([[1], chances, clues[owners.argmax(), senses.argmax()]])
