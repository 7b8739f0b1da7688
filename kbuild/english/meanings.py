"""What words mean, without a model: a vector for each common word, and the words of its definitions.

``scripts/meanings.py`` makes the table.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbuild.english.inflection import content_words, plainer_forms, regular_bases
from kbuild.english.spelling import american_spellings

TABLE = Path(__file__).with_suffix(".npz")
DEFINERS = ("wordnet", "wordnet", "wiktionary", "wiktionary", "wiktionary")
"""The source of each of a word's definitions."""
SCALES = ("attitude", "force", "formality")
BAG_SIZE = 12

_CLAUSE_END = re.compile(r"[;,:.()]| but ")
_DENIALS = frozenset("not no non nor never without lack lacking absence".split())  # noqa: SIM905
_FILLERS = frozenset(
    """one ones s somebody is are be it its which who especially usually etc such e g some other so
    manner way""".split()  # noqa: SIM905
)

Floats = NDArray[np.float32]
Bags = NDArray[np.int16]
"""The last axis holds a text's words by number. A word that the text denies is negative, and 0 pads."""


class Entries(NamedTuple):
    """The words of one part of speech. The first is the empty word, which stands for any that is missing."""

    words: list[str]
    places: dict[str, int]
    fields: NDArray[np.int64]
    """One bit for each of WordNet's fields, such as people or acts, in which it has a usual sense."""
    names: Bags
    """The word itself."""
    kinds: Bags
    """What WordNet says that it is a kind of."""
    definitions: Bags


class Meanings:
    def __init__(self, table: Mapping[str, NDArray[Any]]) -> None:
        self.words = _lines(table["words"])
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._numbers |= zip(_lines(table["irregular"]), table["bases"].tolist(), strict=True)
        # The words of a family, such as secret, secrecy and secretly, share a vector.
        self._families = table["families"].astype(np.intp)
        self._vectors = unit(table["vectors"].astype(np.float32))
        self.weights = table["weights"].astype(np.float32)[self._families]
        """How much each word tells: the commonest tell little."""
        self.opposites = table["opposites"][self._families]
        """The number of each word's antonym, or 0."""
        self.scales = table["scales"].astype(np.float32)
        """For each of ``SCALES``, the direction in which it rises."""
        self._table = table
        self.entries = cache(self._entries)
        self.numbers = lru_cache(maxsize=50_000)(lambda text: numbers_of(text, self._numbers.get))

    def looked_up(self, part: str, words: Iterable[tuple[str, str]]) -> NDArray[Any]:
        """A part of ``Entries``, for words with their parts of speech."""
        found = ((self.entries(pos), word) for word, pos in words)
        return np.array([getattr(entries, part)[entries.places.get(word, 0)] for entries, word in found])

    def bags(self, texts: Sequence[str]) -> Bags:
        return padded([self.numbers(text) for text in texts], BAG_SIZE)

    def directions(self, bags: Bags) -> Floats:
        """One unit vector a bag, or zeros for an empty one."""
        numbers = np.abs(bags)
        return unit((self.weights[numbers][..., None, :] @ self._vectors[self._families[numbers]])[..., 0, :])

    def likeness(self, directions: Floats) -> Floats:
        """For each word, its cosine with each of some directions."""
        return (self._vectors @ directions.T)[self._families]

    def _entries(self, pos: str) -> Entries:
        words = _lines(self._table[f"{pos}_words"])
        places = {word: place for place, word in enumerate(words)}
        return Entries(words, places, *(self._table[f"{pos}_{part}"] for part in Entries._fields[2:]))


@cache
def meanings() -> Meanings:
    # Parts are unpacked when first needed, by any thread or forked process, so no file is left open.
    return Meanings(np.load(BytesIO(TABLE.read_bytes())))


def numbers_of(text: str, number_of: Callable[[str], int | None]) -> list[int]:
    """The known words that carry a text's meaning, each once."""
    numbers = []
    for clause in _CLAUSE_END.split(text.lower().replace("-", " ").replace("'", " ")):
        sign = 1
        for word in content_words(clause):
            if word in _DENIALS:
                sign = -1
            elif word not in _FILLERS and (number := number_of(word) or _number_of_base(word, number_of)):
                numbers.append(sign * number)
    return list(dict.fromkeys(numbers))


def padded(rows: Sequence[Sequence[int]], size: int) -> Bags:
    bags = np.zeros((len(rows), size), np.int16)
    for bag, row in zip(bags, rows, strict=True):
        bag[: len(row)] = row[:size]
    return bags


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return vectors / (lengths[..., None] + np.float32(1e-9))


def _number_of_base(form: str, number_of: Callable[[str], int | None]) -> int | None:
    bases = [base for pos in "nva" for base in regular_bases(form, pos)]
    guesses = [*bases, *american_spellings(form), *plainer_forms(form)]
    # Words are numbered from the commonest.
    return min(filter(None, map(number_of, guesses)), default=None)


def _lines(text: NDArray[np.generic]) -> list[str]:
    return text.tobytes().decode().split("\n")
