"""What speaks for each sense of a word in a sentence, and for each word that could stand there."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from kbuild.choice.collocations import collocations_of
from kbuild.choice.context.slot import Slot, find_slot, parts_of_speech
from kbuild.choice.context.weights import Evidence, language_model
from kbuild.choice.lookup import WordSense, about_words
from kbuild.choice.senses import plausibility
from kbuild.english.forms import TAGS, inflect
from kbuild.english.replacements import replacements
from kbuild.english.tagging import usual_tag
from kbuild.model import Precedence
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

if TYPE_CHECKING:
    from kbuild.choice.context.guesses import Guesses

NEAR = 35
"""A word that is less close changes the meaning: see ``pick/rank.rq``."""

_TELLS_THE_SENSE = ("hinted", "shown", "anywhere", "alike", "preferred")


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
    """A sense that the word in the sentence may have."""

    meant: WordSense
    form: str
    evidence: Evidence
    options: list[Option]
    """The other members of its cluster."""


def read(store: Store, senses: Sequence[WordSense], sentence: str, typed: str) -> list[Reading]:
    """For one word. If the sentence lacks it, it is read as an aside at the end."""
    slot = find_slot(sentence, senses, typed) or Slot(f"{sentence} ( ", senses[0].spelling, ")")
    senses = [sense for sense in senses if slot.tags(sense.word, sense.pos)] or senses
    members, guesses, likely_pos = _members(store, senses), _guesses(slot), parts_of_speech(slot)
    # The model knows more than the collocations do, and looking up so many takes as long.
    words = {(each.spelling.lower(), sense.pos) for sense in senses for each in members[sense.iri].values()}
    company = _company(store, slot, [] if guesses else sorted(words))
    readings = []
    for meant in senses:
        tag = _tag(slot, [meant], guesses)
        form = slot.form or slot.written(meant.spelling, tag)
        own, edits = members[meant.iri].pop(meant.iri), replacements().get((meant.word, meant.pos), {})
        options = [_option(slot, each, tag, form, guesses) for each in members[meant.iri].values()]
        for place, (member, _, evidence) in enumerate(options):
            evidence |= company[member.spelling.lower(), meant.pos]
            evidence["late"] = math.log1p(place)
            evidence["rarer"] = max(0, own.familiarity - member.familiarity) / 100
            evidence["edits"] = math.log1p(edits.get(member.spelling, 0))
        evidence = {
            "plausible": plausibility(meant),
            "in the lexicon": meant.precedence >= Precedence.LEXICON,
            "part of speech": likely_pos[meant.pos],
            "alone": not options,
        }
        readings.append(Reading(meant, form, evidence | _of_the_members(options), options))
    return readings


def read_among(store: Store, senses: Sequence[WordSense], sentence: str) -> list[Option]:
    """For words that are named together. The model does not see the one that stands in the sentence."""
    if not (slot := find_slot(sentence, senses)):
        return []
    members, guesses = _members(store, senses), _guesses(slot)
    company = _company(store, slot, [(sense.word, sense.pos) for sense in senses])
    tags = {pos: _tag(slot, [each for each in senses if each.pos == pos], guesses) for pos in TAGS}
    options = [_option(slot, members[each.iri][each.iri], tags[each.pos], "", guesses) for each in senses]
    for sense, option in zip(senses, options, strict=True):
        option.evidence.update(company[sense.word, sense.pos])
    return options


def _members(store: Store, senses: Sequence[WordSense]) -> dict[str, dict[str, Member]]:
    words = sorted({sense.word for sense in senses})
    members = {
        each.iri: {each.iri: Member(each.iri, each.spelling, 100, each.source, 0, 0)} for each in senses
    }
    for meant, *row in ask(store, "pick/neighbours", about_words(words, Reach.MEMBERS), word=words):
        if meant in members:
            members[meant][row[0]] = Member(*row)
    return members


def _guesses(slot: Slot) -> "Guesses | None":
    if not (model := language_model()):
        return None
    from kbuild.choice.context.guesses import Guesses

    return Guesses(model, slot)


def _tag(slot: Slot, senses: Sequence[WordSense], guesses: "Guesses | None") -> str:
    """A word in the slot shows its form. In a blank, the model tries each."""
    tags = next(filter(None, (slot.tags(each.word, each.pos) for each in senses)), [""])
    if slot.form or not guesses:
        return tags[0]
    return max(
        tags, key=lambda tag: guesses.likelihood([slot.written(each.spelling, tag) for each in senses])
    )


def _option(slot: Slot, member: Member, tag: str, replaced: str, guesses: "Guesses | None") -> Option:
    form, word = slot.written(member.spelling, tag), member.spelling.lower()
    evidence: Evidence = {
        "close": member.closeness / 100,
        "looser": member.closeness < NEAR,
        "familiar": member.familiarity / 100,
        "usual sense": math.sqrt(member.likelihood / 1000),
        "phrase": " " in word,
        "unheard-of form": bool(usual_tag(word)) and not usual_tag(inflect(word, tag).split()[-1]),
        "usual part of speech": usual_tag(inflect(word, tag))[:2] == tag[:2],
        "in the sentence": form.lower() in (*slot.words_before, *slot.words_after),
        "other article": slot.words_before[:1] == ["a" if word[0] in "aeiou" else "an"],
    }
    return Option(member, form, evidence | (guesses.evidence(form, replaced) if guesses else {}))


def _company(store: Store, slot: Slot, words: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Evidence]:
    """How strongly each word prefers, or shuns, the words beside the slot."""
    found: dict[tuple[str, str], Evidence] = defaultdict(dict)
    for word, collocations in collocations_of(store, words).items():
        for each in collocations:
            beside = slot.bases_after if each.construction.startswith("~") else slot.bases_before
            if distance := beside.get(each.collocate):
                strength = math.log1p(each.strength) / 5 / distance
                found[word][each.verdict.value] = max(strength, found[word].get(each.verdict.value, 0))
    return found


def _of_the_members(options: Sequence[Option]) -> Evidence:
    """A sense is likely where its near-synonyms are. The closest say most, and those in pieces nothing."""
    if not (whole := [each for each in options if not each.evidence.get("pieces")]):
        return {}
    found = {"guessed": 1.0}
    for name in _TELLS_THE_SENSE:
        values = [each.evidence.get(name, 0) for each in whole]
        found[f"mean {name}"] = fmean(values, [1 + each.member.closeness**2 for each in whole])
        found[f"best {name}"] = max(values)
    return found
