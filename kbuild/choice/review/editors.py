"""How likely an editor is to take a word out for neutrality, learned from edits to Wikipedia.

The word's scores give a first estimate. That is scaled by how much more or less often than estimated
the editors removed this very word. ``benchmarks/review.py --fit`` writes both files.
"""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kbuild.choice.review.glossary import Sense

WEIGHTS = Path(__file__).with_name("editors.toml")
RECORDS = Path(__file__).with_name("editors.tsv")

_DOUBT = 0.7
"""How many removals the first estimate is worth."""


class Record(NamedTuple):
    seen: int = 0
    removed: int = 0
    """Less the times that an editor put it in."""
    deleted: int = 0
    """The removals that put nothing in its place."""
    expected: float = 0
    """The removals that the first estimate gives."""


def traits(sense: Sense) -> dict[str, float]:
    attitude = sense.score("attitude")
    kind = "modifier" if sense.pos in "ar" else sense.pos
    return {
        sense.pos: 1,
        f"{kind}_leans": min(abs(attitude), 22) / 22,
        f"{kind}_blames": min(max(-attitude - 22, 0), 44) / 22,
        f"{kind}_praises": min(max(attitude - 22, 0), 44) / 22,
        f"{kind}_force": sense.score("force") / 50,
        **{
            name: sense.score(name) / 50 for name in ("formality", "concreteness", "floridity", "familiarity")
        },
        "dated": sense.usage in ("dated", "disputed"),
    }


def estimate(sense: Sense, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in traits(sense).items())))


class Editors(NamedTuple):
    weights: Mapping[str, float]
    records: Mapping[str, Record]
    """By the word as it is written."""

    def record(self, form: str) -> Record:
        return self.records.get(form, Record())

    def removal_rates(self, form: str, senses: Sequence[Sense]) -> list[float]:
        record = self.record(form)
        scale = (record.removed + _DOUBT) / (record.expected + _DOUBT)
        return [scale * estimate(sense, self.weights) for sense in senses]


@cache
def wikipedia_editors() -> Editors:
    rows = (line.split("\t") for line in RECORDS.read_text("utf-8").splitlines()[2:])
    return Editors(
        tomllib.loads(WEIGHTS.read_text("utf-8")),
        {form: Record(int(a), int(b), int(c), float(d)) for form, a, b, c, d in rows},
    )
