"""Pretrained vectors of a list of nouns and of their definitions, for the best model alone."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from kbuild.attributes.senses.inventory import common_senses, head_noun, usual_shares
from kbuild.english.embeddings import Vectors, embed
from kbuild.wordnet import load_wordnet

_MAX_SENSES = 8
_NEIGHBOURS = 8
_SAY_OF_NEIGHBOURS, _ROUNDS = 15.0, 2
_SAY_OF_THE_WORD = 0.6
_SENSES_AT_ONCE = 2000


def noun_vectors(nouns: Sequence[str]) -> Vectors:
    """Unit vectors, less what the nouns have in common."""
    # An article makes the model read a word as a noun.
    words = embed(nouns) + embed([f"a {noun}" for noun in nouns])
    return _centred(_SAY_OF_THE_WORD * _centred(words) + _meanings(nouns))


def _meanings(nouns: Sequence[str]) -> Vectors:
    """Each noun's definitions, weighted by how well they suit the list: among coins, a *mark* is one too."""
    wordnet = load_wordnet()
    senses = []
    for row, noun in enumerate(nouns):
        if head := head_noun(noun, wordnet):
            lemmas = common_senses(head, wordnet)[:_MAX_SENSES]
            texts = (wordnet.synset(lemma.synset).description for lemma in lemmas)
            senses += [(row, *each) for each in zip(texts, usual_shares(head, wordnet, lemmas), strict=True)]
        else:
            senses.append((row, noun, 1.0))
    owners, shares = np.array([each[0] for each in senses]), np.array([each[2] for each in senses])
    glosses = embed([each[1] for each in senses])
    glosses = normalize(glosses - shares @ glosses / shares.sum()).astype(np.float32)

    def mixed(weights: Vectors) -> Vectors:
        return np.asarray(
            normalize(sparse.csr_array((weights, (owners, range(len(owners))))) @ glosses), np.float32
        )

    meanings, neighbours = mixed(shares), min(_NEIGHBOURS, len(nouns) // 3 + 1)
    for _ in range(_ROUNDS):
        fits = []
        for start in range(0, len(glosses), _SENSES_AT_ONCE):
            some = slice(start, start + _SENSES_AT_ONCE)
            nearness = glosses[some] @ meanings.T
            nearness[np.arange(len(nearness)), owners[some]] = 0
            fits.append(np.sort(nearness)[:, -neighbours:].mean(axis=1))
        meanings = mixed(np.sqrt(shares) * np.exp(_SAY_OF_NEIGHBOURS * np.concatenate(fits)))
    return meanings


def _centred(vectors: Vectors) -> Vectors:
    return np.asarray(normalize(vectors - vectors.mean(axis=0)))
