"""Vectors for synsets and words: from the model, and from the company that words keep in dictionaries."""

from collections import defaultdict
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from kbuild.english.embeddings import embed
from kbuild.vocabulary.dictionaries import Entry
from kbuild.vocabulary.links import Links
from kbuild.vocabulary.matrices import Sparse, Values, by_rarity, condensed, shares, unit_rows

# Evidence that two words are alike, and not just that one explains the other.
_ALIKE = {
    "synset": 2.0,
    "near synset": 0.5,
    "listed under": 1.5,
    "listed together": 0.7,
    "wordnet equivalents": 1.0,
    "wiktionary equivalents": 2.0,
    "wiktionary together": 1.0,
    "webster equivalents": 1.5,
    "webster together": 0.7,
    "wordnet kinds": 0.3,
    "wiktionary kinds": 0.7,
    "webster kinds": 0.4,
    "wordnet overdone": 1.0,
    "wiktionary overdone": 1.0,
    "webster overdone": 1.0,
}
BLAMES = 0.2
_DEFINITIONS_READ = 8
# The first five letters of a word make a crude but quick stem.
_STEM = r"\b([a-z]{3,5})[a-z]*"


class Space(NamedTuple):
    """A unit row for each synset and one for each word, in which close rows mean close senses."""

    synsets: Any
    words: Any


class Meanings:
    def __init__(self, links: Links) -> None:
        self.links = links
        inventory = links.inventory
        self.usage = np.array([member.usage for member in inventory.members], dtype=np.float32)
        self.representatives: Sparse = shares(links.by_synset(np.sqrt(links.share) * 10 ** (self.usage / 5)))
        """Synsets by words: how far each word is the one that people know the synset by."""
        alike: Sparse = sum(weight * links.words[name] for name, weight in _ALIKE.items())
        self.alike: Sparse = (alike + alike.T).tocsr()

        words = [entry.word for entry in inventory.entry_rows]
        itself = sparse.eye_array(links.entry_count, dtype=np.float32)
        near = sum(links.synsets[name] for name in ("hypernym", "head", "also"))
        self.glosses = self._of_synsets(embed([synset.description for synset in inventory.synsets]))
        self.forms = self._of_words(embed(words))
        self.letters = self._of_words(by_rarity(_counts(words, analyzer="char_wb", ngram_range=(4, 4))))
        self.synonyms = self._of_words(by_rarity(self.alike + 6 * itself))
        """The words that dictionaries give as like a word."""
        self.wider_synonyms = self._of_words(condensed(self.synonyms.words, 160))
        """The same, reaching to the synonyms of those synonyms."""
        self.wordnet_neighbours = self._of_synsets(
            by_rarity(2 * links.membership + links.glosses["mentions"] + near @ links.membership / 2)
        )
        """The words round a synset in WordNet, which unlike its synonyms belong to this one sense."""
        self.wording = self._wording()
        """The stems that definitions use, whatever their part of speech."""

    def _of_words(self, words: Any) -> Space:
        return Space(unit_rows(self.representatives @ words), words)

    def _of_synsets(self, synsets: Any) -> Space:
        return Space(synsets, unit_rows(self.links.by_synset(self.links.share).T @ synsets))

    def _wording(self) -> Space:
        links = self.links
        texts: dict[Entry, list[str]] = defaultdict(list)
        for definition in (*links.dictionaries.wiktionary, *links.dictionaries.webster):
            if definition.is_current and len(texts[definition.entry]) < _DEFINITIONS_READ:
                texts[definition.entry].append(definition.gloss)
        of_words = [" ".join([entry.word, *texts[entry]]) for entry in links.inventory.entry_rows]
        of_synsets = [synset.description for synset in links.inventory.synsets]
        stems = by_rarity(_counts(of_synsets + of_words, token_pattern=_STEM, max_df=0.05))
        synsets, words = stems[: links.synset_count], stems[links.synset_count :]
        usual = self._of_synsets(synsets).words
        return Space(unit_rows(synsets + links.sense_weights @ words / 2), unit_rows(words + usual))

    @cached_property
    def valence(self) -> Values:
        """Roughly how good or bad each synset is, from -1 to 1. Enough to tell which words pass judgement."""
        lexicon = SentimentIntensityAnalyzer().lexicon
        ratings = np.array([lexicon.get(entry.word, 0) / 3 for entry in self.links.inventory.entry_rows])
        return self._spread(ratings)

    @cached_property
    def scorn(self) -> Values:
        """How like the words that dictionaries label pejorative each synset is, from about 0 to 1."""
        links = self.links
        labels = defaultdict(list)
        for definition in links.dictionaries.wiktionary:
            labels[definition.entry].append(definition.is_pejorative)
        ratings = np.array([np.sqrt(fmean(labels[entry] or [0])) for entry in links.inventory.entry_rows])
        return np.asarray((self._spread(ratings) + self.representatives @ ratings) / 2, dtype=np.float32)

    @cached_property
    def blame(self) -> Values:
        """Above ``BLAMES``, a writer may well want a milder word."""
        return np.asarray(self.scorn - self.valence.clip(max=0), dtype=np.float32)

    def _spread(self, ratings: np.ndarray) -> Values:
        """From ratings of some words, one for every synset."""
        # Most unrated words are neutral, and without them every synset would come out rated.
        weights = 0.05 + self.representatives @ (ratings != 0)
        model = Ridge(alpha=3).fit(self.glosses.synsets, self.representatives @ ratings, weights)
        return np.asarray(model.predict(self.glosses.synsets), dtype=np.float32)


def _counts(texts: list[str], **options: Any) -> Sparse:
    return sparse.csr_array(CountVectorizer(dtype=np.float32, **options).fit_transform(texts))
