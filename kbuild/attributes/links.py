"""From weighted candidates to links, with their kinds and senses."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kbuild.attributes.features import Floats
from kbuild.attributes.kinds import DATA, LABELS, NONE, KindClassifier, Pair, describe_pairs
from kbuild.attributes.senses import FIELDS, Inventory, Senses, joint_belief
from kbuild.english.embeddings import embed
from kbuild.model.attributes import AttributeKind, AttributeLink
from kbuild.wordnet import WordNet

MAX_ATTRIBUTES = 40

_SUITED_FIELD = 2.5
_SUITED_PART = 2.0
# The weight of a concept's context for its attributes' senses, and of its links for its own sense.
_BORROWED_CONTEXT = 0.5
_SAY_OF_LINKS = 1.0
# A link goes to another sense of the concept than its main one only when that is this much likelier.
_OTHER_SENSE_ODDS = 3.0


class Candidate(NamedTuple):
    word: str
    weight: float
    times: int
    max_doubt: float
    """It is dropped when the chance that it is no attribute is higher than this."""


class Linker:
    def __init__(self, nouns: Iterable[str], wordnet: WordNet) -> None:
        self.nouns = sorted(set(nouns))
        self.inventory = Inventory(self.nouns, wordnet)
        self.word_vectors = dict(zip(self.nouns, embed(self.nouns), strict=True))
        self._classifier = KindClassifier.load()

    def pairs(self, concept: str, attributes: Sequence[str], context: Floats | None = None) -> list[Pair]:
        """``context`` is a unit vector for the company that the concept keeps."""
        senses, theirs = self.inventory[concept], [self.inventory[word] for word in attributes]
        if context is not None:
            senses, theirs = senses.near(context), [own.near(_BORROWED_CONTEXT * context) for own in theirs]
        agreements = self.inventory.agreement(senses, theirs)
        return [
            Pair(concept, word, senses, own, joint_belief(senses, own, agreement))
            for word, own, agreement in zip(attributes, theirs, agreements, strict=True)
        ]

    def links(
        self, concept: str, candidates: Sequence[Candidate], context: Floats
    ) -> tuple[Senses, list[AttributeLink]]:
        """The concept's senses, and the candidates that are real attributes, in their order."""
        pairs = self.pairs(concept, [candidate.word for candidate in candidates], context)
        senses = pairs[0].concept_senses
        chances = self._classifier.probabilities(describe_pairs(pairs, self.word_vectors))
        kept = []
        for candidate, pair, own in zip(candidates, pairs, chances, strict=True):
            if own[LABELS.index(NONE)] <= candidate.max_doubt:
                kind = AttributeKind(LABELS[own[:-1].argmax()])
                belief = pair.belief * _field_odds(kind)[np.ix_(senses.fields, pair.attribute_senses.fields)]
                kept.append((candidate, kind, pair._replace(belief=belief)))
        if kept := kept[:MAX_ATTRIBUTES]:
            support = [np.log(pair.belief.sum(axis=1)) - senses.scores for _, _, pair in kept]
            senses = senses.given(_SAY_OF_LINKS * np.mean(support, axis=0))
        return senses, [_link(*each, main=int(senses.scores.argmax())) for each in kept]


@cache
def link_rules() -> dict[str, Any]:
    return tomllib.loads((DATA / "links.toml").read_text("utf-8"))


@cache
def _field_odds(kind: AttributeKind) -> Floats:
    """How well an attribute's field (columns) suits its kind and the concept's field (rows)."""
    names = [field.removeprefix("noun.") for field in FIELDS]
    suited = np.isin(names, link_rules()["fields"][kind].split())
    parts = np.array([np.isin(names, link_rules()["part_fields"].get(name, "").split()) for name in names])
    return np.asarray(np.exp(_SUITED_FIELD * suited + _SUITED_PART * (kind is AttributeKind.PART) * parts))


def _link(candidate: Candidate, kind: AttributeKind, pair: Pair, main: int) -> AttributeLink:
    of_owner = pair.belief.sum(axis=1)
    of_owner[main] *= _OTHER_SENSE_ODDS
    owner = of_owner.argmax()
    return AttributeLink(
        attribute=candidate.word,
        kind=kind,
        weight=candidate.weight,
        count=candidate.times,
        synset=pair.attribute_senses.synsets[pair.belief[owner].argmax()].id,
        concept_synset=None if owner == main else pair.concept_senses.synsets[owner].id,
    )
