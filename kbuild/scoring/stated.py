"""Scores from what a dictionary's note says of its words."""

from collections.abc import Sequence
from statistics import fmean

from kbuild.model import ALL_WORDS, Basis, Cluster, Dimension, Distinction, Frequency, Score, Strength
from kbuild.model import DistinctionClass as Kind

_MARKED_FROM = 10
_STYLE_LEVELS = {Strength.LOW: -50, Strength.MEDIUM: 0, Strength.HIGH: 50}
_STYLE_WORDS = {
    Dimension.FORMALITY: ("informal", "of middling formality", "formal"),
    Dimension.FORCE: ("milder", "of middling force", "stronger"),
    Dimension.CONCRETENESS: ("abstract", "of middling concreteness", "concrete"),
    Dimension.FLORIDITY: ("plain", "of middling floridity", "florid"),
    Dimension.FAMILIARITY: ("unfamiliar", "of middling familiarity", "familiar"),
}
_ATTITUDE_SIGNS = {Kind.PEJORATIVE: -1, Kind.NEUTRAL: 0, Kind.FAVORABLE: 1}
_ATTITUDE_SIZES = {Strength.LOW: 35, Strength.MEDIUM: 60, Strength.HIGH: 85}
_ATTITUDE_ADVERBS = {Strength.LOW: "mildly ", Strength.MEDIUM: "", Strength.HIGH: "strongly "}
_FREQUENCY_WEIGHTS = {
    Frequency.ALWAYS: 1.0,
    Frequency.USUALLY: 0.8,
    Frequency.SOMETIMES: 0.4,
    Frequency.SELDOM: 0.1,
    Frequency.NEVER: 0.0,
}


def stated_scores(cluster: Cluster, word: str) -> dict[Dimension, Score]:
    """What is said of the word itself or, failing that, of all the cluster's words."""
    scores: dict[Dimension, Score] = {}
    for subject in (ALL_WORDS, word):
        said: dict[Dimension, list[Distinction]] = {}
        for distinction in cluster.distinctions:
            if distinction.word == subject and (dimension := _dimension(distinction)):
                said.setdefault(dimension, []).append(distinction)
        scores |= {dimension: _score(dimension, each, cluster) for dimension, each in said.items()}
    return scores


def _dimension(distinction: Distinction) -> Dimension | None:
    if distinction.condition:
        return None
    if distinction.kind is Kind.NEUTRAL and distinction.frequency in (Frequency.SELDOM, Frequency.NEVER):
        return None  # "Never neutral" does not say which way the word leans.
    if distinction.kind.is_attitude:
        return Dimension.ATTITUDE
    return next((dimension for dimension in _STYLE_WORDS if dimension.value == distinction.kind.value), None)


def _score(dimension: Dimension, distinctions: Sequence[Distinction], cluster: Cluster) -> Score:
    values = [_value(distinction) for distinction in distinctions]
    # Statements that lean one way say more than those that call the word middling.
    value = fmean([each for each in values if each] or [0])
    closest = min(distinctions, key=lambda distinction: abs(_value(distinction) - value))
    if _side(value) == 0 and min(values) < 0 < max(values):
        evidence = "both favorable and pejorative" if closest.kind.is_attitude else f"of varying {dimension}"
    elif closest.kind.is_attitude:
        adverb = _ATTITUDE_ADVERBS[closest.strength] if _value(closest) else ""
        evidence = f"{closest.frequency or Frequency.USUALLY} {adverb}{closest.kind}"
    else:
        evidence = _STYLE_WORDS[dimension][_side(_value(closest)) + 1]
    return Score(round(value), Basis.STATED, cluster.source, evidence, closest.sentence, cluster.place)


def _value(distinction: Distinction) -> float:
    if not distinction.kind.is_attitude:
        return _STYLE_LEVELS[distinction.strength]
    weight = _FREQUENCY_WEIGHTS[distinction.frequency or Frequency.USUALLY]
    return _ATTITUDE_SIGNS[distinction.kind] * _ATTITUDE_SIZES[distinction.strength] * weight


def _side(value: float) -> int:
    """-1, 0 or 1: below, at or above neutral."""
    return (value >= _MARKED_FROM) - (value <= -_MARKED_FROM)
