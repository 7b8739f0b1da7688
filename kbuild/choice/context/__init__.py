"""Which sense a sentence means, and how well each word fits there. Other picks do not import this."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kbuild.choice.context import evidence as clues
from kbuild.choice.context.evidence import NEAR, Evidence, Member, Option, Reading, log_shares
from kbuild.choice.context.slot import Slot, find_slots
from kbuild.choice.lookup import WordSense, about_words
from kbuild.english.forms import TAGS
from kbuild.errors import KbuildError
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

MAX_CONTEXT_LENGTH = 10_000

# A word that is not in its context is read as standing after it.
_ASIDE = "{} ("


class Fit(NamedTuple):
    sense: str
    closeness: int
    form: str
    source: str


def fitted_clusters(
    store: Store, senses: Sequence[WordSense], sentence: str, typed: str, *, wants_a_plain_word: bool
) -> dict[WordSense, list[Fit]]:
    """The members of each sense's cluster, the likeliest sense first."""
    readings = read(store, senses, sentence, typed)
    weights = _weights()
    weigh_words(readings, weights["sense"])
    fitted = {}
    for reading in sorted(readings, key=lambda each: -weigh(each.evidence, weights["sense"])):
        meant = reading.meant
        fitted[meant] = [Fit(meant.iri, 100, reading.form, meant.source)] + [
            Fit(
                each.member.sense,
                _closeness(each, weights, wants_a_plain_word),
                each.form,
                each.member.source,
            )
            for each in reading.options
        ]
    return fitted


def read(store: Store, senses: Sequence[WordSense], sentence: str, typed: str) -> list[Reading]:
    slot = _slot(sentence, senses, typed) or Slot(_ASIDE.format(sentence), senses[0].spelling, ")")
    possible = [sense for sense in senses if slot.tags(sense.word, sense.pos)] or senses
    members = _members(store, senses)
    return clues.readings(slot, {sense: members[sense.iri] for sense in possible}, clues.guesses_for(slot))


def weigh_words(readings: Sequence[Reading], sense_weights: Mapping[str, float]) -> None:
    """A word that suits several likely senses is a safer choice."""
    shares = map(math.exp, log_shares(weigh(each.evidence, sense_weights) for each in readings))
    support: dict[str, float] = defaultdict(float)
    for reading, share in zip(readings, shares, strict=True):
        for each in reading.options:
            support[each.member.spelling] += share
    for reading in readings:
        most = max((support[each.member.spelling] for each in reading.options), default=0)
        for each in reading.options:
            each.evidence["in likely senses"] = support[each.member.spelling] - most


def fitted_words(store: Store, senses: Sequence[WordSense], sentence: str) -> list[Fit]:
    """For words that are named together. None, if the sentence has no place for them."""
    if not (options := read_among(store, senses, sentence)):
        return []
    scores = [weigh(each.evidence, _weights()["blank"]) for each in options]
    return [
        Fit(
            each.member.sense, NEAR + round((100 - NEAR) * math.exp((score - max(scores)) / 4)), each.form, ""
        )
        for each, score in zip(options, scores, strict=True)
    ]


def read_among(store: Store, senses: Sequence[WordSense], sentence: str) -> list[Option]:
    if not (slot := _slot(sentence, senses)):
        return []
    members, guesses = _members(store, senses), clues.guesses_for(slot)
    tags = {}
    for pos in {sense.pos for sense in senses}:
        words = [sense.word for sense in senses if sense.pos == pos]
        possible = next(filter(None, (slot.tags(word, pos) for word in words)), TAGS[pos])
        tags[pos] = clues.likeliest_tag(slot, possible, words, guesses)
    return [
        clues.option(
            slot,
            next(each for each in members[sense.iri] if each.sense == sense.iri),
            tags[sense.pos],
            "",
            guesses,
        )
        for sense in senses
    ]


def pos_fits(senses: Sequence[WordSense], sentence: str) -> dict[str, float]:
    """By part of speech, what the sentence adds to the logarithm of a sense's likelihood."""
    slot = _slot(sentence, senses)
    return clues.parts_of_speech(slot) if slot else dict.fromkeys(TAGS, 0.0)


def weigh(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return weights.get("intercept", 0) + sum(weights.get(name, 0) * value for name, value in evidence.items())


def _weights() -> Mapping[str, Mapping[str, float]]:
    return dict(clues.weights()["with the model" if clues.language_model() else "without the model"])


def _closeness(option: Option, weights: Mapping[str, Mapping[str, float]], wants_a_plain_word: bool) -> int:
    fit = 1 / (1 + math.exp(-weigh(option.evidence, weights["plain word" if wants_a_plain_word else "word"])))
    if option.member.closeness < NEAR:
        return round((NEAR - 1) * math.sqrt(fit))
    return NEAR + round((99 - NEAR) * math.sqrt(fit))


def _slot(sentence: str, senses: Sequence[WordSense], typed: str = "") -> Slot | None:
    """Of several, the one that is written as it was typed, and then the one that suits the senses."""
    if len(sentence) > MAX_CONTEXT_LENGTH:
        raise KbuildError(
            f"A context may have {MAX_CONTEXT_LENGTH:,} characters at most. Give just the sentence."
        )
    sentence = sentence.encode(errors="replace").decode()
    slots = find_slots(sentence, {(sense.word, sense.pos) for sense in senses})

    def merit(slot: Slot) -> tuple[bool, bool]:
        likely = clues.parts_of_speech(slot)
        return slot.form.lower() == typed.lower(), max(likely, key=likely.__getitem__) in {
            each.pos for each in senses
        }

    return max(slots, key=merit) if len(slots) > 1 else next(iter(slots), None)


def _members(store: Store, senses: Sequence[WordSense]) -> dict[str, list[Member]]:
    words = sorted({sense.word for sense in senses})
    members: dict[str, dict[str, Member]] = defaultdict(dict)
    for meant, *row in ask(store, "pick/neighbours", about_words(words, Reach.MEMBERS), word=words):
        members[meant].setdefault(row[0], Member(*row))
    return {sense.iri: list(members[sense.iri].values()) for sense in senses}
