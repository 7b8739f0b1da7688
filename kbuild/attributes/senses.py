"""Which sense of a concept has which sense of an attribute: the mouth of a river has no lips.

A log-linear model weighs the clues to each pair of senses. The best of poor pairs is still poor, so a
logistic regression then says how far to trust it. ``benchmarks/link_senses.py`` fits both.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from kbuild.attributes.company import Company
from kbuild.attributes.features import Floats, Indices
from kbuild.attributes.inventory import DATA, FIELDS, PRIORS, ROLES, Inventory
from kbuild.attributes.owners import OWNER_CLUES, Owners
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
CLUES = (*(f"{role}: {clue}" for role in ROLES for clue in SIDE_CLUES), *PAIR_CLUES, *OWNER_CLUES)
SIGNS = ("any pair", "concept's chance", "attribute's chance", "no attribute", *CLUES)
"""Of whether the best pair is right."""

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
        self._owners = Owners(inventory)
        self._parts = cache(lambda synset: frozenset(inventory.wordnet.synset(synset).related(*_PARTS)))
        self._facts = [self._facts_of(synset) for synset in inventory.synsets]
        self.own_clues = cache(self._own_clues)

    def pairs(self, concept: str, attributes: Sequence[str], sentences: Floats | None = None) -> Pairs:
        """``sentences`` has a vector for each attribute, of the sentences that show the link."""
        inventory, company = self._inventory, self._company
        owners, rows = inventory.rows(concept), [inventory.rows(word) for word in attributes]
        senses, links = np.concatenate(rows), np.repeat(np.arange(len(rows)), list(map(len, rows)))
        own, theirs = company.number[concept], np.array([company.number[word] for word in attributes])[links]
        words = np.array([inventory.word_vectors[word] for word in attributes])
        sentences = np.zeros_like(words) if sentences is None else sentences
        owner_glosses, glosses = inventory.glosses[owners], inventory.glosses[senses]
        owner_facts, facts = ([self._facts[row] for row in rows] for rows in (owners, senses))
        head, heads = inventory.heads[concept], [inventory.lemmas[row].word for row in senses]
        identifiers = [inventory.synsets[row].id for row in senses]
        columns = [
            *self.own_clues("concept", concept).T[:, :, None],
            (owner_glosses @ words.T)[:, links],
            company.traits[owners] @ company.topics[theirs].T,
            company.as_concept.kin[owners] @ company.as_attribute.nouns[theirs].T,
            company.kin_lifts(owners, theirs),
            [[word in owner.gloss for word in heads] for owner in owner_facts],
            (owner_glosses @ sentences.T)[:, links],
            *np.vstack([self.own_clues("attribute", word) for word in attributes]).T,
            glosses @ inventory.word_vectors[concept],
            company.traits[senses] @ company.topics[own],
            company.as_attribute.kin[senses] @ company.as_concept.nouns[own],
            company.kin_lifts_under(senses, own),
            [head in each.gloss for each in facts],
            (glosses * sentences[links]).sum(axis=1),
            owner_glosses @ glosses.T,
            company.as_concept.kin[owners] @ company.as_attribute.kin[senses].T,
            [[each in owner.parts for each in identifiers] for owner in owner_facts],
            [[each in owner.inherited_parts for each in identifiers] for owner in owner_facts],
            [[not owner.above.isdisjoint(each.wholes) for each in facts] for owner in owner_facts],
            [[not owner.names.isdisjoint(each.gloss) for each in facts] for owner in owner_facts],
            inventory.fields[owners, None] == inventory.fields[senses],
            *self._owners.clues(concept, senses),
        ]
        clues = np.empty((len(owners), len(senses), len(CLUES)), np.float32)
        for number, column in enumerate(columns):
            clues[:, :, number] = column
        return Pairs(owners, senses, np.flatnonzero(np.diff(links, prepend=-1)), clues)

    def _own_clues(self, role: str, noun: str) -> Floats:
        """A row of ``OWN_CLUES`` for each sense of a noun."""
        company, senses, own = self._company, self._inventory.rows(noun), self._company.number[noun]
        usage = company.usage.kin[senses] @ company.usage.nouns[own]
        topic = company.traits[senses] @ company.topics[own]
        return np.column_stack([self._inventory.priors[role][senses], usage, topic])

    def _facts_of(self, synset: Synset) -> _Facts:
        wordnet = self._inventory.wordnet
        above = wordnet.ancestors(synset.id)
        wholes = synset.related(*_WHOLES)
        words = re.findall("[a-z]+", synset.definition)
        return _Facts(
            parts=self._parts(synset.id),
            inherited_parts=frozenset().union(*map(self._parts, above)),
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
    signs: Floats

    @classmethod
    def load(cls, *, large_corpus: bool) -> Self:
        """A small corpus shows little of a sense's kin, so its model leans more on the glosses."""
        weights = json.loads(WEIGHTS.read_text("utf-8"))["large" if large_corpus else "small"]
        return cls(
            np.array([weights["clues"][clue] for clue in CLUES]),
            np.array([weights["fields"][field] for field in FIELDS]),
            np.array([weights["kinds"][kind] for kind in AttributeKind]),
            np.array([weights["signs"][sign] for sign in SIGNS]),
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

    def trust(self, belief: Floats, clues: Floats, doubt: float) -> float:
        """The chance that the likeliest sense of the concept and that of the attribute are both right."""
        return float(expit(signs(belief, clues, doubt) @ self.signs))


def signs(belief: Floats, clues: Floats, doubt: float) -> Floats:
    """A link's ``SIGNS``. ``doubt`` is the chance that it is no attribute at all."""
    owners, senses = belief.sum(axis=1), belief.sum(axis=0)
    chances = np.log([owners.max(), senses.max(), doubt])
    return np.concatenate([[1], chances, clues[owners.argmax(), senses.argmax()]])
