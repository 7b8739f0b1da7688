"""Everything that the counts hold of a noun, as one vector."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from kbuild.attributes.counts import FREQUENCY
from kbuild.attributes.features import (
    ATTRIBUTES,
    CONJUNCT,
    VALUE,
    Features,
    Indices,
    Matrix,
    keep_columns,
    mutual_information,
)

_RELATION_WEIGHTS = {VALUE: 0.6, CONJUNCT: 1.3}
_OWN_CONJUNCT = 8.0


def context_vectors(features: Features, rows: Indices) -> Matrix:
    """Unit vectors of every relation's features side by side, weighted by mutual information."""
    others = [name for name in features.relations if name not in (FREQUENCY, *ATTRIBUTES)]
    blocks = []
    for group in (ATTRIBUTES, *((name,) for name in others)):
        counts = features.pooled(*group)
        block = keep_columns(mutual_information(counts, rows), counts.count_nonzero(axis=0) > 1)
        if group == (CONJUNCT,):
            # As its own conjunct, a noun shares a feature with every noun that it is listed beside.
            own = _OWN_CONJUNCT * (features.evidence[rows] > 0)
            block += Matrix((own, np.array([range(len(rows)), rows], np.int32)), shape=block.shape)
        blocks.append((block * _RELATION_WEIGHTS.get(group[0], 1)).astype(np.float32))
    return Matrix(normalize(sparse.hstack(blocks, format="csr"), copy=False))
