"""A file of counts as sparse matrices, and the ways to weight them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise
from operator import add
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from kbuild.attributes.alphabet import plain_word
from kbuild.attributes.counts import FREQUENCY, encoded_counts, unite_words
from kbuild.english.inflection import regular_bases

Matrix: TypeAlias = sparse.csr_array
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

# The relations of the default patterns, and that of the definitions.
ATTRIBUTES = ("attribute", "attribute-bare", "possessive", "has")
VALUE, CONJUNCT, WITH, DEFINED = "value", "conjunct", "with", "defined"


@dataclass(frozen=True)
class Features:
    """For each relation, a matrix of counts. Rows (concepts) and columns (features) both number ``words``.

    The words are sorted. The last row and column are empty, and stand for every word that the corpus lacks.
    """

    words: Sequence[str]
    relations: Mapping[str, Matrix]

    @classmethod
    def read(cls, paths: Path | Sequence[Path], relations: Collection[str] | None = None) -> "Features":
        # Words stay numbers throughout: spelling out every row would take gigabytes.
        dictionaries, cells = [], defaultdict(list)
        paths = [paths] if isinstance(paths, Path) else paths
        batches = (batch for path in paths for batch in encoded_counts(path, relations=relations))
        for number, batch in enumerate(batches):
            dictionaries += [batch["concept"].dictionary, batch["feature"].dictionary]
            for name, own in _by_relation(batch):
                cells[name].append((number, *own))
        words, places = unite_words(dictionaries)
        matrices = {}
        for name in sorted(cells):
            parts = [
                (counts, places[2 * number][concepts], places[2 * number + 1][features])
                for number, counts, concepts, features in cells.pop(name)
            ]
            counts, rows, columns = map(np.concatenate, zip(*parts, strict=True))
            matrices[name] = Matrix((counts, (rows, columns)), shape=(len(words) + 1, len(words) + 1))
        spelled = [*words.to_pylist(), ""]
        pa.default_memory_pool().release_unused()
        return cls(spelled, matrices)

    def folded(self, forms: Mapping[str, str]) -> "Features":
        """The counts with each of some words counted as another."""
        absent, place = len(self.words) - 1, np.arange(len(self.words), dtype=np.int32)
        old, new = self.rows(forms), self.rows(forms.values())
        both = (old != absent) & (new != absent)
        place[old[both]] = new[both]
        cells = ((name, counts.tocoo()) for name, counts in self.relations.items())
        moved = {name: Matrix((own.data, (place[own.row], place[own.col])), own.shape) for name, own in cells}
        return Features(self.words, moved)

    def rows(self, words: Iterable[str]) -> Indices:
        absent = len(self.words) - 1
        places = ((bisect_left(self.words, word, hi=absent), word) for word in words)
        return np.array([at if self.words[at] == word else absent for at, word in places], dtype=np.intp)

    def find(self, words: Iterable[str]) -> Indices:
        """The rows of words as a user writes them. One with no counts stands for its singular or its head."""
        found = []
        for word in map(plain_word, words):
            ends = (word, word.replace(" ", "-"), word.replace("-", " "), word.rpartition(" ")[2])
            rows = self.rows(form for end in ends for form in (end, *regular_bases(end, "n")))
            found.append(rows[self.evidence[rows].astype(bool).argmax()])
        return np.array(found, dtype=np.intp)

    def pooled(self, *relations: str, rows: Indices | None = None) -> Matrix:
        """The sum of some relations' counts, in all rows or some. One that was not mined adds nothing."""
        mined = [self.relations[name] for name in relations if name in self.relations]
        mined = mined or [Matrix((len(self.words), len(self.words)))]
        return reduce(add, mined if rows is None else (counts[rows] for counts in mined))

    def commonest(self, relation: str, word: str) -> list[str]:
        """A word's three commonest features."""
        own = self.pooled(relation, rows=self.rows([word])) if relation in self.relations else Matrix((1, 1))
        return [self.words[column] for column in own.indices[np.argsort(-own.data, kind="stable")[:3]]]

    def counted_nouns(self, least: int = 1) -> list[str]:
        """The words that the relation ``frequency`` has so often."""
        return [
            self.words[row] for row in np.flatnonzero(self.pooled(FREQUENCY).sum(axis=1) >= least).tolist()
        ]

    @cached_property
    def frequencies(self) -> Floats:
        """How often each word occurs as a noun; its ``evidence``, if the patterns do not tell."""
        counted = self.relations.get(FREQUENCY)
        return self.evidence if counted is None else np.asarray(counted.sum(axis=1))

    @cached_property
    def evidence(self) -> Floats:
        """How many times each word was counted with a feature."""
        totals = (counts.sum(axis=1) for name, counts in self.relations.items() if name != FREQUENCY)
        return sum(totals, np.zeros(len(self.words)))


def _by_relation(batch: pa.RecordBatch) -> Iterator[tuple[str, tuple[Floats, Indices, Indices]]]:
    """For each relation: its positive counts, and their places in the batch's two dictionaries of words."""
    counts = batch["count"].to_numpy()
    concepts, relations, features = (
        batch[name].indices.to_numpy() for name in ("concept", "relation", "feature")
    )
    for number, name in enumerate(batch["relation"].dictionary.to_pylist()):
        if len(own := np.flatnonzero((relations == number) & (counts > 0))):
            yield name, (counts[own].astype(np.float64), concepts[own], features[own])


def t_test(counts: Matrix, least_total: int = 0) -> Matrix:
    """Curran and Moens's t-test, the paper's equation 3. Only positive weights are kept.

    A page on one subject has nothing to contrast it with. ``least_total`` takes it as part of a longer text.
    """
    expected = _expected(counts, counts, least_total)
    return with_values(counts, (counts.data - expected) / np.sqrt(counts.data))


def mutual_information(counts: Matrix, rows: Indices) -> Matrix:
    """Positive pointwise mutual information of some rows, trusted a little more the higher the count."""
    own = counts[rows]
    return with_values(own, np.log(own.data / _expected(own, counts)) * own.data**0.15)


WEIGHTINGS: dict[str, Callable[[Matrix], Matrix]] = {
    "t-test": t_test,
    "raw": lambda counts: counts,
    "boolean": lambda counts: counts.sign(),
}


def keep_columns(matrix: Matrix, wanted: NDArray[np.bool_]) -> Matrix:
    """The matrix with its other columns emptied."""
    return with_values(matrix, matrix.data * wanted[matrix.indices])


def with_values(matrix: Matrix, values: Floats) -> Matrix:
    """New values for a matrix's cells. Cells whose value is not positive are dropped."""
    result = Matrix((np.maximum(values, 0), matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)
    result.eliminate_zeros()
    return result


def strongest(matrix: Matrix, limit: int) -> Matrix:
    """The matrix with only the largest cells of each row."""
    values = matrix.data.copy()
    for start, end in pairwise(matrix.indptr):
        values[start + np.argsort(-values[start:end], kind="stable")[limit:]] = 0
    return with_values(matrix, values)


def _expected(rows: Matrix, whole: Matrix, least_total: int = 0) -> Floats:
    """What each cell of some rows would hold if concepts and features met by chance."""
    of_concept = np.repeat(rows.sum(axis=1), np.diff(rows.indptr))
    return np.asarray(of_concept * whole.sum(axis=0)[rows.indices] / max(whole.data.sum(), least_total))
