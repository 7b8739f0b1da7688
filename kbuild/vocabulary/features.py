"""What is known of a pair, as numbers for the judge."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

from kbuild.model import Pos
from kbuild.vocabulary.candidates import Pairs
from kbuild.vocabulary.cues import CUES
from kbuild.vocabulary.matrices import Rows, Sparse, Values, cells, dots, shares, unit_rows
from kbuild.vocabulary.meanings import Meanings
from kbuild.wordnet import Relation, Synset

_SYMMETRIC = ("synset", "near synset", "listed together", "wiktionary together", "webster together")

_SUBJECT_AXES = 24
_TELLING_FILES = ("noun.person", "noun.act", "noun.attribute", "noun.feeling", "noun.artifact", "adj.pert")


class Features:
    def __init__(self, meanings: Meanings, opposed: Sparse) -> None:
        self.meanings = meanings
        links = self.links = meanings.links
        families = shares(links.word_families())
        words = {
            **links.words,
            **{f"{name}, reversed": links.words[name].T for name in links.words if name not in _SYMMETRIC},
            "alike": meanings.alike,
            "alike families": families @ meanings.alike @ families.T,
        }
        self._evidence = {name: (meanings.representatives @ matrix).tocsr() for name, matrix in words.items()}
        self._evidence |= {f"gloss {field}": matrix for field, matrix in links.glosses.items()}
        self._evidence["alike, any word"] = (links.sense_weights @ meanings.alike).tocsr()
        self._evidence["alike, words linked"] = (links.membership @ meanings.alike.sign()).tocsr()
        self._opposite = unit_rows(opposed @ meanings.glosses.synsets)
        self._subjects = PCA(_SUBJECT_AXES, svd_solver="covariance_eigh").fit_transform(
            meanings.glosses.synsets
        )
        """What a synset is about: there are many words for anger, but one for each vegetable."""
        self._synset_facts = self._facts_of_synsets()
        self._member_facts = self._facts_of_members()

    def of(self, pairs: Pairs) -> Values:
        return np.stack([values for _, values in self.named(pairs)], axis=1, dtype=np.float32)

    def named(self, pairs: Pairs) -> Iterator[tuple[str, np.ndarray]]:
        meanings, links = self.meanings, self.links
        ours, theirs, word = pairs.synsets, links.synset_of[pairs.members], links.entry_of[pairs.members]
        for name, matrix in links.synsets.items():
            yield name, np.sqrt(cells(matrix, ours, theirs))
        for name, matrix in self._evidence.items():
            yield name, np.log1p(3 * cells(matrix, ours, word))
        for field, matrix in links.glosses.items():
            yield f"their gloss {field}", np.sqrt(dots(meanings.representatives, matrix, ours, theirs))
        for name in (
            "glosses",
            "forms",
            "letters",
            "synonyms",
            "wider_synonyms",
            "wordnet_neighbours",
            "wording",
        ):
            space = getattr(meanings, name)
            yield f"{name}, their word", _closeness(space.synsets, space.words, ours, word)
            yield f"{name}, their sense", _closeness(space.synsets, space.synsets, ours, theirs)
        glosses = meanings.glosses.synsets
        yield "gloss and form", dots(glosses, meanings.forms.words, ours, word)
        yield "form and gloss", dots(meanings.forms.synsets, glosses, ours, theirs)
        yield (
            "neighbours and synonyms",
            _closeness(meanings.wordnet_neighbours.synsets, meanings.synonyms.words, ours, word),
        )
        yield "near the opposite", dots(self._opposite, glosses, ours, theirs)
        yield "has an opposite", self._opposite[ours, 0] != 0
        blame = meanings.blame
        yield "milder", (blame[ours] - blame[theirs]).clip(min=0)
        yield "blames its kind", blame[ours] * cells(links.synsets["hypernym"], ours, theirs)
        yield "valence gap", np.abs(meanings.valence[ours] - meanings.valence[theirs])
        yield "valence product", meanings.valence[ours] * meanings.valence[theirs]
        for axis, values in enumerate((self._subjects[ours] + self._subjects[theirs]).T):
            yield f"subject {axis}", values
        files = self._files
        yield "same file", files[ours] == files[theirs]
        for name, values in self._synset_facts.items():
            yield f"our {name}", values[ours]
            if not name.startswith("is "):
                yield f"their {name}", values[theirs]
        for name, values in self._member_facts.items():
            yield name, values[pairs.members]

    def _facts_of_synsets(self) -> dict[str, np.ndarray]:
        synsets, links, meanings = self.links.inventory.synsets, self.links, self.meanings
        self._files = np.array([synset.lexicographer_file for synset in synsets])

        def pointed(synset: Synset, *relations: Relation) -> float:
            return float(np.log1p(len(synset.related(*relations))))

        return {
            **{f"is {pos}": np.array([synset.pos is pos for synset in synsets]) for pos in Pos},
            **{f"is {name}": self._files == name for name in _TELLING_FILES},
            "concreteness": np.array([each.lexicographer_file in CUES.concrete_files for each in synsets]),
            "kinds": np.array([pointed(synset, Relation.HYPONYM, Relation.SIMILAR) for synset in synsets]),
            "topic": np.array([pointed(synset, Relation.TOPIC) for synset in synsets]),
            "usage label": np.array([pointed(synset, Relation.USAGE) for synset in synsets]),
            "gloss length": np.log1p([len(synset.definition) for synset in synsets]),
            "word count": np.log([len(synset.names) for synset in synsets]),
            "descendants": np.log1p(_descendants(links.synsets["hyponym"])),
            "scorn": meanings.scorn,
            "valence": meanings.valence,
            "judgement": np.abs(meanings.valence),
            "usualness": meanings.representatives.multiply(links.sense_weights).sum(axis=1),
            "thesaurus size": np.log1p(meanings.representatives @ meanings.alike.sum(axis=1)),
        }

    def _facts_of_members(self) -> dict[str, np.ndarray]:
        links, members = self.links, self.links.inventory.members
        return {
            "share": np.sqrt(links.share),
            "likelihood": np.log([member.likelihood for member in members]),
            "commonness": np.array([member.commonness for member in members]),
            "senses": np.log(np.bincount(links.entry_of))[links.entry_of],
            "phrase": np.array([" " in member.word for member in members]),
            "links": np.log1p(self.meanings.alike.sum(axis=1))[links.entry_of],
        }


def _closeness(left: Any, right: Any, left_rows: Rows, right_rows: Rows) -> Values:
    cosines = dots(left, right, left_rows, right_rows)
    # Sparse rows share little, and a little means much.
    return np.sqrt(cosines) if sparse.issparse(left) else cosines


def _descendants(children: Sparse) -> np.ndarray:
    """Counted to four levels down."""
    count = np.zeros(children.shape[0])
    for _ in range(4):
        count = children @ (1 + count)
    return count
