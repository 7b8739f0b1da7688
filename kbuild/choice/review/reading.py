"""Which word or phrase stands at each place in a sentence, and how likely each of its senses is there.

No model is loaded. The evidence is how common each sense is, the neighbours' parts of speech, and the
words that the sentence shares with the sense's definition and cluster.
"""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kbuild.choice.review.glossary import Glossary, Sense, key
from kbuild.english.inflection import regular_bases
from kbuild.english.spelling import without_accents
from kbuild.english.tagging import usual_tag
from kbuild.model import Precedence

_POS_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_USUAL_POS = 1.0
_CUE_BESIDE, _CUE_IN_SENTENCE = 2.5, 0.7
_BESIDE = 2
_STEM_LETTERS = 6
_USERS_LIKELIHOOD = 1500
_SMOOTHING = 5
_WORDS_KEPT = 100_000


class Span(NamedTuple):
    """A word or phrase, from its first token up to the one after its last."""

    start: int
    end: int
    senses: tuple[Sense, ...]


class Reader:
    def __init__(self, glossary: Glossary) -> None:
        self._entry = lru_cache(_WORDS_KEPT)(glossary.entry)
        self._senses = lru_cache(_WORDS_KEPT)(self._senses_of)
        self._openings = lru_cache(_WORDS_KEPT)(self._openings_of)

    def spans(self, words: list[str]) -> Iterator[Span]:
        """The longest phrase wins, so "killer whale" holds no killer. ``words`` are in lower case."""
        start = 0
        while start < len(words):
            end = start + 1
            for end in range(min(start + self._openings(words[start])[1], len(words)), start, -1):
                if senses := self._senses(*words[start:end]):
                    yield Span(start, end, senses)
                    break
            start = end

    def _openings_of(self, word: str) -> tuple[list[str], int]:
        """What a phrase that opens with this word may be listed under, and how long it may be."""
        first, space, rest = key(word).partition(" ")
        entry = self._entry(first)
        bases = [first, *(entry.bases if entry else ()), *regular_bases(first, "v")]
        entries = {base + space + rest: found for base in bases if (found := self._entry(base))}
        return list(entries), max((each.longest for each in entries.values()), default=1)

    def _senses_of(self, *words: str) -> tuple[Sense, ...]:
        form = key(" ".join(words)).replace(" 's", "'s")
        form = form if form.isascii() or self._entry(form) else without_accents(form)
        entry = self._entry(form)
        guesses = [(form, "nvar"), *((base, "nvar") for base in (entry.bases if entry else ()))]
        guesses += [(base, pos) for pos in "nva" for base in regular_bases(form, pos)]
        if " " in form:  # A phrasal verb inflects its first word.
            first, _, rest = form.partition(" ")
            guesses += [(f"{base} {rest}", "v") for base in self._openings(first)[0]]
        # "Hoping" is hope, not hop: in each part of speech only the nearest guess counts.
        by_pos: dict[str, list[Sense]] = {}
        for base, parts_of_speech in guesses:
            found = self._entry(base)
            nearer = set(by_pos)
            for sense in found.senses if found else ():
                if sense.pos in parts_of_speech and sense.pos not in nearer and _may_be_meant(sense):
                    by_pos.setdefault(sense.pos, []).append(sense)
        senses = [sense for each in by_pos.values() for sense in each]
        # An old book's list spans several senses, so it speaks only where nothing else does.
        return tuple([each for each in senses if each.precedence != Precedence.BOOK] or senses)


def _may_be_meant(sense: Sense) -> bool:
    return bool(sense.likelihood or sense.precedence)


def chances(span: Span, words: list[str]) -> list[float]:
    """How likely each of the span's senses is. They add up to 1."""
    if len(span.senses) == 1:
        return [1.0]
    before, after = words[span.start - 1] if span.start else ".", "".join(words[span.end : span.end + 1])
    fits = Counter(_hints("before", before))
    fits.update(_hints("after", after or "."))
    fits[_POS_OF_TAG.get(usual_tag(" ".join(words[span.start : span.end]))[:2], "")] += _USUAL_POS
    near: dict[str, float] = {}
    for place, word in enumerate(words):
        if not span.start <= place < span.end and (stem := _stem(word)):
            is_beside = span.start - _BESIDE <= place < span.end + _BESIDE
            near[stem] = max(near.get(stem, 0), _CUE_BESIDE if is_beside else _CUE_IN_SENTENCE)
    weights = [
        (_likelihood(sense) + _SMOOTHING)
        * math.exp(fits[sense.pos] + sum(near[stem] for stem in _stems(sense.cues) & near.keys()))
        for sense in span.senses
    ]
    return [weight / sum(weights) for weight in weights]


def _likelihood(sense: Sense) -> int:
    """A user's guide outweighs the release where it says something of the word."""
    if sense.precedence != Precedence.USER:
        return sense.likelihood
    return _USERS_LIKELIHOOD if sense.is_stated else 0


@lru_cache(_WORDS_KEPT)
def _stems(cues: str) -> set[str]:
    return set(map(_stem, cues.split()))


@lru_cache(_WORDS_KEPT)
def _stem(word: str) -> str:
    """Empty for a word that says little of the topic."""
    if len(word) < 3 or usual_tag(word)[:2] not in ("NN", "VB", "JJ", "") or word in _grammar()["before"]:
        return ""
    return re.sub(r"(?<=...)(?:ing|ed|es|s|e)$", "", word)[:_STEM_LETTERS]


def _hints(side: str, neighbour: str) -> dict[str, float]:
    table = _grammar()[side]
    tag = (usual_tag(neighbour) or "NNP") if neighbour[0].isalnum() else "."
    return table.get(neighbour, table.get(tag, {}))


@cache
def _grammar() -> dict[str, dict[str, dict[str, float]]]:
    sides = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))
    return {
        side: {name: hints for names, hints in rows.items() for name in names.split()}
        for side, rows in sides.items()
    }
