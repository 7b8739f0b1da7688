"""From a dictionary's phrase to a concept's label: the head and the modifiers that matter."""

import math
import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from kbuild.model import Pos, Strength
from kbuild.nuances.phrase_words import POS_OF_TAG, PhraseReader, Word
from kbuild.nuances.tokens import Tag
from kbuild.wordnet.database import WordNet

MAX_LABEL_WORDS = 4

_LINK = f"[{Tag.PREPOSITION}{Tag.CONJUNCTION}]"
_MODIFIER = f"[{Tag.ADJECTIVE}{Tag.COMPARATIVE}{Tag.VERB_ED}{Tag.VERB_ING}]"
_MODIFIERS = f"{_MODIFIER}(?:[{Tag.CONJUNCTION}{Tag.PUNCTUATION}]{{0,2}}{_MODIFIER}){{0,4}}"
# Over a string of tags: a noun with its modifiers, or any other word with its adverb, after their links.
_CHUNK = re.compile(
    f"{_LINK}{{0,3}}(?P<body>{Tag.ADVERB}?(?:(?:{_MODIFIERS})?{Tag.NOUN}{{1,3}}|[{''.join(POS_OF_TAG)}]))"
)
_CHUNKS_TRIED = 4
# The main idea mostly comes first, so a later label must say this many times more to be taken.
_LATER_PENALTY = 1.8


class Label(NamedTuple):
    words: tuple[Word, ...]
    head: Word | None
    """The word that carries the idea."""
    degree: Strength | None = None

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def is_denied(self) -> bool:
        return bool(self.words) and self.words[0].denies


class Labeller:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._reader = PhraseReader(wordnet)
        self._bases = cache(self._find_bases)
        self._rarity = cache(self._find_rarity)

    def label(self, phrase: str, near_synonyms: Collection[str] = ()) -> Label:
        """A cluster's own words tell nothing apart, so the label starts at a word that does."""
        words = self._reader.words(phrase)
        light = self._reader.light
        # Where the phrase holds nothing better, its own words and then the light ones may serve.
        for dull in (light.union(near_synonyms), light, frozenset()):
            if labels := list(self._candidates(words, dull)):
                worth = [self._worth(label, dull) / _LATER_PENALTY**at for at, label in enumerate(labels)]
                return labels[worth.index(max(worth)) if dull else 0]
        first_words = re.findall(r"[\w'-]+", phrase.lower())[:MAX_LABEL_WORDS]
        return Label(tuple(Word(text, Tag.OTHER) for text in first_words), None)

    def _candidates(self, words: list[Word], dull: frozenset[str]) -> Iterator[Label]:
        tags = "".join(word.tag for word in words)
        chunks = list(_CHUNK.finditer(tags))
        starts: list[int] = []
        for at, chunk in enumerate(chunks):
            passed = words[starts[0] : chunk.start("body")] if starts else []
            if len(starts) == _CHUNKS_TRIED or any(map(self._sets_against, passed)):
                return
            if telling := [word for word in words[slice(*chunk.span("body"))] if self._tells(word, dull)]:
                # "Haste or fear" is one idea, already tried from its start.
                if not (starts and Tag.CONJUNCTION in tags[chunk.start() : chunk.start("body")]):
                    known = [word for word in telling if self._bases(word)]
                    yield self._label(words, chunks[at:], (known or telling)[-1])
                starts.append(chunk.start())

    def _label(self, words: list[Word], chunks: list[re.Match[str]], head: Word) -> Label:
        light = self._reader.light
        start, end = chunks[0].span("body")
        body = [word for word in words[start:end] if word.tag is not Tag.PUNCTUATION]
        degree = next((word.degree for word in body if word.degree), None)
        body = list(dropwhile(lambda word: word is not head and (word.text in light or not word.pos), body))
        denial = _denial_before(words, start)
        shorter = list(dict.fromkeys([body[0], head, body[-1]]))
        kept = denial + next(each for each in (body, shorter, [head]) if _fits(denial + each))
        pending: list[Word] = []
        for chunk in chunks[1:]:
            pending += words[chunk.start() : chunk.end()]
            # A bare participle or adjective after a noun opens a clause of its own.
            opens_clause = kept[-1].tag is Tag.NOUN and pending[0].pos is not None
            has_comma = any(word.tag is Tag.PUNCTUATION for word in pending)
            if chunk.start() != end or opens_clause or has_comma or not _fits(kept + pending):
                break
            end = chunk.end()
            if (
                len(pending) == 1
                and pending[0].text in self._reader.placeholders
                and kept[-1].pos is Pos.VERB
            ):
                pending = []
            elif self._tells(pending[-1], light) or pending[0].tag is Tag.CONJUNCTION:
                kept, pending = kept + pending, []
        return Label(tuple(kept), head, degree)

    def _sets_against(self, word: Word) -> bool:
        """What follows "than", "but" or "avoiding" is not the idea."""
        return word.tag is Tag.SUBORDINATOR or not self._reader.reversers.isdisjoint(
            [word.text, *self._bases(word)]
        )

    def _tells(self, word: Word, dull: frozenset[str]) -> bool:
        return word.pos is not None and word.text not in dull and dull.isdisjoint(self._bases(word))

    def _worth(self, label: Label, dull: frozenset[str]) -> float:
        """Rarer words say more, and a verb says little without its object."""
        rarities = sorted(
            (self._rarity(word) for word in label.words if self._tells(word, dull)), reverse=True
        )
        return rarities[0] + sum(rarities[1:]) / 3

    def _find_rarity(self, word: Word) -> float:
        uses = sum(
            lemma.count for base in self._bases(word) for lemma in self._wordnet.lemmas(base, word.pos)
        )
        return (0.7 if word.pos in (Pos.VERB, Pos.ADVERB) else 1) / math.log(uses + 8)

    def _find_bases(self, word: Word) -> list[str]:
        return word.base_forms(self._wordnet, word.pos) if word.pos else []


def _fits(words: list[Word]) -> bool:
    return sum(word.text.count(" ") + 1 for word in words) <= MAX_LABEL_WORDS


def _denial_before(words: list[Word], start: int) -> list[Word]:
    """The denial that governs a word, so that "not a kind of haste" never becomes "haste"."""
    for at in reversed(range(start)):
        if words[at].text in (";", ":", "but"):
            break
        if words[at].denies:
            return words[at - 1 : at + 1] if words[at].text == "of" else [words[at]]
        # A denial runs on through a list, but not into the next part of the phrase.
        if words[at].tag is Tag.PUNCTUATION and words[at + 1].tag not in (*POS_OF_TAG, Tag.CONJUNCTION):
            break
    return []
