"""Clustering for the corpus and best models, which beats repeated bisection on sparse evidence.

Spectral clustering of a graph of nearest neighbours gives a first answer. Then each noun moves to the cluster
that a ridge regression on all the other nouns predicts for it, under a pull towards clusters of like size.
"""

import numpy as np
from scipy.linalg import eigh, inv
from scipy.sparse.linalg import eigsh
from scipy.special import softmax
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize

from kbuild.attributes.features import Floats, Indices

# A neighbour's weight falls by a factor of e over this share of an average cluster.
_REACH = 0.28
_RIDGE = 0.5
_TEMPERATURE = 0.6
_ROUNDS = 30
_BALANCING_STEPS = 10
_MAX_FAVOUR = 5.0
_CLEARLY_BETTER = 1.25
_LONG_LIST = 1000
_TINY = 1e-9


def spectral_clustering(similarities: Floats, clusters: int, seed: int) -> Indices:
    """Each row's cluster."""
    balanced = _refined_spectral(similarities, clusters, seed)
    # That method would cut up a large, clear group to even the sizes. Average linkage does not.
    distances = _cosine_distances(similarities)
    linked = AgglomerativeClustering(clusters, metric="precomputed", linkage="average").fit_predict(distances)
    if clusters < len(distances):
        own, rival = (
            silhouette_score(distances, labels, metric="precomputed") for labels in (balanced, linked)
        )
        if rival <= _CLEARLY_BETTER * own and len(set(balanced)) == clusters:
            return balanced
    return np.asarray(linked, dtype=np.intp)


def _cosine_distances(similarities: Floats) -> Floats:
    centred = _centred(similarities)
    lengths = np.sqrt(np.maximum(centred.diagonal(), _TINY))
    distances = np.maximum(1 - centred / np.outer(lengths, lengths), 0)
    np.fill_diagonal(distances, 0)
    return np.asarray(distances)


def _refined_spectral(similarities: Floats, clusters: int, seed: int) -> Indices:
    points = _graph_coordinates(similarities, clusters)
    start = KMeans(clusters, n_init=10, random_state=seed % 2**32).fit_predict(points)
    predictor = _leave_one_out(similarities)
    shares = np.eye(clusters)[start]
    for _ in range(_ROUNDS):
        scores = predictor @ (shares - shares.mean(axis=0)).astype(predictor.dtype)
        scores /= scores.std(axis=1, keepdims=True) + _TINY
        shares = (shares + _balanced(softmax(scores / _TEMPERATURE, axis=1))) / 2
    labels = shares.argmax(axis=1)
    return np.asarray(labels if len(set(labels)) == clusters else start, dtype=np.intp)


def _centred(matrix: Floats) -> Floats:
    """Similarities less each row's and column's mean, so that no noun is near everything."""
    return np.asarray(matrix - matrix.mean(axis=0) - matrix.mean(axis=1, keepdims=True) + matrix.mean())


def _graph_coordinates(similarities: Floats, clusters: int) -> Floats:
    size = len(similarities)
    nearness = _centred(similarities - np.diag(similarities.diagonal()))
    np.fill_diagonal(nearness, -np.inf)
    graph = np.empty_like(nearness)
    by_rank = np.exp(-np.arange(size) / (_REACH * size / clusters))
    np.put_along_axis(graph, np.argsort(-nearness, axis=1, kind="stable"), by_rank, axis=1)
    graph = graph + graph.T + 2e-4
    degrees = np.sqrt(graph.sum(axis=1))
    graph /= np.outer(degrees, degrees)
    if size > _LONG_LIST and clusters < size / 20:
        # Lanczos's method finds a few vectors of a large matrix far sooner.
        _, vectors = eigsh(graph, clusters, which="LA", v0=np.cos(np.arange(size)))
    else:
        _, vectors = eigh(graph, subset_by_index=[size - clusters, size - 1])
    return np.asarray(normalize(vectors))


def _leave_one_out(similarities: Floats) -> Floats:
    """The matrix that predicts each row's value from the other rows' values by kernel ridge regression."""
    kernel = _centred(similarities)
    kernel[np.diag_indices_from(kernel)] += _RIDGE * kernel.diagonal().mean() + _TINY
    inverse = inv(kernel, overwrite_a=True)
    predictor = inverse / -inverse.diagonal()[:, None]
    np.fill_diagonal(predictor, 0)
    return np.asarray(predictor)


def _balanced(shares: Floats) -> Floats:
    """Sinkhorn's scaling towards columns of equal sums. It is bounded, so that clear evidence prevails."""
    favour = np.ones(shares.shape[1])
    scaled = shares
    for _ in range(_BALANCING_STEPS):
        favour = np.clip(favour / (scaled.mean(axis=0) * len(favour) + _TINY), 1 / _MAX_FAVOUR, _MAX_FAVOUR)
        scaled = shares * favour / (shares @ favour)[:, None]
    return scaled
