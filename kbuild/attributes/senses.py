"""Which sense of a concept has which sense of an attribute: the mouth of a river has no lips.

A log-linear model weighs the clues to each pair of senses. ``benchmarks/link_senses.py`` fits it.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from kbuild.attributes.company import Company
from kbuild.attributes.features import Floats, Indices
from kbuild.attributes.inventory import DATA, FIELDS, PRIORS, ROLES, Inventory
from kbuild.english.inflection import regular_bases
from kbuild.model.attributes import AttributeKind
from kbuild.wordnet import Relation, Synset

WEIGHTS = DATA / "sense-weights.json"
OWN_CLUES = (*PRIORS, "usage", "topic")
"""The clues to a noun's sense that do not depend on the other noun."""
SIDE_CLUES = (
    *OWN_CLUES,
    "other word",
    "other's topic",
    "kin",
    "kin's counts",
    "gloss names the other",
    "sentence",
)
PAIR_CLUES = ("glosses", "kin", "part", "inherited part", "kin's part", "gloss names its kind", "field")
CLUES = (*(f"{role}: {clue}" for role in ROLES for clue in SIDE_CLUES), *PAIR_CLUES)

_PARTS = (Relation.PART, Relation.MEMBER, Relation.SUBSTANCE)
_WHOLES = (Relation.PART_OF, Relation.MEMBER_OF)


class Pairs(NamedTuple):
    """Every pair of a sense of a concept and a sense of one of its attributes."""

    owners: Indices
    """The inventory's rows of the concept's senses."""
    senses: Indices
    """Those of all the attributes' senses, one attribute after another."""
    starts: Indices
    """Where each attribute starts in ``senses``."""
    clues: Floats
    """By owner, sense and clue."""


class _Facts(NamedTuple):
    """What WordNet says about a synset."""

    parts: frozenset[str]
    inherited_parts: frozenset[str]
    above: frozenset[str]
    """Itself, its parents and its grandparents."""
    wholes: frozenset[str]
    """What it is a part of, and the parents of that."""
    gloss: frozenset[str]
    names: frozenset[str]
    """Of itself and its parents."""


