"""What a first judgement of all pairs adds to each one: near-synonyms are mutual, and share their own."""

import numpy as np
from scipy import sparse

from kbuild.vocabulary.candidates import Pairs
from kbuild.vocabulary.links import Links
from kbuild.vocabulary.matrices import Sparse, Values, best_in_groups, best_of_rows, cells, dots, unit_rows

_FURTHER_WORDS = 24


def between_synsets(links: Links, pairs: Pairs, fit: Values) -> Sparse:
    """For two synsets, the fit of the second one's best word."""
    theirs = links.synset_of[pairs.members]
    best = best_in_groups(pairs.synsets * links.synset_count + theirs, fit, 1)
    return sparse.csr_array((fit[best], (pairs.synsets[best], theirs[best])), shape=(links.synset_count,) * 2)


class Network:
    def __init__(self, links: Links, pairs: Pairs, fit: Values) -> None:
        self._links = links
        self._synsets = between_synsets(links, pairs, fit)
        places = (pairs.synsets, links.entry_of[pairs.members])
        words = sparse.csr_array((fit, places), shape=links.membership.shape) + links.membership

        strong = ((self._synsets + self._synsets.T) / 2).power(3)
        strong = strong.multiply(best_of_rows(strong, 12)).tocsr()
        self._tightness = np.sqrt(strong.sum(axis=1))
        self._best = self._synsets.max(axis=1).toarray()
        self._further = sparse.diags_array(1 / (0.3 + strong.sum(axis=1))) @ strong @ words.power(2)
        self._profiles = unit_rows(words.power(2))

    def further_words(self) -> Sparse:
        """Synsets by the words that suit their closest synsets."""
        return best_of_rows(self._further.multiply(self._further > 0.08), _FURTHER_WORDS)

    def features(self, pairs: Pairs) -> Values:
        ours, theirs = pairs.synsets, self._links.synset_of[pairs.members]
        columns = [
            cells(self._synsets, ours, theirs),
            cells(self._synsets, theirs, ours),
            np.sqrt(cells(self._further, ours, self._links.entry_of[pairs.members])),
            np.sqrt(dots(self._profiles, self._profiles, ours, theirs)),
            *(values[rows] for values in (self._best, self._tightness) for rows in (ours, theirs)),
        ]
        return np.stack(columns, axis=1, dtype=np.float32)
