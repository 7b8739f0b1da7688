"""What a guide's prose says, put together with its advice on which words to avoid and to prefer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kbuild.model import ALL_WORDS, Distinction, Entry
from kbuild.model import DistinctionClass as Kind
from kbuild.sources.catalog import RESERVED_IDS
from kbuild.sources.guides.wordings import pattern


def discouraged_words(entry: Entry) -> tuple[str, ...]:
    """The words that a reason such as "Offensive." is about. Empty if the entry bans none outright."""
    banned = (each for each in entry.given if each.kind is Kind.DISCOURAGED and not each.condition)
    return tuple(dict.fromkeys(each.word for each in banned))


def with_advice(entry: Entry, found: Sequence[Distinction]) -> list[Distinction]:
    """The prose is the more exact, so what is given only speaks where the prose says nothing of that kind."""
    if entry.source not in RESERVED_IDS:
        found = [row for each in found if not _is_misread_order(each) for row in _beside_advice(each, entry)]
    said = {_subject(each) for each in found}
    return [*(each for each in entry.given if _subject(each) not in said), *found]


def _is_misread_order(row: Distinction) -> bool:
    """ "Be specific" calls no word specific. Only a tone counts in an order: "Avoid X, which is rude"."""
    is_tone = row.kind.is_attitude or row.kind is Kind.FORMALITY
    if is_tone and re.search(
        r"\b(?:is|are|it's|sounds?|as|which|too)\b(?! (?:ok|okay)\b)", row.sentence, re.IGNORECASE
    ):
        return False
    return not _is_defined(row) and pattern("<order>").search(row.sentence) is not None


def _is_defined(row: Distinction) -> bool:
    subjects = re.finditer(rf"^|: |\b(?:{re.escape(row.word)}|it|which)", row.sentence.lower())
    return row.kind.is_denotational and any(
        pattern("<defining>").match(row.sentence, each.end()) for each in subjects
    )


def _beside_advice(row: Distinction, entry: Entry) -> Iterator[Distinction]:
    """A guide's notes are looser than a dictionary's, so only what they say outright is kept."""
    advice = [each for each in entry.given if each.kind.is_advice]
    banned = discouraged_words(entry)
    if advice and row.kind.is_denotational and not _is_defined(row):
        return
    if row.kind is Kind.NEUTRAL and row.word in banned:
        return
    is_named = row.word in (ALL_WORDS, *banned) or row.word in row.sentence.lower()
    is_preferred = any(each.kind is Kind.PREFERRED and each.word == row.word for each in advice)
    if row.kind is Kind.PEJORATIVE and banned and (is_preferred or not is_named):
        # In "Prefer Y. The word is rude.", the rude word is not the one last named.
        yield from (replace(row, word=word) for word in banned if not is_named)
    elif row.kind is Kind.PEJORATIVE and row.word not in banned:
        # The reason for a limit on one use holds for that use alone.
        limits = {each.word: each.condition for each in advice if each.kind is Kind.DISCOURAGED}
        if row.word in limits or not (limits and is_preferred):
            yield replace(row, condition=limits.get(row.word, row.condition))
    else:
        yield row


def _subject(row: Distinction) -> tuple[str, str]:
    return row.word, "attitude" if row.kind.is_attitude else row.kind
