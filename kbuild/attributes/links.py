"""From weighted candidates to links, with their kinds and senses."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import softmax

from kbuild.attributes.company import Company
from kbuild.attributes.evidence import MAX_ATTRIBUTES, Candidate, is_large
from kbuild.attributes.features import Features, Floats
from kbuild.attributes.inventory import Inventory
from kbuild.attributes.kinds import LABELS, NONE, KindClassifier, describe_pairs
from kbuild.attributes.senses import OWN_CLUES, ClueFinder, SenseModel
from kbuild.model.attributes import AttributeKind, AttributeLink
from kbuild.wordnet import WordNet

SURE = 0.57
"""A sense is given only where it is at least this likely."""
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
        scores = self.finder.own_clues("concept", [noun]) @ self.model.clues[: len(OWN_CLUES)]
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
        beliefs = self.model.beliefs(self.finder.pairs(concept, words, sentences), self.inventory.fields)
        if one_sense:
            together = sum(belief.sum(axis=1, keepdims=True) for belief in beliefs) ** _SAY_OF_OTHER_LINKS
            beliefs = [belief * together / (belief * together).sum() for belief in beliefs]
        chances = self._classifier.probabilities(describe_pairs(concept, words, beliefs, self.inventory))
        kept = [
            (candidate, AttributeKind(LABELS[own[:-1].argmax()]), belief)
            for candidate, own, belief in zip(candidates, chances, beliefs, strict=True)
            if own[LABELS.index(NONE)] <= candidate.max_doubt
        ]
        kept = [each for each in kept if each[1] is AttributeKind.PART or not each[0].needs_to_be_part]
        return [self._link(concept, *each) for each in kept[:MAX_ATTRIBUTES]]

    def _link(self, concept: str, candidate: Candidate, kind: AttributeKind, belief: Floats) -> AttributeLink:
        belief = self.model.given_kind(
            belief, kind, self.inventory.fields[self.inventory.rows(candidate.word)]
        )
        owner, sense = self._sure(concept, belief.sum(axis=1)), self._sure(candidate.word, belief.sum(axis=0))
        is_term = self.inventory.heads[concept] != concept
        return AttributeLink(
            candidate.word,
            kind,
            candidate.weight,
            candidate.times,
            sense,
            owner,
            is_term or owner is not None,
        )

    def _sure(self, noun: str, chances: Floats) -> str | None:
        if chances.max() < SURE or self.inventory.heads[noun] != noun:
            return None
        return self._likeliest(noun, chances)

    def _likeliest(self, noun: str, chances: Floats) -> str:
        return self.inventory.synsets[int(self.inventory.rows(noun)[chances.argmax()])].id
