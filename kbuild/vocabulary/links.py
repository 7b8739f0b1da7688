"""What WordNet and the dictionaries say of pairs of synsets and pairs of words, as sparse matrices."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from kbuild.model import Pos
from kbuild.vocabulary.dictionaries import Definition, Dictionaries, Entry
from kbuild.vocabulary.glosses import DefiningWords, defining_words
from kbuild.vocabulary.inventory import Inventory
from kbuild.vocabulary.matrices import Sparse, capped, from_cells, off_diagonal, shares
from kbuild.wordnet import Relation

_WORD_FAMILY = (Relation.DERIVATION, Relation.PERTAINS_TO, Relation.PARTICIPLE_OF)


class Links:
    """``synsets`` and ``words`` hold one square matrix for each kind of evidence, by name."""

    def __init__(self, inventory: Inventory, dictionaries: Dictionaries) -> None:
        self.inventory = inventory
        self.dictionaries = dictionaries
        members = inventory.members
        self.synset_of = np.array([inventory.synset_rows[member.synset] for member in members])
        self.entry_of = np.array([inventory.entry_rows[member.entry] for member in members])
        self.synset_count, self.entry_count = len(inventory.synset_rows), len(inventory.entry_rows)

        found = ((entry, member, 1) for member, entry in enumerate(self.entry_of))
        self.members_by_word = from_cells(found, (self.entry_count, len(members)))

        likelihoods = np.array([member.likelihood for member in members], dtype=np.float32)
        self.share = (likelihoods / np.bincount(self.entry_of, likelihoods)[self.entry_of]).astype(np.float32)
        """For each member, its part of the word's uses in that part of speech."""
        self.membership = self.by_synset(np.ones_like(self.share))
        self.sense_weights = self.by_synset(np.sqrt(self.share))
        """Synsets by words: how far what is said of the word can be taken as said of the synset."""
        self.glosses = self._defined_by(
            [Definition(Entry("", synset.pos), synset.definition) for synset in inventory.synsets]
        )
        """Synsets by the words that define them, for each field of ``DefiningWords``."""
        self.synsets = self._synset_links()
        self.words = self._word_links(dictionaries)

    def by_synset(self, values: np.ndarray) -> Sparse:
        """A value for each member, as a matrix of synsets by words."""
        shape = (self.synset_count, self.entry_count)
        return sparse.csr_array((values.astype(np.float32), (self.synset_of, self.entry_of)), shape=shape)

    def pointers(self, *relations: Relation) -> Sparse:
        rows = self.inventory.synset_rows
        found = (
            (row, rows[target], 1)
            for row, synset in enumerate(self.inventory.synsets)
            for target in synset.related(*relations)
            if target in rows
        )
        return from_cells(found, (self.synset_count,) * 2)

    def _synset_links(self) -> dict[str, Sparse]:
        above, similar = self.pointers(Relation.HYPERNYM), self.pointers(Relation.SIMILAR)
        also = self.pointers(Relation.ALSO_SEE, Relation.VERB_GROUP)
        also = capped(also + also.T)
        is_satellite = [synset.id.endswith("s") for synset in self.inventory.synsets]
        head = sparse.diags_array(np.array(is_satellite, dtype=np.float32)) @ similar
        itself = sparse.eye_array(self.synset_count, dtype=np.float32)
        parent = above + head
        family = self.pointers(*_WORD_FAMILY)
        family = capped(family + family.T)
        near = parent + parent.T + also
        links = {
            "hypernym": above,
            "hyponym": above.T,
            "head": head,
            "satellite": head.T,
            "also": also,
            "grandparent": above @ above,
            # The fewer sisters there are, the more it means to be one.
            "sister": parent @ shares(parent.T.tocsr()).sqrt(),
            "beside": (itself + head) @ also @ (itself + head).T,
            "same family": family @ family,
            "near family": family @ near @ family,
            "shared word": self.membership @ self.membership.T,
        }
        return {name: off_diagonal(matrix) for name, matrix in links.items()}

    def _word_links(self, dictionaries: Dictionaries) -> dict[str, Sparse]:
        near = sum(self.synsets[name] for name in ("hypernym", "hyponym", "head", "satellite", "also"))
        links = {
            "synset": self.sense_weights.T @ self.sense_weights,
            "near synset": self.sense_weights.T @ near @ self.sense_weights,
            **self._list_links(dictionaries.synonym_lists),
        }
        for field, defined_by in self.glosses.items():
            links[f"wordnet {field}"] = self.sense_weights.T @ defined_by
        for name in ("wiktionary", "webster"):
            links |= self._definition_links(name, getattr(dictionaries, name))
        return {name: off_diagonal(matrix) for name, matrix in links.items()}

    def _list_links(self, synonym_lists: Sequence[Sequence[Entry]]) -> dict[str, Sparse]:
        heads = self._rows_of([entries[:1] for entries in synonym_lists])
        listed = self._rows_of(synonym_lists)
        return {"listed under": heads.T @ listed, "listed together": listed.T @ listed}

    def _definition_links(self, name: str, definitions: list[Definition]) -> dict[str, Sparse]:
        definitions = [each for each in definitions if each.entry in self.inventory.entry_rows]
        seen: Counter[Entry] = Counter()
        weights = []
        for definition in definitions:
            seen[definition.entry] += 1
            weights.append((1 if definition.is_current else 0.3) / seen[definition.entry] ** 0.5)
        weighted = sparse.diags_array(np.array(weights, dtype=np.float32))
        defined = (weighted @ self._rows_of([[each.entry] for each in definitions])).T
        defined_by = self._defined_by(definitions)
        links = {f"{name} {field}": defined @ words for field, words in defined_by.items()}
        return links | {f"{name} together": defined_by["equivalents"].T @ defined_by["equivalents"]}

    def _defined_by(self, definitions: Sequence[Definition]) -> dict[str, Sparse]:
        found = [
            defining_words(each.gloss, each.entry.pos, self.inventory.entry_rows) for each in definitions
        ]
        return {
            field: self._rows_of(
                [
                    [(word, definition.entry.pos) for word in (*words[at], *definition.synonyms)]
                    for definition, words in zip(definitions, found, strict=True)
                ]
            )
            for at, field in enumerate(DefiningWords._fields)
        }

    def _rows_of(self, groups: Sequence[Iterable[tuple[str, Pos]]]) -> Sparse:
        """One row for each group, with a 1 for each of its words."""
        rows: dict[tuple[str, Pos], int] = {**self.inventory.entry_rows}  # type: ignore[dict-item]
        found = ((at, rows[entry], 1) for at, group in enumerate(groups) for entry in group if entry in rows)
        return capped(from_cells(found, (len(groups), self.entry_count)))

    def word_families(self) -> Sparse:
        """Words by the words of other parts of speech that they derive from or give rise to."""
        inventory, found = self.inventory, []
        for synset in inventory.synsets:
            for symbol, target, ours, theirs in synset.pointers:
                if symbol in _WORD_FAMILY and ours:
                    other = inventory.wordnet.synset(target)
                    pair = (
                        Entry(synset.words[ours - 1], synset.pos),
                        Entry(other.words[theirs - 1], other.pos),
                    )
                    if all(entry in inventory.entry_rows for entry in pair):
                        found.append((inventory.entry_rows[pair[0]], inventory.entry_rows[pair[1]], 1))
        family = from_cells(found, (self.entry_count,) * 2)
        return capped(family + family.T)
