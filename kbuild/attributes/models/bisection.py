"""The paper's clustering: extended Jaccard similarity, and repeated bisection as CLUTO does it.

The criterion is CLUTO's I2: the sum, over clusters, of the square root of the similarities within each.
"""

from typing import NamedTuple

import numpy as np

from kbuild.attributes.features import Floats, Indices, Matrix

_TRIALS = 10
_LEAST_GAIN = 1e-9


class _Split(NamedTuple):
    gain: float
    first: Indices
    second: Indices


class _Clustering(NamedTuple):
    labels: Indices
    ties: Floats
    """For each row and cluster, the sum of the row's similarities to the cluster's members."""
    within: Floats
    """For each cluster, the sum of the similarities within it."""
    criterion: float

    @classmethod
    def of(cls, similarities: Floats, labels: Indices, clusters: int) -> "_Clustering":
        ties = similarities @ (labels[:, None] == np.arange(clusters))
        within = np.bincount(labels, ties[np.arange(len(labels)), labels], clusters).astype(np.float64)
        return cls(labels, ties, within, float(np.sqrt(within).sum()))


def extended_jaccard(vectors: Matrix) -> Floats:
    """x·y / (|x|² + |y|² − x·y) for each pair of rows. An empty row is like no other."""
    products = (vectors @ vectors.T).toarray()
    squares = products.diagonal()
    unions = squares[:, None] + squares - products
    return np.asarray(np.divide(products, unions, out=np.zeros_like(unions), where=unions > 0))


def repeated_bisection(similarities: Floats, clusters: int, seed: int) -> Indices:
    """Each row's cluster. The split that gains most is made each time, and the whole is then refined."""
    chance = np.random.default_rng(seed)
    labels = np.zeros(len(similarities), dtype=np.intp)
    splits = [_best_split(similarities, np.arange(len(similarities)), chance)]
    for new in range(1, clusters):
        old = int(np.argmax([split.gain for split in splits]))
        _, first, second = splits[old]
        labels[second] = new
        splits[old] = _best_split(similarities, first, chance)
        splits.append(_best_split(similarities, second, chance))
    return _refine(similarities, labels, clusters)[0]


def _best_split(similarities: Floats, members: Indices, chance: np.random.Generator) -> _Split:
    if len(members) < 2:
        return _Split(-np.inf, members, members[:0])
    own = similarities[np.ix_(members, members)]
    trials = []
    for _ in range(_TRIALS):
        seeds = chance.choice(len(members), 2, replace=False)
        labels = own[:, seeds].argmax(axis=1)
        labels[seeds] = (0, 1)
        trials.append(_refine(own, labels, 2))
    labels, criterion = max(trials, key=lambda trial: trial[1])
    return _Split(criterion - np.sqrt(own.sum()), members[labels == 0], members[labels == 1])


def _refine(similarities: Floats, labels: Indices, clusters: int) -> tuple[Indices, float]:
    """Move rows between clusters until no move raises the criterion, which is returned too."""
    state = _Clustering.of(similarities, labels, clusters)
    while better := _improved(similarities, state):
        state = better
    return state.labels, state.criterion


def _improved(similarities: Floats, state: _Clustering) -> _Clustering | None:
    labels, ties, within, criterion = state
    rows, own = np.arange(len(labels)), similarities.diagonal()
    roots = np.sqrt(within)
    leaving = np.sqrt(np.maximum(within[labels] - 2 * ties[rows, labels] + own, 0)) - roots[labels]
    gains = np.sqrt(within + 2 * ties + own[:, None]) - roots + leaving[:, None]
    gains[rows, labels] = 0
    targets = gains.argmax(axis=1)
    best = gains[rows, targets] * (np.bincount(labels)[labels] > 1)
    movers = np.argsort(-best, kind="stable")[: np.count_nonzero(best > _LEAST_GAIN)]
    # Moves made together can spoil each other, so ever fewer are tried. One alone always gains.
    while len(movers):
        moved = labels.copy()
        moved[movers] = targets[movers]
        after = _Clustering.of(similarities, moved, len(within))
        if after.criterion > criterion and np.bincount(moved, minlength=len(within)).all():
            return after
        movers = movers[: len(movers) // 2]
    return None
