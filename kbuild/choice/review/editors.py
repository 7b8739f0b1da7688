"""How likely an editor is to take a word out for neutrality, learned from edits to Wikipedia.

The word's scores and its place in the sentence give a first estimate. That is scaled by how much more or
less often than estimated the editors removed this very word.
``benchmarks/review.py --fit`` writes both files.
"""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kbuild.choice.review.glossary import Sense
from kbuild.choice.review.reading import tag_of

WEIGHTS = Path(__file__).with_name("editors.toml")
RECORDS = Path(__file__).with_name("editors.tsv")

_DOUBT = 0.5
"""How many removals the first estimate is worth."""


class Record(NamedTuple):
    seen: int = 0
    removed: int = 0
    added: int = 0
    deleted: int = 0
    """The removals that put nothing in its place."""
    expected: float = 0
    """The removals that the first estimate gives."""

    @property
    def objections(self) -> float:
        """An editor who puts the word in answers half a removal."""
        return max(self.removed - self.added / 2, 0)


def setting(before: str, after: str) -> tuple[str, ...]:
    """What matters about a word's neighbours."""
    tag = tag_of(after)
    found = {
        "opening": before == ".",
        "after_article": before in ("a", "an", "the"),
        "before_noun": tag.startswith("NN"),
        "before_adjective": tag.startswith("JJ"),
        "before_verb": tag.startswith("VB"),
        "before_number": tag == "CD",
        "before_that": after == "that",
    }
    return tuple(name for name, holds in found.items() if holds)


def traits(sense: Sense, place: Sequence[str]) -> dict[str, float]:
    attitude = sense.score("attitude")
    kind = "modifier" if sense.pos in "ar" else sense.pos
    return {
        sense.pos: 1,
        **{f"{sense.pos}_{name}": 1 for name in place},
        f"{kind}_leans": min(abs(attitude), 22) / 22,
        f"{kind}_blames": min(max(-attitude - 22, 0), 44) / 22,
        f"{kind}_praises": min(max(attitude - 22, 0), 44) / 22,
        f"{kind}_force": sense.score("force") / 50,
        **{
            name: sense.score(name) / 50 for name in ("formality", "concreteness", "floridity", "familiarity")
        },
        "dated": sense.usage in ("dated", "disputed"),
    }


def estimate(sense: Sense, place: Sequence[str], weights: Mapping[str, float]) -> float:
    return 1 / (
        1 + math.exp(-sum(weights.get(name, 0) * value for name, value in traits(sense, place).items()))
    )


class Editors(NamedTuple):
    weights: Mapping[str, float]
    records: Mapping[str, Record]
    """By the word as it is written."""

    def record(self, form: str) -> Record:
        return self.records.get(form, Record())

    def removal_rate(self, form: str, sense: Sense, place: Sequence[str]) -> float:
        record = self.record(form)
        return (
            estimate(sense, place, self.weights) * (record.objections + _DOUBT) / (record.expected + _DOUBT)
        )


@cache
def wikipedia_editors() -> Editors:
    rows = (line.split("\t") for line in RECORDS.read_text("utf-8").splitlines()[2:])
    return Editors(
        tomllib.loads(WEIGHTS.read_text("utf-8")),
        {form: Record._make((*map(int, counts), float(expected))) for form, *counts, expected in rows},
    )
