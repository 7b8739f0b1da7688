"""What each piece of evidence is worth, as ``benchmarks/context_fit.py`` found it."""

import json
import logging
import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kbuild.errors import KbuildError

if TYPE_CHECKING:
    from kbuild.english.roberta import Roberta

WEIGHTS = Path(__file__).with_suffix(".json")

Evidence = dict[str, float]
Weights = Mapping[str, float]

log = logging.getLogger(__name__)


@cache
def all_weights() -> dict[str, Any]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


@cache
def language_model() -> "Roberta | None":
    from kbuild.english.roberta import load_roberta

    try:
        return load_roberta()
    except (KbuildError, OSError) as error:
        log.warning("The sentence is read without its language model, and so less well. %s", error)
        return None


def fitted_weights() -> dict[str, Weights]:
    """For a "sense", a "word", a "plain word" and a "blank"."""
    found: dict[str, Weights] = all_weights()["with the model" if language_model() else "without the model"]
    return found


def weigh(evidence: Evidence, weights: Weights) -> float:
    return weights.get("intercept", 0) + sum(weights.get(name, 0) * value for name, value in evidence.items())


def chance(evidence: Evidence, weights: Weights) -> float:
    return 1 / (1 + math.exp(-weigh(evidence, weights)))


def log_shares(scores: Iterable[float]) -> list[float]:
    scores = list(scores)
    best = max(scores)
    total = best + math.log(sum(math.exp(score - best) for score in scores))
    return [score - total for score in scores]
