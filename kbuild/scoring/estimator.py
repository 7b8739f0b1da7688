"""The fitted model: from a sense's features to its five rated dimensions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.metrics.pairwise import rbf_kernel

from kbuild.scoring.features import Features
from kbuild.scoring.regression import Blocks, Matrix, fit_coefficients
from kbuild.support.files import replacing

# Likeness to some of the rated senses lets features act together: rare and negative, not rare or negative.
_LANDMARKS = 1500
_LIKENESS_DECAY = 0.25


@dataclass(frozen=True)
class Estimator:
    """Plain arrays by name, so that it is saved without pickling."""

    arrays: dict[str, NDArray[Any]]

    @classmethod
    def fit(cls, features: Features, targets: Matrix) -> Self:
        estimator = cls({"mean": targets.mean(axis=0)})
        arrays = estimator.arrays
        for name, matrix in features.names.items():
            arrays[f"{name} columns"] = np.unique(matrix.indices)
        for name, matrix in features.numbers.items():
            arrays[f"{name} centre"] = matrix.mean(axis=0)
            arrays[f"{name} size"] = np.sqrt(matrix.var(axis=0).sum())
        joint = np.hstack(list(estimator._standardised(features).values()))
        arrays["landmarks"] = np.random.default_rng(0).permutation(joint)[:_LANDMARKS]

        blocks = dict(estimator._blocks(features))
        # Nyström's whitening makes the likenesses stand for the whole kernel.
        values, vectors = np.linalg.eigh(rbf_kernel(arrays["landmarks"], gamma=_LIKENESS_DECAY))
        whitening = vectors / np.sqrt(np.maximum(values, 1e-3))
        centre = blocks["likeness"].mean(axis=0)
        blocks["likeness"] = (blocks["likeness"] - centre) @ whitening
        coefficients = fit_coefficients(blocks, targets - arrays["mean"])
        coefficients["likeness"] = whitening @ coefficients["likeness"]
        arrays["mean"] = arrays["mean"] - centre @ coefficients["likeness"]
        arrays |= {f"{name} coefficients": each for name, each in coefficients.items()}
        return estimator

    def predict(self, features: Features) -> Matrix:
        # In double precision, a rounded score does not depend on the senses that are scored with it.
        numbers = {name: matrix.astype(np.float64) for name, matrix in features.numbers.items()}
        blocks = self._blocks(features._replace(numbers=numbers))
        parts = (block @ self.arrays[f"{name} coefficients"] for name, block in blocks.items())
        return sum(parts, self.arrays["mean"])

    def save(self, path: Path) -> None:
        with replacing(path) as draft:
            np.savez(draft, allow_pickle=False, **self.arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(dict(arrays))

    def _standardised(self, features: Features) -> dict[str, Matrix]:
        return {
            name: (matrix - self.arrays[f"{name} centre"]) / self.arrays[f"{name} size"]
            for name, matrix in features.numbers.items()
        }

    def _blocks(self, features: Features) -> Blocks:
        numbers = self._standardised(features)
        likeness = rbf_kernel(
            np.hstack(list(numbers.values())), self.arrays["landmarks"], gamma=_LIKENESS_DECAY
        )
        names = {
            name: _known_columns(matrix, self.arrays[f"{name} columns"])
            for name, matrix in features.names.items()
        }
        return numbers | names | {"likeness": likeness}


def _known_columns(matrix: sparse.csr_matrix, columns: NDArray[np.int32]) -> sparse.csr_matrix:
    """``matrix[:, columns]``, without SciPy's table of all two billion columns."""
    places = np.minimum(np.searchsorted(columns, matrix.indices), len(columns) - 1)
    values = matrix.data * (columns[places] == matrix.indices)
    return sparse.csr_matrix((values, places, matrix.indptr), shape=(matrix.shape[0], len(columns)))
