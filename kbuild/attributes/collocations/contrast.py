"""Which words a word goes with more than its mates do, and which it shuns.

In ``counts`` a row is a word and a column a collocate. In ``mates`` and ``rivals`` both are words.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from kbuild.attributes.features import Floats, Indices, Matrix

SIGNIFICANT = 15.14
"""The G² that chance exceeds once in 10,000 times."""
_MIN_COUNT = 11
_TIMES_CHANCE = 3
_TIMES_MATES = 1.5
# A corpus lacks most good phrases, so an absence says little until many were due.
_MIN_MISSING = 10
_SHUNNED_SHARE = 0.05


class Cells(NamedTuple):
    """Pairs of a word and a collocate."""

    rows: Indices
    columns: Indices
    counts: Floats
    strengths: Floats
    users: Indices
    """The word that has the collocate: the row itself, or the rival of a word that shuns it."""

    def take(self, which: Indices) -> "Cells":
        return Cells._make(each[which] for each in self)

    def strongest(self, limits: Floats) -> "Cells":
        """Each word's strongest cells, up to its limit."""
        order = np.lexsort((self.columns, -self.strengths, self.rows))
        rows = self.rows[order]
        return self.take(order[np.arange(len(rows)) - np.searchsorted(rows, rows) < limits[rows]])


def log_likelihood(seen: Floats, total: Floats, other_seen: Floats, other_total: Floats) -> Floats:
    """Dunning's G² for the difference between two rates."""

    def fit(hits: Floats, trials: Floats) -> Floats:
        return np.asarray(xlogy(hits, hits) + xlogy(trials - hits, trials - hits) - xlogy(trials, trials))

    return 2 * (fit(seen, total) + fit(other_seen, other_total) - fit(seen + other_seen, total + other_total))


def preferred(counts: Matrix, mates: Matrix, min_share: float) -> Cells:
    """The pairs that are commoner than chance, and commoner than with the word's mates taken together."""
    totals, collocate_totals, whole = counts.sum(axis=1), counts.sum(axis=0), counts.sum()
    cells = counts.tocoo()
    shares = np.maximum(_TIMES_CHANCE * collocate_totals[cells.col] / max(whole, 1), min_share)
    likely = cells.data >= np.maximum(shares * totals[cells.row], _MIN_COUNT)
    rows, columns, seen = cells.row[likely], cells.col[likely], cells.data[likely]
    total, mates_seen, mates_total = (
        totals[rows],
        _pooled(counts, mates, rows, columns),
        (mates @ totals)[rows],
    )
    strengths = np.minimum(
        log_likelihood(seen, total, collocate_totals[columns] - seen, whole - total),
        log_likelihood(seen, total, mates_seen, mates_total),
    )
    stands_out = (seen * mates_total >= _TIMES_MATES * mates_seen * total) & (strengths >= SIGNIFICANT)
    return Cells(rows, columns, seen, strengths, rows).take(np.flatnonzero(stands_out))


def shunned(counts: Matrix, mates: Matrix, rivals: Matrix, liked: Cells) -> Cells:
    """The collocates that a rival prefers, and that the word all but lacks beside its mates."""
    totals = counts.sum(axis=1)
    liked = liked.take(np.argsort(-liked.counts, kind="stable"))
    links = rivals.T.tocsr()[liked.rows].tocoo()
    # Of several rivals, the one that has the collocate most often.
    first = np.unique(np.column_stack([links.col, liked.columns[links.row]]), axis=0, return_index=True)[1]
    rows, theirs = links.col[first], liked.take(links.row[first])
    seen, total = _at(counts, rows, theirs.columns), totals[rows]
    mates_seen, mates_total = _pooled(counts, mates, rows, theirs.columns), (mates @ totals)[rows]
    due = total * mates_seen / mates_total
    strengths = log_likelihood(seen, total, mates_seen, mates_total)
    is_rare = (due >= _MIN_MISSING) & (seen <= _SHUNNED_SHARE * due) & (seen < _MIN_COUNT)
    # What one mate alone has is likely to belong to a sense that the word lacks.
    is_shared = mates_seen > theirs.counts
    found = np.flatnonzero(is_rare & is_shared & (strengths >= SIGNIFICANT))
    return Cells(rows, theirs.columns, seen, strengths, theirs.rows).take(found)


def _pooled(counts: Matrix, mates: Matrix, rows: Indices, columns: Indices) -> Floats:
    """For each pair, how often the word's mates have the collocate."""
    links = mates[rows].tocoo()
    return np.bincount(links.row, _at(counts, links.col, columns[links.row]), len(rows)).astype(float)


def _at(counts: Matrix, rows: Indices, columns: Indices) -> Floats:
    # For no cells, SciPy would give a sparse array.
    return np.asarray(counts[rows, columns] if len(rows) else [], float)
