"""The categories of a build: all its concepts clustered, and labelled by the attributes that they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from kbuild.attributes.links import Linker
from kbuild.model.attributes import Category, Concept

SHARED_ATTRIBUTES = 5
_USUAL_SIZE = 20
_DIMENSIONS = 96


def categorize(concepts: Sequence[Concept], linker: Linker) -> list[Category]:
    """Cluster concepts by their corpus features and their meanings."""
    # Few concepts get smaller categories, since they have few close kin.
    size = min(_USUAL_SIZE, max(3, len(concepts) ** 0.5 / 2))
    if (wanted := int(len(concepts) / size)) < 2:
        return []
    inventory, words = linker.inventory, [concept.word for concept in concepts]
    meanings = np.array(
        [
            linker.chances(word) @ inventory.glosses[inventory.rows(word)] + inventory.word_vectors[word]
            for word in words
        ]
    )
    basis, scales, _ = randomized_svd(meanings - meanings.mean(axis=0), _DIMENSIONS, n_iter=2, random_state=0)
    meanings = basis * scales
    usage = linker.company.usage.nouns[[linker.company.number[word] for word in words]]
    points = np.hstack([normalize(meanings), normalize(usage)], dtype=np.float32)
    # Threads would add up the centres in varying order, and builds would differ.
    with threadpool_limits(1, "openmp"):
        clusters = KMeans(wanted, n_init=1, max_iter=25, random_state=0).fit_predict(points)
    members = defaultdict(list)
    for concept, cluster in zip(concepts, clusters, strict=True):
        members[cluster].append(concept)
    everywhere = _holders(concepts)
    return [
        Category(tuple(concept.word for concept in some), _shared_attributes(some, everywhere))
        for some in members.values()
        if len(some) > 1
    ]


def _holders(concepts: Sequence[Concept]) -> Counter[str]:
    return Counter(link.attribute for concept in concepts for link in concept.attributes if link.count)


def _shared_attributes(members: Sequence[Concept], everywhere: Counter[str]) -> tuple[str, ...]:
    """The attributes of highest uniqueness, as the paper defines it, that at least two members have."""
    shared = [
        (-(count**2) / everywhere[word], word) for word, count in _holders(members).items() if count > 1
    ]
    return tuple(word for _, word in sorted(shared)[:SHARED_ATTRIBUTES])
