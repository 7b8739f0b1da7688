"""One readable sentence on a word, made from its facts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kbuild.store.queries import ask
from kbuild.store.results import About, Store

_VERBS = {"denotation": "denotes", "implication": "implies", "suggestion": "suggests"}
_USAGES = {
    "group": "is a plain, current term",
    "dated": "is dated or hurtful",
    "disputed": "is disputed",
}
_MOST_CONCEPTS = 3
_LOADED = 30
# For each dimension, the words for the scores up to each limit.
_SCALES = {
    "attitude": (
        (-80, "abusive"),
        (-55, "strongly disapproving"),
        (-30, "disapproving"),
        (-11, "slightly negative"),
        (10, "neutral"),
        (29, "slightly positive"),
        (54, "approving"),
        (100, "strongly approving"),
    ),
    "formality": ((-70, "slang"), (-30, "informal"), (39, "everyday"), (79, "formal"), (100, "very formal")),
    "force": ((-30, "weak"), (14, "moderate"), (54, "strong"), (100, "very strong")),
    "concreteness": ((-30, "abstract"), (29, "partly concrete"), (100, "concrete")),
    "floridity": ((14, "plain"), (49, "colorful"), (100, "ornate")),
    "familiarity": ((-40, "rare"), (-1, "uncommon"), (39, "familiar"), (100, "very familiar")),
}
_STANCES = {
    "abusive": "is abusive",
    "strongly disapproving": "strongly disapproves",
    "disapproving": "usually disapproves",
    "approving": "usually approves",
    "strongly approving": "strongly approves",
}


class _Fact(NamedTuple):
    attitude: int | None
    formality: int | None
    offensive: int | None
    usage: str | None
    remark: str | None
    kind: str
    frequency: str | None
    concept: str
    condition: str | None
    basis: str | None


def in_words(dimension: str, score: int) -> str:
    """What a score means, such as "informal"."""
    return next(words for limit, words in _SCALES[dimension] if score <= limit)


def notes(store: Store, words: Mapping[str, str], about: About) -> dict[str, str]:
    """By sense. ``words`` gives each sense's IRI its word."""
    facts = defaultdict(list)
    for sense, *fact in ask(store, "pick/notes", about, among=list(words)) if words else ():
        facts[sense].append(_Fact(*fact))
    return {sense: _sentence(word, facts[sense]) for sense, word in words.items()}


def _sentence(word: str, facts: Sequence[_Fact]) -> str:
    clauses = [*_meaning(facts), *_tone(facts[0]), *_advice(facts)]
    is_general = any(fact.kind == "generality" for fact in facts)
    # A word is the general one only among the words of its note, which a loaded or a narrower word is not.
    if (
        is_general
        and abs(facts[0].attitude or 0) < _LOADED
        and not any(fact.frequency == "usually" for fact in facts)
    ):
        clauses.insert(0, "is a general word")
    if not clauses and facts[0].attitude is None:
        return ""
    *first, last = clauses or ["is a plain word"]
    said = f"{', '.join(first)}, and {last}" if first else last
    return f"{word[0].upper()}{word[1:]} {said}. {facts[0].remark or ''}".rstrip()


def _meaning(facts: Sequence[_Fact]) -> Iterator[str]:
    # The lexicon's concepts were chosen to tell the word from its mates, so they come first.
    ideas = [fact for fact in facts if fact.kind in _VERBS and fact.concept]
    ideas = sorted(ideas, key=lambda fact: fact.basis != "inferred")[:_MOST_CONCEPTS]
    by_verb: dict[str, dict[str, None]] = defaultdict(dict)
    for fact in sorted(ideas, key=lambda fact: (fact.frequency not in ("always", "usually"), fact.kind)):
        how_often = "" if fact.frequency == "usually" else f"{fact.frequency} "
        by_verb[how_often + _VERBS[fact.kind]][fact.concept] = None
    for verb, concepts in by_verb.items():
        yield f"{verb} {' and '.join(concepts)}"


def _tone(fact: _Fact) -> Iterator[str]:
    if fact.offensive:
        yield "is offensive"
    elif fact.usage:
        yield _USAGES[fact.usage]
    else:
        if (register := in_words("formality", fact.formality or 0)) != "everyday":
            yield f"is {register}"
        if stance := _STANCES.get(in_words("attitude", fact.attitude or 0)):
            yield stance


def _advice(facts: Sequence[_Fact]) -> list[str]:
    advice = (fact for fact in facts if fact.kind in ("discouraged", "preferred"))
    return list(dict.fromkeys(f"is {fact.kind} {fact.condition or ''}".rstrip() for fact in advice))
