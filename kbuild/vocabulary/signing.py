"""Signatures: the signs of a vector's first coordinates, which ``kbuild.signatures`` compares."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from wordfreq import zipf_frequency

from kbuild.english.embeddings import Vectors, embed
from kbuild.model import Pos
from kbuild.vocabulary.matrices import Sparse, by_rarity, capped, from_cells, shares, unit_rows
from kbuild.vocabulary.meanings import Meanings
from kbuild.wordnet import Relation

# On the Zipf scale. Commoner words say nothing about a sentence, and rarer ones are seldom in it.
_TELLING_WORDS = (2.7, 5.95)
# Signatures do not compress, and the other coordinates find hardly any more senses.
_BITS = 192
_WORD = re.compile("[a-z]+")
_RELATIVES = (
    Relation.HYPERNYM,
    Relation.HYPONYM,
    Relation.DERIVATION,
    Relation.TOPIC,
    Relation.ATTRIBUTE,
    Relation.SIMILAR,
    Relation.PART_OF,
    Relation.PART,
)


class Signatures:
    """A word's signature stands for its meanings and the glosses that use it.

    A synset's signature stands for its gloss, the words that its examples put beside it, and its relatives.
    """

    def __init__(self, meanings: Meanings, close_synsets: Sparse) -> None:
        links = meanings.links
        inventory, synsets = links.inventory, links.inventory.synsets
        self._wordnet = inventory.wordnet
        self._synset_rows = inventory.synset_rows
        words = sorted(
            {member.word for member in inventory.members + inventory.names if _is_telling(member.word)}
        )
        self._columns = {word: column for column, word in enumerate(words)}
        self._column_of = cache(self._find_column)

        glosses = _centred(meanings.glosses.synsets)
        definitions = self._words_in([synset.definition for synset in synsets])
        own = self._words_in([" ".join(synset.names) for synset in synsets])
        examples = capped(self._words_in([" ".join(synset.examples) for synset in synsets]) > own)
        found = (
            (self._columns[member.word], synset, member.likelihood)
            for member, synset in zip(inventory.members, links.synset_of, strict=True)
            if member.word in self._columns
        )
        senses = from_cells(found, (len(words), len(synsets)))
        of_words = unit_rows(
            _centred(embed(words))
            + unit_rows(senses @ glosses)
            + unit_rows((definitions + examples).T @ glosses)
        )
        alone = glosses + 0.6 * unit_rows(by_rarity(examples) @ of_words)
        alone = unit_rows(alone + 0.3 * unit_rows(by_rarity(definitions) @ of_words))
        relatives = close_synsets.multiply(close_synsets > 0.5).power(2) + links.pointers(*_RELATIVES) / 2
        self._of_synsets = _signs(alone + 0.7 * unit_rows(shares(relatives) @ alone))
        self.of_words = dict(zip(words, _signs(of_words), strict=True))

    def of_synset(self, synset: str) -> bytes:
        """Empty for a proper name."""
        return self._of_synsets[self._synset_rows[synset]] if synset in self._synset_rows else b""

    def _words_in(self, texts: Sequence[str]) -> Sparse:
        found = (
            (row, column, 1)
            for row, text in enumerate(texts)
            for column in map(self._column_of, _WORD.findall(text.lower()))
            if column is not None
        )
        return capped(from_cells(found, (len(texts), len(self._columns))))

    def _find_column(self, form: str) -> int | None:
        if zipf_frequency(form, "en") >= _TELLING_WORDS[1]:
            return None
        bases = (base for pos in Pos for base in self._wordnet.base_forms(form, pos))
        return next((self._columns[word] for word in (form, *bases) if word in self._columns), None)


def _is_telling(word: str) -> bool:
    rarest, commonest = _TELLING_WORDS
    return word.isalpha() and len(word) > 2 and rarest <= zipf_frequency(word, "en") < commonest


def _centred(vectors: Vectors) -> Vectors:
    return np.asarray(unit_rows(vectors - vectors.mean(axis=0)), dtype=np.float32)


def _signs(vectors: Vectors) -> list[bytes]:
    kept = vectors[:, :_BITS]
    return [bits.tobytes() for bits in np.packbits(kept > kept.mean(axis=0), axis=1)]
