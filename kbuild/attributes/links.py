"""From weighted candidates to links, with their kinds and senses."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import softmax

from kbuild.attributes.evidence import MAX_ATTRIBUTES, Candidate, is_large
from kbuild.attributes.features import Features, Floats
from kbuild.attributes.kinds import LABELS, NONE, KindClassifier, describe_pairs
from kbuild.attributes.senses.clues import OWN_CLUES, ClueFinder
from kbuild.attributes.senses.company import Company
from kbuild.attributes.senses.inventory import Inventory
from kbuild.attributes.senses.model import SenseModel
from kbuild.model.attributes import AttributeKind, AttributeLink
from kbuild.wordnet import WordNet

SURE = 0.57
"""A sense is given by itself only where it is at least this likely."""
TRUSTED = 0.76
"""Both senses are given where they are this likely to be right together."""
# A term says which sense of its head it means: a "renal column" is no pillar.
_SAY_OF_A_TERM = 10.0
_SAY_OF_OTHER_LINKS = 4


class Linker:
    def __init__(self, nouns: Iterable[str], features: Features, wordnet: WordNet) -> None:
        self.inventory = Inventory(nouns, wordnet)
        self.company = Company.of(self.inventory, features)
        self.finder = ClueFinder(self.inventory, self.company)
        self.model = SenseModel.load(large_corpus=is_large(features))
        self._classifier = KindClassifier.load()

    def chances(self, noun: str) -> Floats:
        """The probability of each sense of a noun in the corpus. A term's are those of its head."""
        scores = self.finder.own_clues("concept", noun) @ self.model.clues[: len(OWN_CLUES)]
        if self.inventory.heads[noun] != noun:
            glosses = self.inventory.glosses[self.inventory.rows(noun)]
            scores += _SAY_OF_A_TERM * glosses @ self.inventory.word_vectors[noun]
        return np.asarray(softmax(scores))

    def main_sense(self, noun: str) -> str:
        return self._likeliest(noun, self.chances(noun))

    def links(
        self, concept: str, candidates: Sequence[Candidate], sentences: Floats, *, one_sense: bool
    ) -> list[AttributeLink]:
        """The candidates that are real attributes, in their order. Each names the concept's sense.

        With ``one_sense``, the links lean towards the sense that they favor together.
        """
        words = [candidate.word for candidate in candidates]
        pairs = self.finder.pairs(concept, words, sentences)
        beliefs = self.model.beliefs(pairs, self.inventory.fields)
        if one_sense:
            together = sum(belief.sum(axis=1, keepdims=True) for belief in beliefs) ** _SAY_OF_OTHER_LINKS
            beliefs = [belief * together / (belief * together).sum() for belief in beliefs]
        chances = self._classifier.probabilities(describe_pairs(concept, words, beliefs, self.inventory))
        clues = np.split(pairs.clues, pairs.starts[1:], axis=1)
        links: dict[object, AttributeLink] = {}
        for candidate, own, belief, own_clues in zip(candidates, chances, beliefs, clues, strict=True):
            kind, doubt = AttributeKind(LABELS[own[:-1].argmax()]), own[LABELS.index(NONE)]
            if doubt <= candidate.max_doubt and (
                kind is AttributeKind.PART or not candidate.needs_to_be_part
            ):
                fields = self.inventory.fields[self.inventory.rows(candidate.word)]
                belief = self.model.given_kind(belief, kind, fields)
                trust = self.model.trust(belief, own_clues, doubt)
                link = self._link(concept, candidate, kind, belief, trust)
                # One name is enough for a computer's "hard drive" and "hard disk".
                links.setdefault((link.concept_synset, link.synset or link.attribute), link)
            if len(links) == MAX_ATTRIBUTES:
                break
        return list(links.values())

    def _link(
        self, concept: str, candidate: Candidate, kind: AttributeKind, belief: Floats, trust: float
    ) -> AttributeLink:
        """Of a pair that is not trusted, the less sure sense is left out."""
        owners, senses = belief.sum(axis=1), belief.sum(axis=0)
        least = 0 if trust >= TRUSTED else max(SURE, min(owners.max(), senses.max()))
        owner, sense = self._sure(concept, owners, least), self._sure(candidate.word, senses, least)
        is_sure = owner is not None or self.inventory.heads[concept] != concept
        return AttributeLink(candidate.word, kind, candidate.weight, candidate.times, sense, owner, is_sure)

    def _sure(self, noun: str, chances: Floats, least: float) -> str | None:
        is_sure = len(chances) == 1 or chances.max() > least
        return self._likeliest(noun, chances) if is_sure and self.inventory.heads[noun] == noun else None

    def _likeliest(self, noun: str, chances: Floats) -> str:
        return self.inventory.synsets[int(self.inventory.rows(noun)[chances.argmax()])].id
