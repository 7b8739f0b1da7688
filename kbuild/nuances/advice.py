"""What a guide's prose says, put together with its advice on which words to avoid and to prefer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kbuild.model import Distinction, DistinctionClass, Entry, Strength


def discouraged_words(entry: Entry) -> tuple[str, ...]:
    """The words that a reason such as "Offensive." is about. Empty if the entry gives no advice."""
    if not entry.given:
        return ()
    # Advice rates the words that it prefers as medium, and those that it warns of as low or high.
    preferred = {each.word for each in entry.given if each.strength is Strength.MEDIUM}
    others = tuple(word for word in entry.words if word not in preferred)
    warned_of = tuple(each.word for each in entry.given if each.word not in preferred)
    return warned_of or (others if len(others) == 1 else ())


def with_advice(entry: Entry, found: Sequence[Distinction]) -> list[Distinction]:
    """The prose is the more exact, so the advice only speaks where the prose says nothing of that kind."""
    discouraged = discouraged_words(entry)
    stated = [row for each in found for row in _of_the_word_meant(each, discouraged)]
    said = {_subject(each) for each in stated}
    return [*(each for each in entry.given if _subject(each) not in said), *stated]


def _of_the_word_meant(row: Distinction, discouraged: tuple[str, ...]) -> Iterator[Distinction]:
    """In "Prefer Y. The word is rude.", the rude word is not the one last named."""
    is_misread = (
        row.kind is DistinctionClass.PEJORATIVE
        and row.word not in discouraged
        and row.word not in row.sentence.lower()
    )
    yield from (replace(row, word=word) for word in discouraged) if discouraged and is_misread else [row]


def _subject(row: Distinction) -> tuple[str, str]:
    return row.word, "attitude" if row.kind.is_attitude else row.kind
