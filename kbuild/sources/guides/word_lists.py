"""Telling a line of near-synonyms from a line of prose."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kbuild.english.inflection import regular_bases
from kbuild.model import Pos
from kbuild.sources.entries import (
    MARK_END,
    MARK_START,
    clean_words,
    defined_words,
    plain,
    pos_named,
    straightened,
)
from kbuild.sources.guides.advice import advice_in, with_terms_marked
from kbuild.sources.guides.wordings import pattern

_MAX_LIST_CHARACTERS = 5000
_POS_NAME = r"(?:nouns?|verbs?|adjectives?|adverbs?|n\.|v\.(?: ?[ti]\.)?|adj\b\.?|adv\b\.?)"
_POS_LABEL = re.compile(
    rf"[(\[] ?({_POS_NAME}|[nva]) ?[)\]]|(?:, | [-–—] |: )({_POS_NAME})$|^({_POS_NAME}):", re.IGNORECASE
)
_NUMBER = re.compile(r"^(?:§ ?)?\d+(?:\.\d+)*[.):]? ")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{#[^{}]*\}|[¶#]")
_JOINERS = r"(?:vs\.?|v\.|versus|or|and|&|not)"
_SEPARATOR = re.compile(rf" ?(?:[,;|·•]|/(?!\d)) ?(?:{_JOINERS} )?| (?:vs\.?|v\.|versus) ", re.IGNORECASE)
_LAST_JOINER = re.compile(r" (?:or|and|&) ", re.IGNORECASE)
_WORD = re.compile(r"[\w'.+-]+(?: [\w'.+-]+){0,4}")
_SENTENCE_SIGN = re.compile(
    r"\b(?:is|are|was|were|it|means|implies|suggests|denotes|but|when|if) \w"
    r"|^(?:these|this|both|see|e\.g|i\.e)\.? \w|\w\w\w\. |^an? .*\b(?:word|term|label)$"
)
_MARKED = re.compile(rf"{MARK_START}([^{MARK_END}]{{1,60}}){MARK_END}")
_LOOK_BACK = 60
_FORM = re.compile(r"\w+")
_MAX_MARKED_WORDS = 4
_OPENING_CHARACTERS = 40
# Authors mark these for stress, or as labels.
_STRESSED = """not never always only very must do don't no note example examples avoid use usage tip warning
see prefer preferred recommended wrong right correct incorrect instead of why reason and or e.g i.e"""


class WordList(NamedTuple):
    words: tuple[str, ...]
    pos: Pos | None = None
    is_clear: bool = True
    """False where only "and" or "or" joins the words, as in many a title."""


def read_word_list(text: str, *, is_certain: bool = False) -> WordList | None:
    """The words of a line such as "2. Cheap, frugal or stingy (adj.)"; None if it is prose.

    A table's cell that ``is_certain`` to be a list is never taken for prose.
    """
    if len(text) > _MAX_LIST_CHARACTERS and not is_certain:
        return None
    if not is_certain and any(
        len(each.rulings) > 1 or each.is_sure or each.is_label for each in advice_in(text)
    ):
        return None
    line = _NUMBER.sub("", plain(text.replace("\n", ", ") if is_certain else text))
    label = _POS_LABEL.search(line)
    line = " ".join(_ASIDE.sub(" ", _POS_LABEL.sub("", line)).split())
    items = _SEPARATOR.split(line)
    is_clear = len(items) > 1
    # In "search, search and replace", the last item is one phrase.
    last = _LAST_JOINER.split(items[-1])
    if set(clean_words(items[:-1])).isdisjoint(clean_words([items[-1], *last])):
        items[-1:] = last
    words = clean_words(
        word.strip("'") if word.startswith("'") and word.endswith("'") else word
        for word in clean_words(items)
    )
    pos = pos_named(label[0]) if label else None
    if len(words) > 1 and all(word.startswith("to ") for word in words):
        words, pos = tuple(word[3:] for word in words), Pos.VERB
    if not words or not (
        is_certain or all(_WORD.fullmatch(word) and not _SENTENCE_SIGN.search(word) for word in words)
    ):
        return None
    return WordList(words, pos, is_clear)


def marked_words(text: str) -> tuple[str, ...]:
    """Those in quotes, italics or bold."""
    return _meant(_MARKED.findall(with_terms_marked(straightened(text))))


def discussed_words(text: str) -> tuple[str, ...]:
    """The words that a text defines, describes or compares. A mark alone may show an example or a root."""
    marked = with_terms_marked(straightened(text))
    words = [
        found[1]
        for found in _MARKED.finditer(marked)
        if pattern("<discussed>").match(marked, found.end())
        or pattern("<compared>").search(marked[max(found.start() - _LOOK_BACK, 0) : found.start()])
    ]
    return without_inflections(_meant([*words, *defined_words(plain(text))]))


def speak_of_each_other(notes: Sequence[tuple[Sequence[str], str]]) -> bool:
    """Whether each note treats one word, and most give no advice and name no word from outside."""
    if len(notes) < 2 or any(len(own) != 1 for own, _ in notes):
        return False
    words = {own[0] for own, _ in notes}
    outside = sum(bool(advice_in(text) or set(discussed_words(text)) - words) for _, text in notes)
    return 2 * outside < len(notes)


def _meant(phrases: Iterable[str]) -> tuple[str, ...]:
    words = (word for word in clean_words(phrases) if _WORD.fullmatch(word) and not _is_stress(word))
    return tuple(word for word in words if len(word.split()) <= _MAX_MARKED_WORDS)


def _is_stress(phrase: str) -> bool:
    return set(phrase.split()) <= set(_STRESSED.split())


def without_inflections(words: Iterable[str]) -> tuple[str, ...]:
    distinct = dict.fromkeys(words)
    return tuple(
        word
        for word in distinct
        if not any(base in distinct for pos in "nv" for base in regular_bases(word, pos))
    )


def opens_with(words: Iterable[str], text: str) -> bool:
    return bool(mentioned(words, text[:_OPENING_CHARACTERS]))


def mentioned(words: Iterable[str], text: str) -> list[str]:
    """The words that occur in a text, inflected or not."""
    forms = _FORM.findall(plain(text).lower())
    found = {*forms, *(base for form in set(forms) for pos in "nv" for base in regular_bases(form, pos))}
    return [word for word in words if found.issuperset(_FORM.findall(word) or [word])]
