"""Scores from the lexicon's ratings."""

from functools import cache

from kbuild.model import Basis, Dimension, Meaning, Score, Source
from kbuild.sources.lexicon import SOURCE, Lexicon

REGRESSION = Source("scoring-model", "kbuild's regression", "CC BY-SA 4.0", "fitted to the lexicon's ratings")

_NEUTRAL = 5
_POINTS_A_STEP = 22
# Floridity runs up from 1, which is plain.
_PLAIN, _POINTS_A_FLORID_STEP = 3, 15
_OFFENSIVE_ATTITUDE = 2


def ratings_of(lexicon: Lexicon, meaning: Meaning) -> dict[Dimension, float]:
    row = lexicon.rows.get(meaning)
    implied = {Dimension.ATTITUDE: float(_OFFENSIVE_ATTITUDE)} if meaning in lexicon.offences else {}
    return implied | (row.ratings if row else {})


def rated_scores(lexicon: Lexicon, meaning: Meaning) -> dict[Dimension, Score]:
    return {name: _score(name, rating) for name, rating in ratings_of(lexicon, meaning).items()}


def points(dimension: Dimension, rating: float) -> int:
    if dimension is Dimension.FLORIDITY:
        return round((rating - _PLAIN) * _POINTS_A_FLORID_STEP)
    return round((rating - _NEUTRAL) * _POINTS_A_STEP)


@cache
def _score(dimension: Dimension, rating: float) -> Score:
    evidence = f"{dimension} rated in the lexicon (model-labelled)"
    return Score(points(dimension, rating), Basis.INFERRED, SOURCE.id, evidence)
