"""Signatures for the listed senses, blended from those that the model made."""

from collections.abc import Iterable, Sequence

import numpy as np

from kbuild.embeddings import DIMENSIONS, Vectors
from kbuild.model import Vocabulary
from kbuild.vocabulary.thesaurus.listings import Meaning

_OFFERS_WEIGHT = 0.5
_CUES_WEIGHT = 1.6


class Signer:
    def __init__(self, modelled: Vocabulary) -> None:
        self._of_words = modelled.word_signatures
        self._of_synsets = {
            sense.synset: cluster.signature for cluster in modelled.clusters for sense in cluster.senses
        }

    def sign(self, head: Meaning, offers: Sequence[Meaning], cues: Sequence[str]) -> bytes:
        """The synset's signature, drawn towards the words that tell this sense from the word's others."""
        own = self._of_synsets.get(head.synset, b"")
        if own and not cues:
            return own
        blend = (
            _direction([own])
            + _OFFERS_WEIGHT * _direction(self._of_synsets.get(each.synset, b"") for each in offers)
            + _CUES_WEIGHT * _direction(self._of_words.get(cue, b"") for cue in cues)
        )
        return np.packbits(blend > 0).tobytes() if blend.any() else b""


def _direction(signatures: Iterable[bytes]) -> Vectors:
    """The unit vector that they share; zero if all are empty."""
    bits = np.unpackbits(np.frombuffer(b"".join(signatures), np.uint8)).reshape(-1, DIMENSIONS)
    total = (bits.astype(np.float32) - 0.5).sum(axis=0)
    return np.asarray(total / (np.linalg.norm(total) or 1), dtype=np.float32)
