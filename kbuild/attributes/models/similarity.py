"""How alike nouns are, by everything that the counts hold, with or without pretrained vectors.

Rare nouns share few features, so nouns are also compared by their neighbours among the corpus's common nouns.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.preprocessing import normalize

from kbuild.attributes.contexts import context_vectors
from kbuild.attributes.features import (
    Features,
    Floats,
    Indices,
    Matrix,
)
from kbuild.english.embeddings import Vectors

_MAX_LANDMARKS = 16_000
_MIN_LANDMARK_FREQUENCY = 30
# A neighbour's weight falls by a factor of e in this many places.
_REACH = 60
# The weights of two views, beside 1 for the features themselves.
_NEIGHBOURS, _PRETRAINED = 0.9, 1.2
_ROWS_AT_ONCE = 100
_TINY = 1e-9


def similarities(words: Sequence[str], features: Features, *, pretrained: bool) -> tuple[Floats, int]:
    """A similarity for each pair of words, and the number of corpus features that it rests on."""
    rows, landmarks = features.find(words), _landmarks(features)
    vectors = context_vectors(features, np.concatenate([rows, landmarks]))
    own = vectors[: len(rows)]
    direct, nearness = np.hsplit(_cosines(own, vectors), [len(rows)])
    views = [(1.0, direct)]
    if len(landmarks):
        # A landmark that is near every word says little of any.
        nearness /= np.sqrt(nearness.mean(axis=0) + _TINY)
        nearness[rows[:, None] == landmarks] = 0
        views.append((_NEIGHBOURS, _shared_neighbours(nearness)))
    if pretrained:
        from kbuild.attributes.models.word_vectors import noun_vectors

        meanings = noun_vectors(words)
        # Weak likeness is mostly spelling, so it is damped.
        views.append((_PRETRAINED, np.maximum(meanings @ meanings.T, 0) ** 2))
    apart = ~np.eye(len(words), dtype=bool)
    total = sum(weight * view / (view[apart].std() + 0.001) for weight, view in views)
    return np.asarray(total, dtype=np.float32), int(np.count_nonzero(own.count_nonzero(axis=0)))


def _landmarks(features: Features) -> Indices:
    """The common nouns among which a word's neighbours are sought."""
    commonest = np.argsort(-features.frequencies, kind="stable")[:_MAX_LANDMARKS]
    return commonest[features.frequencies[commonest] >= _MIN_LANDMARK_FREQUENCY]


def _cosines(some: Matrix, others: Matrix) -> Vectors:
    columns = others.T.tocsr()
    cosines = np.empty((some.shape[0], others.shape[0]), np.float32)

    def fill(start: int) -> None:
        rows = slice(start, start + _ROWS_AT_ONCE)
        (some[rows] @ columns).toarray(out=cosines[rows])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, range(0, len(cosines), _ROWS_AT_ONCE)))
    return cosines


def _shared_neighbours(nearness: Vectors) -> Vectors:
    """Cosines of the words' lists of nearest landmarks, weighted by rank."""
    reach = _REACH * (nearness.shape[1] / _MAX_LANDMARKS) ** 0.5
    length = min(int(4 * reach) + 1, nearness.shape[1])
    nearest = np.array([_largest(row, length) for row in nearness])
    weights = np.exp(-np.arange(length) / reach) * (np.take_along_axis(nearness, nearest, axis=1) > 0)
    starts = np.arange(0, weights.size + 1, length)
    lists = normalize(Matrix((weights.ravel(), nearest.ravel(), starts), nearness.shape, np.float32))
    return _cosines(lists, lists)


def _largest(values: Vectors, count: int) -> Indices:
    """The places of the largest values, in falling order. Of equal values the earlier comes first."""
    candidates = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return candidates[np.argsort(-values[candidates], kind="stable")[:count]]
