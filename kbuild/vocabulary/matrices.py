"""The few matrix operations that the vocabulary needs, on millions of pairs at once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from kbuild.english.embeddings import Vectors

Sparse = Any
Rows = NDArray[np.intp]
Values = NDArray[np.float32]
_BLOCK = 2000


def from_cells(cells: Iterable[tuple[int, int, float]], shape: tuple[int, int]) -> Sparse:
    """Cells that are given twice add up."""
    rows, columns, values = np.array(list(cells), dtype=np.float64).reshape(-1, 3).T
    places = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((values.astype(np.float32), places), shape=shape)


def capped(matrix: Sparse) -> Sparse:
    return matrix.tocsr().minimum(1).astype(np.float32)


def off_diagonal(matrix: Sparse) -> Sparse:
    return (matrix - sparse.diags_array(matrix.diagonal())).tocsr()


def unit_rows(matrix: Any) -> Any:
    return normalize(matrix)


def shares(matrix: Sparse) -> Sparse:
    """Rows that add up to 1."""
    return normalize(matrix, norm="l1")


def by_rarity(matrix: Sparse) -> Sparse:
    """Unit rows in which the columns that few rows have count most (tf-idf)."""
    holders = (matrix > 0).sum(axis=0)
    rarity = np.log((1 + matrix.shape[0]) / (1 + holders)).astype(np.float32)
    return unit_rows(matrix.sqrt() @ sparse.diags_array(rarity))


def condensed(matrix: Sparse, dimensions: int) -> Vectors:
    """Dense unit rows that are close if the sparse ones are, or have close rows in common."""
    axes, weights, _ = randomized_svd(matrix, min(dimensions, *matrix.shape), n_iter=2, random_state=0)
    return np.asarray(unit_rows(axes * weights), dtype=np.float32)


def cells(matrix: Sparse, rows: Rows, columns: Rows) -> Values:
    matrix.sum_duplicates()
    return np.asarray(matrix[rows, columns], dtype=np.float32)


def dots(left: Any, right: Any, left_rows: Rows, right_rows: Rows) -> Values:
    """The product of each pair of rows; the matrices are both dense or both sparse."""
    products = np.empty(len(left_rows), dtype=np.float32)
    step = _BLOCK * (20 if sparse.issparse(left) else 1)
    for start in range(0, len(products), step):
        block = slice(start, start + step)
        ours, theirs = left[left_rows[block]], right[right_rows[block]]
        products[block] = (
            ours.multiply(theirs).sum(axis=1) if sparse.issparse(left) else np.vecdot(ours, theirs)
        )
    return products


def best_in_groups(groups: Rows, scores: Values, count: int) -> Rows:
    """The positions of the ``count`` highest scores of each group, by group and then best first."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]


def best_of_rows(matrix: Sparse, count: int) -> Sparse:
    """A 1 for the ``count`` highest cells of each row."""
    matrix = matrix.tocoo()
    best = best_in_groups(matrix.row, matrix.data, count)
    return _ones(matrix.row[best], matrix.col[best], matrix.shape)


def nearest(vectors: Vectors, groups: Rows, asked: Rows, among: Rows, count: int) -> Sparse:
    """For each row that is asked, a 1 for the ``count`` closest rows of its group."""
    ours, theirs = [asked[:0]], [among[:0]]
    for group in np.intersect1d(groups[asked], groups[among]):
        rows, columns = asked[groups[asked] == group], among[groups[among] == group]
        candidates, kept = vectors[columns].T, min(count, len(columns))
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            best = np.argpartition(vectors[block] @ candidates, -kept, axis=1)[:, -kept:]
            ours.append(block.repeat(kept))
            theirs.append(columns[best].ravel())
    return _ones(np.concatenate(ours), np.concatenate(theirs), (len(vectors),) * 2)


def _ones(rows: Rows, columns: Rows, shape: tuple[int, ...]) -> Sparse:
    return sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)
