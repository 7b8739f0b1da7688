"""A list names bare words, mostly. This finds the sense in which each is meant."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from kbuild.english.embeddings import Vectors, embed
from kbuild.model import Meaning, Pos
from kbuild.sources.lexicon import Lexicon
from kbuild.wordnet import WordNet
from kbuild.wordnet.likelihood import likelihood

# What each kind of evidence adds to the cosine of two senses' glosses.
_SAME_SYNSET = 0.1
_SAME_NOTE = 0.5
_HAS_A_LIST = 0.2
_NAMES_IT_BACK = 0.3
_SHARED_WORDS = 0.6
_LIKELY = 0.1
_OFFENDS = -0.4

_WORDNET_SENSES = 6


class Listing(NamedTuple):
    """The words that one source gives for one sense, closest first."""

    source: str
    words: tuple[str, ...]
    gloss: str = ""
    """Of a sense that WordNet lacks."""


class Resolver:
    def __init__(self, listings: Mapping[Meaning, Listing], lexicon: Lexicon, wordnet: WordNet) -> None:
        self._listings, self._lexicon, self._wordnet = listings, lexicon, wordnet
        self.note_of = {meaning: note for note in lexicon.notes for meaning in note.members}
        self._known: dict[tuple[str, Pos], list[Meaning]] = defaultdict(list)
        for meaning in dict.fromkeys([*lexicon.rows, *listings]):
            self._known[meaning.word, meaning.pos].append(meaning)
        self.senses_of = cache(self._senses_of)
        self.company = cache(self._company)
        self._prior = cache(self._weigh)
        named = {(word, head.pos) for head, listing in listings.items() for word in listing.words}
        given = (meaning for row in lexicon.rows.values() for meaning in row.meant.values())
        meanings = sorted({*listings, *given, *(sense for each in named for sense in self.senses_of(*each))})
        self._vectors: dict[Meaning, Vectors] = dict(
            zip(meanings, embed([self._description(each) for each in meanings]), strict=True)
        )

    def meant(self, head: Meaning, word: str) -> Meaning:
        if (row := self._lexicon.rows.get(head)) and word in row.meant:
            return row.meant[word]
        senses = self.senses_of(word, head.pos)
        return senses[0] if len(senses) == 1 else max(senses, key=lambda sense: self._fit(head, sense))

    def cosine(self, one: Meaning, other: Meaning) -> float:
        return float(self._vectors[one] @ self._vectors[other])

    def overlap(self, one: Meaning, other: Meaning) -> float:
        """How far two senses keep company with the same other words, from 0 to 1."""
        ours, theirs = self.company(one), self.company(other)
        return float(len(ours & theirs - {one.word, other.word}) / (len(ours) * len(theirs)) ** 0.5)

    def share_a_note(self, one: Meaning, other: Meaning) -> bool:
        return one in self.note_of and other in self.note_of[one].members

    def _fit(self, head: Meaning, sense: Meaning) -> float:
        return (
            self.cosine(head, sense)
            + _SAME_SYNSET * (head.tag == sense.tag)
            + _SAME_NOTE * self.share_a_note(head, sense)
            + _NAMES_IT_BACK * (head.word in self.company(sense))
            + _SHARED_WORDS * self.overlap(head, sense)
            + self._prior(sense)
        )

    def _weigh(self, sense: Meaning) -> float:
        row = self._lexicon.rows.get(sense)
        return float(
            _HAS_A_LIST * bool(row and row.is_listed)
            + _LIKELY * (likelihood(self._wordnet, sense.word, sense.synset) / 1000) ** 0.5
            + _OFFENDS * (sense in self._lexicon.offences)
        )

    def _senses_of(self, word: str, pos: Pos) -> list[Meaning]:
        """A word that nothing knows has one sense, and no synset."""
        lemmas = self._wordnet.lemmas(word, pos)[:_WORDNET_SENSES]
        senses = [*self._known[word, pos], *(Meaning(word, lemma.synset) for lemma in lemmas)]
        return list(dict.fromkeys(senses)) or [Meaning(word, pos.value)]

    def _company(self, meaning: Meaning) -> frozenset[str]:
        listing = self._listings.get(meaning)
        mates = self._wordnet.synset(meaning.synset).words if meaning.synset else ()
        return frozenset((meaning.word, *mates, *(listing.words if listing else ())))

    def _description(self, meaning: Meaning) -> str:
        if meaning.synset:
            return self._wordnet.synset(meaning.synset).description
        listing = self._listings.get(meaning, Listing("", ()))
        return f"{', '.join((meaning.word, *listing.words[:3]))}: {listing.gloss}".removesuffix(": ")
