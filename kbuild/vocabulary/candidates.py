"""A wide first guess at the senses that could stand in for each synset."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kbuild.vocabulary.matrices import (
    Rows,
    Sparse,
    best_in_groups,
    best_of_rows,
    cells,
    dots,
    nearest,
)
from kbuild.vocabulary.meanings import BLAMES, Meanings

_LINK_BONUS = {
    "hypernym": 0.3,
    "hyponym": 0.15,
    "head": 0.3,
    "satellite": 0.15,
    "also": 0.25,
    "sister": 0.2,
    "beside": 0.05,
    "grandparent": 0.1,
    "same family": 0.1,
    "near family": 0.03,
    "shared word": 0.05,
}
_NEAREST = 10
_LINKED_SYNSETS = 14
_LINKED_WORDS = 18
_LOWEST_COSINE = 0.15


class Pairs(NamedTuple):
    """Each pair is a synset's row and the row of a member that might stand in for its words."""

    synsets: Rows
    members: Rows

    @classmethod
    def joined(cls, parts: list["Pairs"]) -> "Pairs":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, chosen: np.ndarray | slice) -> "Pairs":
        return Pairs(self.synsets[chosen], self.members[chosen])


class Candidates:
    def __init__(self, meanings: Meanings, opposed: Sparse) -> None:
        self._meanings, self._opposed = meanings, opposed
        links = self._links = meanings.links
        self._pos = np.array(["nvar".index(synset.pos) for synset in links.inventory.synsets])
        self._linked = sum(bonus * links.synsets[name].minimum(1) for name, bonus in _LINK_BONUS.items())

    def first_guesses(self) -> Sparse:
        """Synsets by the words that WordNet, the dictionaries or the vectors put near them."""
        meanings, links, glosses = self._meanings, self._links, self._meanings.glosses.synsets
        everything = np.arange(links.synset_count)
        linked = (self._linked + nearest(glosses, self._pos, everything, everything, _NEAREST) / 100).tocoo()
        linked.data += dots(glosses, glosses, linked.row, linked.col)
        synsets = best_of_rows(linked, _LINKED_SYNSETS) + links.synsets["hypernym"] + self._milder()
        evidence = meanings.representatives @ meanings.alike + 2 * links.glosses["kinds"]
        return synsets @ links.membership + best_of_rows(evidence, _LINKED_WORDS) + links.glosses["kinds"]

    def _milder(self) -> Sparse:
        """For each synset that blames, the nearest that do not; its nearest of all would blame too."""
        meanings = self._meanings
        vectors = np.hstack([meanings.glosses.synsets, meanings.wider_synonyms.synsets * 0.6])
        blames = meanings.blame > BLAMES
        is_known = self._links.by_synset(meanings.usage > 2.3).sum(axis=1) > 0
        mild = np.flatnonzero(~blames & is_known)
        near = self._links.synsets["grandparent"] + self._links.synsets["beside"] @ self._heads()
        found = nearest(vectors, self._pos, np.flatnonzero(blames), mild, _NEAREST)
        return found + near.multiply(blames[:, None])

    def _heads(self) -> Sparse:
        return sparse.diags_array(self._links.synsets["satellite"].sum(axis=1).clip(max=1))

    def pairs(self, words: Sparse) -> Pairs:
        """Whatever led to a word, its sense that is nearest to the synset is the one to offer."""
        links, glosses = self._links, self._meanings.glosses.synsets
        words = words.tocoo()
        is_new = cells(links.membership, words.row, words.col) == 0
        senses = links.members_by_word[words.col[is_new]].tocoo()
        pairs = Pairs(words.row[is_new][senses.row].astype(np.intp), senses.col.astype(np.intp))
        theirs = links.synset_of[pairs.members]
        cosine = dots(glosses, glosses, pairs.synsets, theirs)
        fit = cosine + cells(self._linked, pairs.synsets, theirs) + 0.15 * np.sqrt(links.share[pairs.members])
        best = best_in_groups(senses.row, fit, 1)
        pairs, theirs = pairs.only(best), theirs[best]
        is_possible = (cosine[best] > _LOWEST_COSINE) & (self._pos[pairs.synsets] == self._pos[theirs])
        return pairs.only(is_possible & (cells(self._opposed, pairs.synsets, theirs) == 0))
