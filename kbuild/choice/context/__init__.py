"""Which sense a sentence means, and how well each word fits there. Other picks do not import this."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kbuild.choice.context.evidence import NEAR, Option, Reading, read, read_among
from kbuild.choice.context.slot import find_slot, parts_of_speech
from kbuild.choice.context.weights import Weights, chance, fitted_weights, log_shares, weigh
from kbuild.choice.lookup import WordSense
from kbuild.store.results import Store

# The likeliest sense borrows words from a sense that is at least so likely beside it.
_RIVAL = math.log(0.08)
# The chance that admits a borrowed word, and that of being an editor's choice which makes a looser word near.
_ADMITTED = {"word": 0.13, "plain word": 0.02}
_VOUCHED_FOR = 0.08


class Fit(NamedTuple):
    sense: str
    closeness: int
    form: str
    source: str


def fitted_clusters(
    store: Store, senses: Sequence[WordSense], sentence: str, typed: str, *, wants_a_plain_word: bool
) -> dict[WordSense, list[Fit]]:
    """The members of each sense's cluster, the likeliest sense first."""
    readings = likeliest_first(read(store, senses, sentence, typed), fitted_weights()["sense"])
    kind = "plain word" if wants_a_plain_word else "word"
    return {each.meant: list(_fits(each, kind)) for each in readings}


def fitted_words(store: Store, senses: Sequence[WordSense], sentence: str) -> list[Fit]:
    """For words that are named together. Empty if the sentence has no place for them."""
    options = read_among(store, senses, sentence)
    scores = [weigh(each.evidence, fitted_weights()["blank"]) for each in options]
    return [
        Fit(
            each.member.sense, NEAR + round((100 - NEAR) * math.exp((score - max(scores)) / 4)), each.form, ""
        )
        for each, score in zip(options, scores, strict=True)
    ]


def pos_fits(senses: Sequence[WordSense], sentence: str) -> Mapping[str, float]:
    """By part of speech, what the sentence adds to the logarithm of a sense's likelihood."""
    slot = find_slot(sentence, senses)
    return parts_of_speech(slot) if slot else {}


def likeliest_first(readings: Sequence[Reading], weights: Weights) -> list[Reading]:
    """A sentence often leaves the sense open, so the first reading also has its rivals' words as options."""
    shares = log_shares(weigh(each.evidence, weights) for each in readings)
    ordered = sorted(zip(readings, shares, strict=True), key=lambda each: -each[1])
    support: dict[str, float] = defaultdict(float)
    for reading, share in ordered:
        for each in reading.options:
            support[each.member.spelling] += math.exp(share)

    def supported(option: Option, share: float, **more: float) -> Option:
        more["in other senses"] = support[option.member.spelling] - math.exp(share)
        return option._replace(evidence=option.evidence | more)

    first, *others = (
        reading._replace(options=[supported(each, share) for each in reading.options])
        for reading, share in ordered
    )
    best, taken = ordered[0][1], {first.meant.spelling, *(each.member.spelling for each in first.options)}
    for rival, share in ordered[1:] if first.options else ():
        if (rival.meant.word, rival.meant.pos) == (
            first.meant.word,
            first.meant.pos,
        ) and share - best > _RIVAL:
            new = [each for each in rival.options if each.member.spelling not in taken]
            first.options.extend(supported(each, share, borrowed=1, doubt=best - share) for each in new)
            taken.update(each.member.spelling for each in new)
    return [first, *others]


def _fits(reading: Reading, kind: str) -> Iterator[Fit]:
    """The word that fits best is as close as the cluster's closest, so a wish counts as it does elsewhere."""
    yield Fit(reading.meant.iri, 100, reading.form, reading.meant.source)
    chances = [chance(each.evidence, fitted_weights()[kind]) for each in reading.options]
    closest = max([NEAR + 15, *(min(99, each.member.closeness) for each in reading.options)])
    for (member, form, evidence), fit in zip(reading.options, chances, strict=True):
        is_near = member.closeness >= NEAR or (kind == "plain word" and fit >= _VOUCHED_FOR)
        if "borrowed" not in evidence or (is_near and fit >= _ADMITTED[kind]):
            low, high = (NEAR, closest) if is_near else (0, NEAR - 1)
            yield Fit(
                member.sense, low + round((high - low) * math.sqrt(fit / max(chances))), form, member.source
            )
