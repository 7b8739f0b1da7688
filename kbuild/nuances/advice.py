"""What a guide's prose says, put together with its advice on which words to avoid and to prefer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kbuild.model import Distinction, DistinctionClass, Entry


def preferred_words(entry: Entry) -> tuple[str, ...]:
    return tuple(each.word for each in entry.given if each.kind is DistinctionClass.NEUTRAL)


def discouraged_words(entry: Entry) -> tuple[str, ...]:
    """The words that a reason such as "Offensive." is about. None if the entry gives no advice."""
    if not entry.given:
        return ()
    preferred = preferred_words(entry)
    blamed = tuple(each.word for each in entry.given if each.kind is DistinctionClass.PEJORATIVE)
    return blamed or tuple(word for word in entry.words[:1] if word not in preferred)


def with_advice(entry: Entry, found: Sequence[Distinction]) -> list[Distinction]:
    """The prose is the more exact, so the advice only speaks where the prose says nothing of that kind."""
    stated = [row for each in found for row in _of_the_word_meant(entry, each)]
    said = {_subject(each) for each in stated}
    return [*(each for each in entry.given if _subject(each) not in said), *stated]


def _of_the_word_meant(entry: Entry, row: Distinction) -> Iterator[Distinction]:
    """In "Prefer Y. The word is rude.", the rude word is not the one last named."""
    discouraged = discouraged_words(entry)
    is_misread = (
        row.kind is DistinctionClass.PEJORATIVE
        and row.word not in discouraged
        and row.word not in row.sentence.lower()
    )
    yield from (replace(row, word=word) for word in discouraged) if discouraged and is_misread else [row]


def _subject(row: Distinction) -> tuple[str, str]:
    return row.word, "attitude" if row.kind.is_attitude else row.kind
