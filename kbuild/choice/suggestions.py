"""Known words that a misspelt one may stand for."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from string import ascii_lowercase

from kbuild.choice.identifiers import WORD_MODULES
from kbuild.store.queries import ask
from kbuild.store.results import About, Reach, Store

_MAX_SUGGESTIONS = 5
_MAX_LETTERS = 20
# Stores limit the length of a list of values.
_MAX_GUESSES = 2000
_VOWELS = "aeiouy"


def suggestions(store: Store, form: str) -> tuple[str, ...]:
    """Words one slip away, or two of the slips that people make most. The closest come first."""
    if not 0 < len(form) <= _MAX_LETTERS:
        return ()
    twice = (guess for once in _misspellings(form) for guess in _misspellings(once))
    guesses = list(dict.fromkeys([*_typing_slips(form), *twice]))[:_MAX_GUESSES]
    known = [
        word
        for (word,) in ask(
            store, "pick/known-words", About(WORD_MODULES, guesses, Reach.SENSES), word=guesses
        )
    ]
    known.sort(key=lambda word: -SequenceMatcher(None, form, word).ratio())
    return tuple(known[:_MAX_SUGGESTIONS])


def _typing_slips(form: str) -> Iterator[str]:
    """With one letter dropped, moved, added or changed."""
    for place in range(len(form) + 1):
        before, after = form[:place], form[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]


def _misspellings(form: str) -> Iterator[str]:
    """With one letter doubled or no longer doubled, or with another vowel."""
    for place, letter in enumerate(form):
        before, after = form[:place], form[place + 1 :]
        if letter in _VOWELS:
            yield from (before + vowel + after for vowel in _VOWELS)
        else:
            yield before + after if after.startswith(letter) else before + letter * 2 + after
