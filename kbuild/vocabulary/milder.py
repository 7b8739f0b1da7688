"""Milder words for those that blame. Dictionaries seldom link the two, since they differ in what matters."""

import numpy as np
from scipy import sparse

from kbuild.vocabulary.candidates import Pairs
from kbuild.vocabulary.dictionaries import Contrast
from kbuild.vocabulary.matrices import Rows, Sparse, Values, best_in_groups, dots, from_cells
from kbuild.vocabulary.meanings import Meanings
from kbuild.vocabulary.network import between_synsets

_LIKELY_SENSE_BONUS = 0.12
_CLOSE = 0.72
_VIA_CLOSE_SYNSET = 0.8
_VIA_SIMILAR_WORD = 0.85


def milder_offers(meanings: Meanings, pairs: Pairs, fit: Values) -> Sparse:
    """Synsets by milder members: 1 where a contrast says so, and less where it says so of a close synset."""
    links = meanings.links
    rows = links.inventory.synset_rows
    found = (
        (rows[contrast.synset], member, 1)
        for contrast in links.dictionaries.contrasts
        if contrast.synset in rows
        for member in _senses_meant(meanings, contrast)
    )
    listed = from_cells(found, (links.synset_count, len(links.synset_of))).sign()

    return listed.maximum(_of_close_synsets(meanings, listed, pairs, fit)).maximum(
        _like_the_listed(meanings, listed, pairs, fit)
    )


def _of_close_synsets(meanings: Meanings, listed: Sparse, pairs: Pairs, fit: Values) -> Sparse:
    """What is listed for "stingy" also serves for "penurious"."""
    links = meanings.links
    close = between_synsets(links, pairs, fit)
    close = (close + close.T) / 2
    shared = (close.multiply(close > _CLOSE).power(2) @ listed).tocoo()
    # Only a synset that blames more than the word does gains by it.
    gains = meanings.blame[shared.row] > meanings.blame[links.synset_of[shared.col]]
    shared.data = gains * np.tanh(shared.data) * _VIA_CLOSE_SYNSET
    return shared.tocsr()


def _like_the_listed(meanings: Meanings, listed: Sparse, pairs: Pairs, fit: Values) -> Sparse:
    """Where "thrifty" is listed, "provident" also serves, if it is near the harsher word too."""
    links, glosses = meanings.links, meanings.glosses.synsets
    homes = from_cells(((at, home, 1) for at, home in enumerate(links.synset_of)), listed.shape[::-1])
    like = sparse.csr_array((fit * (fit > _CLOSE), pairs), shape=listed.shape).power(3) + homes.T
    found = (listed @ homes @ like).tocoo()
    theirs = links.synset_of[found.col]
    nearness = dots(glosses, glosses, found.row, theirs) + 0.3 * np.sqrt(links.share[found.col]) + 0.08
    gains = meanings.blame[found.row] > meanings.blame[theirs]
    found.data = (
        gains * np.minimum(np.sqrt(np.tanh(found.data)) * nearness, _VIA_CLOSE_SYNSET) * _VIA_SIMILAR_WORD
    )
    return found.tocsr()


def _senses_meant(meanings: Meanings, contrast: Contrast) -> Rows:
    """For each milder word, the member that is closest to the synset and to the other milder words."""
    links = meanings.links
    rows = links.inventory.entry_rows
    words = np.array([rows[entry] for entry in contrast.milder if entry in rows], dtype=np.intp)
    word_of, members = links.members_by_word[words].nonzero()
    spaces = (meanings.glosses, meanings.wider_synonyms)
    harsh = np.hstack([space.synsets[links.inventory.synset_rows[contrast.synset]] for space in spaces])
    senses = np.hstack([space.synsets[links.synset_of[members]] for space in spaces])
    usual = np.hstack([space.words[words] for space in spaces])
    others = 2 * harsh + usual.sum(axis=0) - usual
    others /= np.linalg.norm(others, axis=1, keepdims=True)
    closeness = np.vecdot(senses, others[word_of]) + _LIKELY_SENSE_BONUS * np.sqrt(links.share[members])
    return np.asarray(members[best_in_groups(word_of, closeness, 1)], dtype=np.intp)
