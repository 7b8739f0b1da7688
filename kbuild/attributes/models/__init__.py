"""The six ways to describe a list of nouns, and clustering by any of them."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from kbuild.attributes.features import ATTRIBUTES, WEIGHTINGS, Features, Floats, Indices, Matrix, keep_columns
from kbuild.attributes.models.bisection import extended_jaccard, repeated_bisection
from kbuild.attributes.models.similarity import similarities
from kbuild.attributes.models.spectral import spectral_clustering
from kbuild.errors import InputError, KbuildError
from kbuild.model import Pos
from kbuild.wordnet import load_wordnet

PAPER_MODELS = ("attributes", "values", "both", "parsed")
MAX_WORDS = 10_000
"""Time and memory grow with the square of the list."""
MIN_TOTAL, MAX_TOTAL = 2, 5_000
"""The paper's cut-offs on a feature's count over all the nouns of the list."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Space:
    """A list of nouns as one model sees them."""

    similarities: Floats
    size: int
    """The number of corpus features in use."""
    method: Callable[[Floats, int, int], Indices]

    def cluster(self, clusters: int, seed: int = 0) -> list[int]:
        """Each noun's cluster, numbered from 1 in the order of the list."""
        numbers: dict[int, int] = {}
        labels = self.method(self.similarities, clusters, seed)
        return [numbers.setdefault(label, len(numbers) + 1) for label in labels]


def relation_groups(model: str, features: Features) -> list[tuple[str, ...]]:
    """The relations that a model of the paper uses, if they were mined. Those of one group are added up."""
    parsed = [(name,) for name in features.relations if name.startswith("parsed:")]
    groups: dict[str, Sequence[tuple[str, ...]]] = {
        "attributes": [ATTRIBUTES],
        "values": [("value",)],
        "both": [ATTRIBUTES, ("value",)],
        "parsed": parsed,
    }
    return [group for group in groups[model] if not features.relations.keys().isdisjoint(group)]


def paper_vectors(
    words: Sequence[str], features: Features, model: str, *, weighting: str = "t-test", filtered: bool = True
) -> Matrix:
    """A row for each word. Filtering applies the cut-offs, and keeps only attributes that are nouns."""
    rows = features.find(words)
    blocks = []
    for group in relation_groups(model, features):
        counts = features.pooled(*group, rows=rows)
        if filtered:
            totals = counts.sum(axis=0)
            wanted = (totals >= MIN_TOTAL) & (totals <= MAX_TOTAL)
            if group == ATTRIBUTES:
                nouns = load_wordnet().words(Pos.NOUN)
                wanted[wanted] = [
                    features.words[column] in nouns for column in np.flatnonzero(wanted).tolist()
                ]
            counts = keep_columns(counts, wanted)
        blocks.append(counts)
    return WEIGHTINGS[weighting](sparse.hstack(blocks, format="csr"))


def paper_space(vectors: Matrix) -> Space:
    # Without unit length, extended Jaccard would find a rare noun unlike every common one.
    similarity = extended_jaccard(Matrix(normalize(vectors)))
    return Space(similarity, len(np.unique(vectors.indices)), repeated_bisection)


def space(words: Sequence[str], features: Features, model: str) -> Space:
    if model in PAPER_MODELS:
        return paper_space(paper_vectors(words, features, model))
    return Space(*similarities(words, features, pretrained=model == "best"), spectral_clustering)


def read_features(counts: Path, words: Sequence[str], model: str) -> Features:
    """The counts, once it is clear that the model can cluster these words by them."""
    if len(words) > MAX_WORDS:
        raise KbuildError(f"The list has {len(words):,} words. Split it into lists of at most {MAX_WORDS:,}.")
    features = Features.read(counts)
    if model in PAPER_MODELS and not relation_groups(model, features):
        remedy = "Mine with --parse" if model == "parsed" else "Mine with the default patterns"
        raise InputError(
            counts, f"has no features for the model {model}", f"{remedy}, or choose another model"
        )
    unseen = [
        word for word, seen in zip(words, features.evidence[features.find(words)], strict=True) if not seen
    ]
    if len(unseen) == len(words) and model != "best":
        raise InputError(
            counts, "counts none of the words", "List English nouns, and mine text that uses them"
        )
    if unseen:
        some = ", ".join(unseen[:10]) + (", …" if len(unseen) > 10 else "")
        outcome = "pretrained vectors alone place them" if model == "best" else "their clusters mean nothing"
        log.warning("%d of the words have no counts, so %s: %s", len(unseen), outcome, some)
    return features


def cluster_words(
    counts: Path, words: Sequence[str], clusters: int, *, model: str = "corpus", seed: int = 0
) -> list[int]:
    """The cluster of each of some distinct nouns, from 1 to ``clusters``."""
    if not 1 <= clusters <= len(words):
        raise KbuildError(
            f"Cannot make {clusters} clusters of {len(words)} words. Ask for 1 to {len(words)}."
        )
    features = read_features(counts, words, model)
    if clusters in (1, len(words)):
        return [min(number, clusters) for number in range(1, len(words) + 1)]
    return space(words, features, model).cluster(clusters, seed)
