"""How well one sense can stand in for another, from 0 to 100."""

import math
import tomllib
from pathlib import Path

from kbuild.model import Dimension, Meaning
from kbuild.vocabulary.inventory import Inventory

WEIGHTS = Path(__file__).with_suffix(".toml")

_MODEL = tomllib.loads(WEIGHTS.read_text("utf-8"))
# No wish can lift a word of the looser range: see queries/pick/rank.rq.
_NEAR, _LOOSER = (40, 95), (10, 30)
_UNLISTED_PLACE = 8
_NEUTRAL = 5


def closeness(inventory: Inventory, head: Meaning, other: Meaning) -> int:
    known = evidence(inventory, head, other)
    odds = _MODEL["intercept"] + sum(weight * known[name] for name, weight in _MODEL["weights"].items())
    row = inventory.lexicon.rows.get(head)
    lowest, highest = _LOOSER if row and other.word in row.looser else _NEAR
    return round(lowest + (highest - lowest) / (1 + math.exp(-odds)))


def evidence(inventory: Inventory, head: Meaning, other: Meaning) -> dict[str, float]:
    ours, theirs = inventory.named.get(head, []), inventory.named.get(other, [])
    resolver, common = inventory.resolver, inventory.commonness(other.word)

    def difference(dimension: Dimension) -> float:
        rows = [inventory.lexicon.rows.get(each) for each in (head, other)]
        one, two = (row.ratings.get(dimension, _NEUTRAL) if row else _NEUTRAL for row in rows)
        return abs(one - two)

    return {
        "late": math.log1p(ours.index(other) if other in ours else min(len(ours), _UNLISTED_PLACE)),
        "unlisted": other not in ours,
        "listed_back": 1 / (1 + theirs.index(head)) ** 0.5 if head in theirs else 0,
        "shared_words": resolver.overlap(head, other),
        "same_synset": head.synset is not None and head.tag == other.tag,
        "same_note": resolver.share_a_note(head, other),
        "gloss": resolver.cosine(head, other),
        "usual_sense": (inventory.likelihoods[other] / 1000) ** 0.5,
        "common": min(common, 5) - 4,
        "rarer": max(0, inventory.commonness(head.word) - common),
        "phrase": " " in other.word,
        "other_tone": difference(Dimension.ATTITUDE),
        "other_formality": difference(Dimension.FORMALITY),
    }
