"""Which sense of a concept has which sense of an attribute: the mouth of a river has no lips.

Two senses go together when they are common, their glosses are alike, and WordNet itself relates them.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from kbuild.attributes.features import Floats
from kbuild.english.embeddings import Vectors, embed
from kbuild.model import Pos
from kbuild.wordnet import Lemma, Relation, Synset, WordNet
from kbuild.wordnet.editions import LEXICOGRAPHER_FILES
from kbuild.wordnet.likelihood import likelihood

FIELDS = tuple(name for name in LEXICOGRAPHER_FILES if name.startswith("noun."))

# Every sense costs the embedding of its gloss, and late ones are seldom meant.
MAX_SENSES = 8
_PRIOR = 0.8
_NEAR_CONTEXT = 13.0
_NEAR_PARTNER = 7.0
_PART = 3.0
_MENTION = 1.5
_FIELD_VECTORS = 0.3 * np.eye(len(FIELDS))
_PARTS = (Relation.PART, Relation.MEMBER, Relation.SUBSTANCE)


@dataclass(frozen=True)
class Senses:
    """The senses that a noun may have, a row for each."""

    synsets: Sequence[Synset]
    glosses: Vectors
    fields: NDArray[np.intp]
    """Positions in ``FIELDS``."""
    scores: Floats
    """Logarithms of probabilities."""

    @property
    def best(self) -> str:
        return self.synsets[int(self.scores.argmax())].id

    @property
    def traits(self) -> Floats:
        """Each sense's gloss and field as one vector."""
        return np.hstack([self.glosses, _FIELD_VECTORS[self.fields]])

    @property
    def meaning(self) -> Floats:
        return np.exp(self.scores) @ self.traits

    def given(self, evidence: Floats) -> "Senses":
        scores = self.scores + evidence
        return Senses(self.synsets, self.glosses, self.fields, scores - np.logaddexp.reduce(scores))

    def near(self, context: Floats) -> "Senses":
        """The senses in the light of a unit vector for the company that the word keeps."""
        return self.given(_NEAR_CONTEXT * (self.traits @ context))


def head_noun(term: str, wordnet: WordNet) -> str | None:
    """The longest end of a term that is a noun of WordNet: the term itself, if it is one."""
    nouns = wordnet.words(Pos.NOUN)
    starts = [0, *(gap.end() for gap in re.finditer("[ -]", term))]
    return next((term[start:] for start in starts if term[start:] in nouns), None)


def ordinary_meaning(wordnet: WordNet) -> Floats:
    """The mean of a spread of common nouns' senses: what a text on no subject in particular would have."""
    nouns = [noun for noun in sorted(wordnet.words(Pos.NOUN))[::97] if wordnet.lemmas(noun)[0].count]
    synsets = [wordnet.synset(wordnet.lemmas(noun)[0].synset) for noun in nouns]
    fields = [FIELDS.index(synset.lexicographer_file) for synset in synsets]
    glosses = embed([synset.description for synset in synsets])
    return np.asarray(np.hstack([glosses, _FIELD_VECTORS[fields]]).mean(axis=0))


class Inventory:
    """The senses of some nouns. A term that WordNet lacks has those of its head noun, or of *thing*."""

    def __init__(self, words: Iterable[str], wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._heads = {word: head_noun(word, wordnet) or "thing" for word in words}
        lemmas = {head: self._likely_lemmas(head) for head in self._heads.values()}
        synsets = [wordnet.synset(lemma.synset) for some in lemmas.values() for lemma in some]
        glosses = embed([synset.description for synset in synsets])
        fields = np.array([FIELDS.index(synset.lexicographer_file) for synset in synsets])
        self._senses = {}
        start = 0
        for head, some in lemmas.items():
            own = slice(start, start + len(some))
            start = own.stop
            prior = _PRIOR * np.log([likelihood(wordnet, head, lemma.synset) for lemma in some])
            self._senses[head] = Senses(synsets[own], glosses[own], fields[own], log_softmax(prior))
        self._gloss_words: dict[str, frozenset[str]] = {}

    def __getitem__(self, word: str) -> Senses:
        return self._senses[self._heads[word]]

    def agreement(self, concept: Senses, attributes: Sequence[Senses]) -> list[Floats]:
        """For each attribute, how well each of its senses (columns) suits each of the concept's (rows)."""
        candidates = [synset for senses in attributes for synset in senses.synsets]
        scores = _NEAR_PARTNER * (concept.glosses @ np.vstack([senses.glosses for senses in attributes]).T)
        for row, owner in zip(scores, concept.synsets, strict=True):
            above = map(self._wordnet.synset, self._wordnet.ancestors(owner.id))
            parts = {part for synset in above for part in synset.related(*_PARTS)}
            names = {*owner.words, *(self._wordnet.synset(parent).words[0] for parent in owner.hypernyms)}
            row += [
                _PART * (synset.id in parts) + _MENTION * (not names.isdisjoint(self._words_of(synset)))
                for synset in candidates
            ]
        ends = np.cumsum([len(senses.synsets) for senses in attributes])
        return np.split(scores.astype(np.float64), ends[:-1], axis=1)

    def _likely_lemmas(self, noun: str) -> Sequence[Lemma]:
        lemmas = self._wordnet.lemmas(noun, Pos.NOUN)
        # The miner counts common nouns, so a sense with capitals is meant only where there is no other.
        common = [lemma for lemma in lemmas if noun in self._wordnet.synset(lemma.synset).names]
        return (common or lemmas)[:MAX_SENSES]

    def _words_of(self, synset: Synset) -> frozenset[str]:
        if synset.id not in self._gloss_words:
            words = re.findall("[a-z]+", synset.definition)
            self._gloss_words[synset.id] = frozenset([*words, *(word.removesuffix("s") for word in words)])
        return self._gloss_words[synset.id]


def joint_belief(concept: Senses, attribute: Senses, agreement: Floats) -> Floats:
    """The probability of each pair of senses."""
    odds = np.exp(concept.scores[:, None] + attribute.scores + agreement)
    return np.asarray(odds / odds.sum())
