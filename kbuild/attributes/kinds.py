"""Sorting candidate attributes into parts, qualities, activities, related objects and agents, and the rest.

The classifier is a logistic regression. ``benchmarks/kinds.py --fit`` fits it to ``data/kinds.tsv``.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import softmax

from kbuild.attributes.data import DATA, listed
from kbuild.attributes.features import Floats
from kbuild.attributes.senses.inventory import FIELDS, Inventory
from kbuild.english.embeddings import Vectors
from kbuild.model.attributes import AttributeKind
from kbuild.support.files import replacing

NONE = "none"
"""The label of a candidate that is no attribute: "the rest of the car"."""
LABELS = (*map(str, AttributeKind), NONE)
WEIGHTS = DATA / "kinds.npy"


@cache
def usual_kinds() -> dict[str, frozenset[str]]:
    """For each label, the nouns that usually have it."""
    return {label: listed("usual-kinds", label) for label in LABELS}


@cache
def never_attributes() -> frozenset[str]:
    """The nouns that are listed under no kind but "none": measures, sorts and idioms."""
    return usual_kinds()[NONE].difference(*(usual_kinds()[kind] for kind in AttributeKind))


def may_be_part(noun: str) -> bool:
    return noun in usual_kinds()[AttributeKind.PART] or not any(
        noun in nouns for nouns in usual_kinds().values()
    )


def describe_pairs(
    concept: str, attributes: Sequence[str], beliefs: Sequence[Floats], inventory: Inventory
) -> Vectors:
    """The classifier's input, a row for each attribute. ``beliefs`` are the chances of each pair's senses."""
    rows, owners = [], inventory.rows(concept)
    for attribute, belief in zip(attributes, beliefs, strict=True):
        of_owner, of_senses, senses = belief.sum(axis=1), belief.sum(axis=0), inventory.rows(attribute)
        owner_fields = np.bincount(inventory.fields[owners], of_owner, len(FIELDS))
        fields = np.bincount(inventory.fields[senses], of_senses, len(FIELDS))
        owner_gloss, gloss = of_owner @ inventory.glosses[owners], of_senses @ inventory.glosses[senses]
        word = inventory.word_vectors[attribute]
        usual = [inventory.heads[attribute] in nouns for nouns in usual_kinds().values()]
        likeness = [fields @ owner_fields, gloss @ owner_gloss, word @ inventory.word_vectors[concept]]
        row = (usual, word, gloss, owner_gloss, fields, owner_fields, likeness)
        rows.append(np.concatenate(row, dtype=np.float32))
    return np.array(rows)


@dataclass(frozen=True)
class KindClassifier:
    weights: Vectors
    """A column for each of ``LABELS``. The last row is the bias."""

    @classmethod
    def load(cls) -> "KindClassifier":
        return cls(np.load(WEIGHTS).astype(np.float32))

    @classmethod
    def fit(cls, inputs: Vectors, labels: Sequence[str]) -> "KindClassifier":
        from sklearn.linear_model import LogisticRegression

        model = LogisticRegression(C=2, max_iter=500).fit(inputs, [LABELS.index(label) for label in labels])
        return cls(np.vstack([model.coef_.T, model.intercept_]))

    def save(self) -> None:
        with replacing(WEIGHTS) as draft:
            np.save(draft, self.weights.astype(np.float16))

    def probabilities(self, inputs: Vectors) -> Floats:
        return np.asarray(softmax(inputs @ self.weights[:-1] + self.weights[-1], axis=1))
