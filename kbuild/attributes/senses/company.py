"""What a corpus shows of each sense, although it counts only words.

A sense is known by its kin: the *bank* that is like *shore* and *slope* has a river, as they do.
"""

from dataclasses import dataclass
from typing import Self

import networkx as nx
import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from kbuild.attributes.contexts import context_vectors
from kbuild.attributes.features import (
    ATTRIBUTES,
    CONJUNCT,
    Features,
    Floats,
    Indices,
    Matrix,
    mutual_information,
    strongest,
)
from kbuild.attributes.senses.inventory import FIELDS, Inventory
from kbuild.english.embeddings import embed
from kbuild.model import Pos

_DIMENSIONS = 96
_FEATURES_A_NOUN = 150
# A noun with so many counts is trusted by half.
_HALF_TRUST = 50
# The weight of the whole corpus's subject beside a noun's own company. The fewer its nouns, the higher.
_SUBJECT, _FEW_NOUNS = 15.0, 100
_FIELD_VECTORS = 0.3 * np.eye(len(FIELDS), dtype=np.float32)


@dataclass(frozen=True)
class View:
    """Vectors of the inventory's nouns, and of each sense's kin. Thin evidence makes them short."""

    nouns: Floats
    kin: Floats


@dataclass(frozen=True)
class Company:
    number: dict[str, int]
    """Each noun's row."""
    traits: Floats
    """Each sense's gloss and field as one vector."""
    topics: Floats
    """For each noun, the direction of the traits of the nouns that it is found with."""
    usage: View
    """By every relation."""
    as_concept: View
    as_attribute: View
    """In one space with ``as_concept``: a concept points towards its attributes."""
    kin: Matrix
    """For each sense, the share that each other noun has in standing for it."""
    lifts: Matrix
    """By concept and attribute, how much oftener than by chance they are seen together."""

    def kin_lifts(self, senses: Indices, attributes: Indices) -> Floats:
        """How strongly the kin of a concept's senses (rows) have each of some attributes."""
        if len(senses) == 1:
            return np.zeros((1, len(attributes)))  # There is nothing to choose.
        return np.asarray(np.log1p((self.kin[senses] @ self.lifts).toarray()[:, attributes]))

    def kin_lifts_under(self, senses: Indices, concept: int) -> Floats:
        """How strongly a concept has the kin of each of its attributes' senses."""
        cells, own = (
            slice(*self.lifts.indptr[concept : concept + 2]),
            np.zeros(self.lifts.shape[1], np.float32),
        )
        own[self.lifts.indices[cells]] = self.lifts.data[cells]
        return np.asarray(np.log1p(self.kin[senses] @ own))

    @classmethod
    def of(cls, inventory: Inventory, features: Features) -> Self:
        rows = features.rows(inventory.nouns)
        evidence = features.evidence[rows, None]
        kin = _kin(inventory)

        def view(vectors: Floats) -> View:
            nouns = (normalize(vectors) * evidence / (evidence + _HALF_TRUST)).astype(np.float32)
            sums = kin @ nouns
            return View(nouns, sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 0.3))

        usage, _ = _factors(strongest(context_vectors(features, rows), _FEATURES_A_NOUN))
        affinities = mutual_information(features.pooled(*ATTRIBUTES), rows)[:, rows]
        owners, owned = _factors(affinities, trim=False)
        shares = normalize(kin @ sparse.diags_array(np.log1p(evidence[:, 0])), norm="l1")
        traits = np.hstack([inventory.glosses, _FIELD_VECTORS[inventory.fields]])
        number = {noun: row for row, noun in enumerate(inventory.nouns)}
        topics = _topics(inventory, features, traits)
        return cls(
            number,
            traits,
            topics,
            view(usage),
            view(owners),
            view(owned),
            Matrix(shares, dtype=np.float32),
            affinities.power(2),
        )


def _factors(matrix: Matrix, *, trim: bool = True) -> tuple[Floats, Floats]:
    """Short vectors for the rows and for the columns. ``trim`` leaves out the empty columns."""
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], 1)), np.zeros((matrix.shape[1], 1))
    matrix = normalize(matrix[:, np.unique(matrix.indices)] if trim else matrix).astype(np.float32)
    rows, scales, columns = randomized_svd(matrix, _DIMENSIONS, n_iter=2, random_state=0)
    return rows * np.sqrt(scales), columns.T * np.sqrt(scales)


def _kin(inventory: Inventory) -> Matrix:
    """For each sense, how far each other noun stands for its synonyms, parents, children and siblings."""
    tree = nx.DiGraph()
    tree.add_nodes_from(synset.id for synset in inventory.synsets)
    tree.add_edges_from((synset.id, parent) for synset in inventory.synsets for parent in synset.hypernyms)
    up = nx.to_scipy_sparse_array(tree, dtype=np.float32)
    down = sparse.diags_array((up.sum(axis=0) + 1) ** -0.5) @ up.T
    near = sparse.eye_array(len(tree)) + up + down + up @ down + 0.5 * up @ up
    node, noun = ({name: at for at, name in enumerate(names)} for names in (tree, inventory.nouns))
    nodes, nouns = np.array([(node[lemma.synset], noun[lemma.word]) for lemma in inventory.lemmas]).T
    names = Matrix((inventory.shares**2, (nodes, nouns)), (len(node), len(noun)))
    kin = (near.tocsr()[nodes] @ names).tocoo()
    kin.data[kin.col == nouns[kin.row]] = 0
    return Matrix(kin, dtype=np.float32)


def _topics(inventory: Inventory, features: Features, traits: Floats) -> Floats:
    counts, rows = features.pooled(CONJUNCT, "value", *ATTRIBUTES), features.rows(inventory.nouns)
    company = mutual_information(counts, rows).multiply(counts[rows].log1p()).tocsr()[:, rows]
    meanings = np.array([inventory.shares[own] @ traits[own] for own in map(inventory.rows, inventory.nouns)])
    meanings -= _ordinary_traits(inventory)
    # In a broad corpus the nouns' mean is a bias to remove. In a narrow one it is the subject.
    mean = meanings.mean(axis=0)
    subject = _SUBJECT * (1 + _FEW_NOUNS / len(meanings)) * mean
    return np.asarray(normalize(company @ (meanings - mean) + subject), np.float32)


def _ordinary_traits(inventory: Inventory) -> Floats:
    """The mean of a spread of common nouns' senses: what a text on no subject in particular would have."""
    wordnet = inventory.wordnet
    firsts = (wordnet.lemmas(noun)[0] for noun in sorted(wordnet.words(Pos.NOUN))[::97])
    synsets = [wordnet.synset(lemma.synset) for lemma in firsts if lemma.count]
    fields = [FIELDS.index(synset.lexicographer_file) for synset in synsets]
    glosses = embed([synset.description for synset in synsets])
    return np.asarray(np.hstack([glosses, _FIELD_VECTORS[fields]]).mean(axis=0))
