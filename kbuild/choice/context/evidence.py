"""What speaks for each sense of a word in a slot, and for each word that could replace it."""

import json
import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kbuild.choice.context.slot import Slot, surroundings
from kbuild.choice.lookup import WordSense
from kbuild.choice.senses import plausibility
from kbuild.english.forms import TAGS, inflect
from kbuild.english.replacements import replacements
from kbuild.english.tagging import usual_tag
from kbuild.errors import KbuildError
from kbuild.model import Precedence

if TYPE_CHECKING:
    from kbuild.choice.context.guesses import Guesses
    from kbuild.english.roberta import Roberta

WEIGHTS = Path(__file__).with_name("weights.json")
NEAR = 35
"""A word that is less close changes the meaning: see ``pick/rank.rq``."""

Evidence = dict[str, float]

log = logging.getLogger(__name__)


class Member(NamedTuple):
    """A row of ``pick/neighbours.rq``."""

    sense: str
    spelling: str
    closeness: int
    source: str
    likelihood: int
    familiarity: int


class Option(NamedTuple):
    member: Member
    form: str
    evidence: Evidence


class Reading(NamedTuple):
    """A sense that the word in the slot may have."""

    meant: WordSense
    evidence: Evidence
    options: list[Option]
    """The other members of its cluster."""
    form: str


@cache
def weights() -> dict[str, Any]:
    """As ``benchmarks/context_fit.py`` wrote them."""
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


@cache
def language_model() -> "Roberta | None":
    from kbuild.english.roberta import load_roberta

    try:
        return load_roberta()
    except (KbuildError, OSError) as error:
        log.warning("The sentence is read without its language model, and so less well. %s", error)
        return None


def guesses_for(slot: Slot) -> "Guesses | None":
    if not (model := language_model()):
        return None
    from kbuild.choice.context.guesses import Guesses

    return Guesses(model, slot)


def parts_of_speech(slot: Slot) -> dict[str, float]:
    """The logarithm of each one's probability."""
    rows = [weights()["part of speech"].get(fact, [0] * len(TAGS)) for fact in surroundings(slot)]
    return dict(zip(TAGS, log_shares(map(sum, zip(*rows, strict=True))), strict=True))


def log_shares(scores: Iterable[float]) -> list[float]:
    scores = list(scores)
    best = max(scores)
    total = best + math.log(sum(math.exp(score - best) for score in scores))
    return [score - total for score in scores]


def likeliest_tag(slot: Slot, tags: Sequence[str], words: Sequence[str], guesses: "Guesses | None") -> str:
    """A word in the slot shows its form. In a blank, the model tries each."""
    if slot.form or not guesses:
        return tags[0]
    return max(tags, key=lambda tag: guesses.likelihood([slot.written(word, tag) for word in words]))


def readings(
    slot: Slot, clusters: Mapping[WordSense, Sequence[Member]], guesses: "Guesses | None"
) -> list[Reading]:
    likely_pos = parts_of_speech(slot)
    found = []
    tags = {
        (word, pos): likeliest_tag(slot, slot.tags(word, pos) or TAGS[pos], [word], guesses)
        for word, pos in {(meant.word, meant.pos) for meant in clusters}
    }
    for meant, members in clusters.items():
        tag = tags[meant.word, meant.pos]
        form = slot.form or slot.written(meant.spelling, tag)
        others = [member for member in members if member.sense != meant.iri]
        options = [option(slot, member, tag, form, guesses) for member in others]
        _compare_with_the_word(
            options, meant, next((each for each in members if each.sense == meant.iri), None)
        )
        evidence = {
            "plausible": plausibility(meant),
            "in the lexicon": float(meant.precedence >= Precedence.LEXICON),
            "part of speech": likely_pos[meant.pos],
            "alone": float(not options),
        }
        found.append(Reading(meant, evidence | _of_the_members(options), options, form))
    return found


def option(slot: Slot, member: Member, tag: str, replaced: str, guesses: "Guesses | None") -> Option:
    form, word = slot.written(member.spelling, tag), member.spelling.lower()
    article = next(iter(slot.words_before), "")
    evidence = {
        "close": member.closeness / 100,
        "looser": float(member.closeness < NEAR),
        "familiar": member.familiarity / 100,
        "usual sense": (member.likelihood / 1000) ** 0.5,
        "phrase": float(" " in word),
        "unheard-of form": float(bool(usual_tag(word)) and not usual_tag(inflect(word, tag).split()[-1])),
        "usual part of speech": float(usual_tag(inflect(word, tag))[:2] == tag[:2]),
        "in the sentence": float(form.lower() in (*slot.words_before, *slot.words_after)),
        "other article": float(article == ("a" if word[0] in "aeiou" else "an")),
        "doubled word": float(" " in word and slot.words_after[:1] == word.split()[-1:]),
    }
    return Option(member, form, evidence | (guesses.evidence(form, replaced) if guesses else {}))


def _compare_with_the_word(options: Sequence[Option], meant: WordSense, own: Member | None) -> None:
    edits = replacements().get((meant.word, meant.pos), {})
    for place, (member, _, evidence) in enumerate(options):
        evidence["late"] = math.log1p(place)
        evidence["rarer"] = max(0, (own.familiarity if own else 0) - member.familiarity) / 100
        evidence["edits"] = math.log1p(edits.get(member.spelling, 0))


def _of_the_members(options: Sequence[Option]) -> Evidence:
    """A sense is likely where its near-synonyms are, and the closest say most."""
    whole = [each for each in options if each.evidence.get("pieces") == 0]
    if not whole:
        return {}
    shares = [(each.member.closeness / 100) ** 2 for each in whole]
    found = {"guessed": 1.0}
    for name in ("hidden", "hinted", "shown", "anywhere", "alike"):
        values = [each.evidence[name] for each in whole]
        found[f"mean {name}"] = sum(map(float.__mul__, shares, values)) / sum(shares)
        found[f"best {name}"] = max(values)
    return found
