"""The words that a definition defines its word by."""

import re
from collections.abc import Container
from functools import cache
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from kbuild.english.inflection import regular_bases
from kbuild.model import Pos
from kbuild.vocabulary.cues import CUES
from kbuild.vocabulary.dictionaries import Entry

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\b(?:as|e\.g\.), [^;]*")
_TYPICAL_CASE = re.compile(r"^(?:an? \w+|someone) \((especially an? [^()]*)\)")
_ANOTHER_NAME = re.compile(r"\b(?:an? )?(?:[a-z]+ ){1,2}(?:terms?|names?|words?) for ")
_CLAUSE_END = re.compile(r"[;.:]")
_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")


class DefiningWords(NamedTuple):
    """Words of the defined word's own part of speech. The first three lists nest."""

    equivalents: list[str]
    """Those that make up a clause by themselves: "to *leave*; to *quit*"."""
    kinds: list[str]
    """Those that the rest of a clause narrows: "a clumsy *mistake*"."""
    mentions: list[str]
    overdone: list[str]
    """Those that the defined word is too much of: "excessively *frugal*"."""


def defining_words(gloss: str, pos: Pos, entries: Container[Entry]) -> DefiningWords:
    equivalents: list[str] = []
    kinds: list[str] = []
    mentions: list[str] = []
    overdone: list[str] = []
    gloss = _ANOTHER_NAME.sub("", gloss.lower())
    if pos is Pos.NOUN and (typical := _TYPICAL_CASE.match(gloss)):
        # In "a person (especially a lawyer) who ...", the aside names the kind.
        equivalents += _affirmed_words(typical[1])[:1]
    for clause in _CLAUSE_END.split(_ASIDE.sub("", gloss)):
        parts = [_affirmed_words(part) for part in clause.split(",")]
        for part in takewhile(lambda words: len(words) <= 3, parts):
            choices = " ".join(part).replace(" or to ", " or ").replace(" and ", " or ").split(" or ")
            if all((choice, pos) in entries for choice in choices):
                equivalents += choices
        kinds += _kinds(parts[0], pos)
        mentions += [base for part in parts for word in part for base in _forms(word, pos)]
        overdone += [word for part in parts for before, word in pairwise(part) if before in CUES.excesses]
    kinds = equivalents + kinds + overdone
    return DefiningWords(
        *(
            [word for word in dict.fromkeys(words) if (word, pos) in entries]
            for words in (equivalents, kinds, kinds + mentions, overdone)
        )
    )


def _affirmed_words(text: str) -> list[str]:
    words = dropwhile(CUES.openers.__contains__, _WORD.findall(text))
    return list(takewhile(lambda word: word not in CUES.negations, words))


def _kinds(words: list[str], pos: Pos) -> list[str]:
    """The head of a clause, with the word that "or" joins to it."""
    if pos is Pos.VERB:
        return [*words[:1], " ".join(words[:2]), *(words[2:3] if words[1:2] == ["or"] else ())]
    if pos is Pos.ADVERB:
        return words[-1:]
    phrase = list(takewhile(lambda word: word not in CUES.phrase_ends, words))
    return [*phrase[-1:], *(phrase[-3:-2] if phrase[-2:-1] == ["or"] else ())]


@cache
def _forms(word: str, pos: Pos) -> tuple[str, ...]:
    # An adverb is mostly defined by its adjective: "in a hasty manner".
    adverbs = [f"{word}ly", f"{word[:-1]}ily", f"{word[:-1]}y", f"{word}ally"] if pos is Pos.ADVERB else []
    return (word, *regular_bases(word, pos), *adverbs)
