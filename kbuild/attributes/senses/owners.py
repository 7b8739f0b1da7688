"""How like a concept is to the typical owners of an attribute's sense: a *heptagon* is like a *triangle*."""

import numpy as np

from kbuild.attributes.features import Floats, Indices
from kbuild.attributes.senses.inventory import Inventory, usual_senses
from kbuild.english.embeddings import embed

OWNER_CLUES = ("has owners", "owner's word", "owner's gloss", "owner's class")


class Owners:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        usual = usual_senses("attribute")
        named = [usual.get(lemma.word, {}).get(lemma.number, []) for lemma in inventory.lemmas]
        words = sorted({word for some in named for word in some})
        # Number 0 fills up the shorter lists, and is like nothing.
        self._numbers = {word: number for number, word in enumerate(words, 1)}
        self._vectors = np.pad(embed(words), [(1, 0), (0, 0)])
        self._lists = np.zeros((len(named), 1 + max(map(len, named))), np.intp)
        for row, some in enumerate(named):
            self._lists[row, : len(some)] = [self._numbers[word] for word in some]

    def clues(self, concept: str, senses: Indices) -> Floats:
        """By ``OWNER_CLUES``, the concept's senses and ``senses``: how well the best owner fits."""
        inventory, wordnet = self._inventory, self._inventory.wordnet
        rows = inventory.rows(concept)
        fits = np.zeros((len(OWNER_CLUES), len(rows), len(self._vectors)), np.float32)
        fits[0, :, 1:] = 1
        fits[1] = self._vectors @ inventory.word_vectors[concept]
        fits[2] = inventory.glosses[rows] @ self._vectors.T
        for at, row in enumerate(rows):
            for above, steps in reversed(wordnet.ancestors(inventory.synsets[row].id).items()):
                for word in self._numbers.keys() & wordnet.synset(above).names:
                    fits[3, at, self._numbers[word]] = 0.9**steps
        return np.asarray(fits[:, :, self._lists[senses]].max(axis=3))
