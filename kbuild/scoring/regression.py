"""Ridge regression over blocks of features, which learns how far to trust each block for each target.

It is a Gaussian process whose kernel is a weighted sum of one linear kernel a block. The weights follow
MacKay's evidence updates, so formality comes to rest on the word and concreteness on the gloss.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve

from kbuild.errors import KbuildError
from kbuild.support.progress import progress_bar

Matrix = NDArray[np.floating[Any]]
Blocks = Mapping[str, Matrix | sparse.csr_matrix]
"""Matrices with a row for each example; the rows have about unit length."""
Operator = Callable[[Matrix], Matrix]

_FIRST_WEIGHT = 0.05
_TUNING_ROUNDS = 4
_LARGEST_CHANGE = 3.0
_MAX_STEPS = 500
_TUNING_TOLERANCE = 0.2
_FINAL_TOLERANCE = 0.01


def fit_coefficients(blocks: Blocks, targets: Matrix) -> dict[str, Matrix]:
    """For each block, the matrix that takes its features to its share of the (centred) targets."""
    spread = np.maximum(targets.std(axis=0), 1)
    count = targets.shape[1]
    # One random probe a target estimates the traces that the updates need.
    probes = np.random.default_rng(0).choice([-1, 1], targets.shape)
    wanted = np.hstack([targets / spread, probes]).astype(np.float32)
    solution: Matrix = np.zeros_like(wanted)
    # What sets a rating apart from all others is taken for noise: it is fitted, and then left out.
    noisy = {**blocks, "noise": sparse.identity(len(targets), dtype=np.float32, format="csr")}
    weights = {name: np.full(count, _FIRST_WEIGHT, dtype=np.float32) for name in noisy}

    def covariance(columns: Matrix) -> Matrix:
        repeats = columns.shape[1] // count
        total = np.zeros_like(columns)
        for name, block in noisy.items():
            total += block @ (block.T @ columns) * np.tile(weights[name], repeats)
        return total

    preconditioner = _Preconditioner(blocks)
    with progress_bar("Fitting scores", _TUNING_ROUNDS) as bar:
        for _ in range(_TUNING_ROUNDS):
            solution = _conjugate_gradients(
                covariance, preconditioner.given(weights), wanted, solution, _TUNING_TOLERANCE
            )
            for name, block in noisy.items():
                through = block @ (block.T @ solution)
                explained = (solution[:, :count] * through[:, :count]).sum(axis=0)
                expected = np.maximum((probes * through[:, count:]).sum(axis=0), 1e-3)
                weights[name] *= np.clip(explained / expected, 1 / _LARGEST_CHANGE, _LARGEST_CHANGE)
            bar.update()
        solution = _conjugate_gradients(
            covariance,
            preconditioner.given(weights),
            wanted[:, :count],
            solution[:, :count],
            _FINAL_TOLERANCE,
        )
    return {name: block.T @ solution * weights[name] * spread for name, block in blocks.items()}


class _Preconditioner:
    """The covariance's inverse if the sparse blocks were noise, by Woodbury's identity.

    The dense blocks give the covariance a few huge eigenvalues, and without this the solver never settles.
    """

    def __init__(self, blocks: Blocks) -> None:
        self._widths = {name: block.shape[1] for name, block in blocks.items() if not sparse.issparse(block)}
        self._dense = np.hstack([blocks[name] for name in self._widths])
        self._gram = (self._dense.T @ self._dense).astype(np.float64)

    def given(self, weights: Mapping[str, Matrix]) -> Operator:
        rest = np.sum([each for name, each in weights.items() if name not in self._widths], axis=0)
        of_columns = np.repeat([weights[name] for name in self._widths], list(self._widths.values()), axis=0)
        factors = [cho_factor(self._gram + np.diag(ridge)) for ridge in (rest / of_columns).T]

        def apply(columns: Matrix) -> Matrix:
            inner = self._dense.T @ columns
            for target, factor in enumerate(factors):
                own = slice(target, None, len(factors))
                inner[:, own] = cho_solve(factor, inner[:, own], check_finite=False)
            return columns - self._dense @ inner

        return apply


def _conjugate_gradients(
    apply: Operator, precondition: Operator, wanted: Matrix, start: Matrix, tolerance: float
) -> Matrix:
    """Solves for all columns in one pass over the features, where SciPy's ``cg`` takes a pass for each."""
    solution, residual = start, wanted - apply(start)
    direction = precondition(residual)
    error = (residual * direction).sum(axis=0)
    enough = tolerance**2 * (wanted**2).sum(axis=0)
    for _ in range(_MAX_STEPS):
        if np.all((residual**2).sum(axis=0) <= enough):
            return solution
        applied = apply(direction)
        step = error / np.maximum((direction * applied).sum(axis=0), 1e-20)
        solution, residual = solution + step * direction, residual - step * applied
        eased = precondition(residual)
        previous, error = error, (residual * eased).sum(axis=0)
        direction = eased + error / np.maximum(previous, 1e-20) * direction
    raise KbuildError("The scoring model did not settle. Undo your last change to the ratings.")