class ClueFinder:
    def __init__(self, inventory: Inventory, company: Company) -> None:
        self._inventory, self._company = inventory, company
        self._facts = [self._facts_of(synset) for synset in inventory.synsets]

    def own_clues(self, role: str, nouns: Sequence[str]) -> Floats:
        """A row of ``OWN_CLUES`` for each sense of each noun."""
        inventory, company = self._inventory, self._company
        senses, owners = self._senses_of(nouns)
        own = np.array([company.number[noun] for noun in nouns])[owners]
        usage = _dots(company.usage.kin[senses], company.usage.nouns[own])
        return np.column_stack(
            [inventory.priors[role][senses], usage, _dots(company.traits[senses], company.topics[own])]
        )

    def pairs(self, concept: str, attributes: Sequence[str], sentences: Floats | None = None) -> Pairs:
        """``sentences`` has a vector for each attribute, of the sentences that show the link."""
        inventory, company = self._inventory, self._company
        owners, (senses, links) = inventory.rows(concept), self._senses_of(attributes)
        own, theirs = company.number[concept], np.array([company.number[word] for word in attributes])[links]
        words = np.array([inventory.word_vectors[word] for word in attributes])
        sentences = np.zeros_like(words) if sentences is None else sentences
        owner_glosses, glosses = inventory.glosses[owners], inventory.glosses[senses]
        owner_facts, facts = ([self._facts[row] for row in rows] for rows in (owners, senses))
        head, heads = inventory.heads[concept], [inventory.lemmas[row].word for row in senses]
        identifiers = [inventory.synsets[row].id for row in senses]
        columns = [
            *self.own_clues("concept", [concept]).T[:, :, None],
            (owner_glosses @ words.T)[:, links],
            company.traits[owners] @ company.topics[theirs].T,
            company.as_concept.kin[owners] @ company.as_attribute.nouns[theirs].T,
            company.kin_lifts(owners, theirs),
            [[word in owner.gloss for word in heads] for owner in owner_facts],
            (owner_glosses @ sentences.T)[:, links],
            *self.own_clues("attribute", attributes).T,
            glosses @ inventory.word_vectors[concept],
            company.traits[senses] @ company.topics[own],
            company.as_attribute.kin[senses] @ company.as_concept.nouns[own],
            company.kin_lifts_under(senses, own),
            [head in each.gloss for each in facts],
            _dots(glosses, sentences[links]),
            owner_glosses @ glosses.T,
            company.as_concept.kin[owners] @ company.as_attribute.kin[senses].T,
            [[each in owner.parts for each in identifiers] for owner in owner_facts],
            [[each in owner.inherited_parts for each in identifiers] for owner in owner_facts],
            [[not owner.above.isdisjoint(each.wholes) for each in facts] for owner in owner_facts],
            [[not owner.names.isdisjoint(each.gloss) for each in facts] for owner in owner_facts],
            inventory.fields[owners, None] == inventory.fields[senses],
        ]
        clues = np.empty((len(owners), len(senses), len(CLUES)), np.float32)
        for number, column in enumerate(columns):
            clues[:, :, number] = column
        return Pairs(owners, senses, np.flatnonzero(np.diff(links, prepend=-1)), clues)

    def _senses_of(self, nouns: Sequence[str]) -> tuple[Indices, Indices]:
        """The rows of some nouns' senses, and for each row the place of its noun."""
        rows = [self._inventory.rows(noun) for noun in nouns]
        return np.concatenate(rows), np.repeat(np.arange(len(rows)), list(map(len, rows)))

    def _facts_of(self, synset: Synset) -> _Facts:
        wordnet = self._inventory.wordnet
        above = wordnet.ancestors(synset.id)
        wholes = synset.related(*_WHOLES)
        words = re.findall("[a-z]+", synset.definition)
        return _Facts(
            parts=frozenset(synset.related(*_PARTS)),
            inherited_parts=frozenset(
                part for each in above for part in wordnet.synset(each).related(*_PARTS)
            ),
            above=frozenset(each for each, steps in above.items() if steps <= 2),
            wholes=frozenset(wholes).union(*(wordnet.synset(whole).hypernyms for whole in wholes)),
            gloss=frozenset(words).union(*(regular_bases(word, "n") for word in words if word[-1] == "s")),
            names=frozenset([*synset.words, *(wordnet.synset(each).words[0] for each in synset.hypernyms)]),
        )


@dataclass(frozen=True)
class SenseModel:
    clues: Floats
    fields: Floats
    """By the concept's field and the attribute's."""
    kinds: Floats
    """By the kind of the link and the attribute's field."""

    @classmethod
    def load(cls, *, large_corpus: bool) -> Self:
        """A small corpus shows little of a sense's kin, so its model leans more on the glosses."""
        weights = json.loads(WEIGHTS.read_text("utf-8"))["large" if large_corpus else "small"]
        return cls(
            np.array([weights["clues"][clue] for clue in CLUES]),
            np.array([weights["fields"][field] for field in FIELDS]),
            np.array([weights["kinds"][kind] for kind in AttributeKind]),
        )

    def beliefs(self, pairs: Pairs, fields: Indices) -> list[Floats]:
        """For each attribute, the probability of each pair of senses, before its kind is known."""
        scores = pairs.clues @ self.clues + self.fields[np.ix_(fields[pairs.owners], fields[pairs.senses])]
        odds = np.split(np.exp(scores - scores.max()), pairs.starts[1:], axis=1)
        return [each / each.sum() for each in odds]

    def given_kind(self, belief: Floats, kind: AttributeKind, fields: Indices) -> Floats:
        """``fields`` are those of the attribute's senses."""
        odds = belief * np.exp(self.kinds[list(AttributeKind).index(kind), fields])
        return np.asarray(odds / odds.sum())


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))
