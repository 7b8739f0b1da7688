"""The clues to each pair of a concept's sense and an attribute's."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from kbuild.attributes.features import Floats, Indices
from kbuild.attributes.senses.company import Company
from kbuild.attributes.senses.inventory import PRIORS, ROLES, Inventory
from kbuild.attributes.senses.owners import OWNER_CLUES, Owners
from kbuild.english.inflection import regular_bases
from kbuild.wordnet import Relation, Synset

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
