"""Which senses are meant: by a sentence, or by the other words that are named."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from kbuild.choice.context import context_fits
from kbuild.choice.lookup import WORD_MODULES, WordSense
from kbuild.signatures import closeness
from kbuild.store.queries import ask
from kbuild.store.results import Store

# How much closeness, from 0 to 1, counts against the logarithm of a sense's likelihood.
_CLOSENESS_WEIGHT = 8.0
_SHARED_CLUSTER_BONUS = 0.25
_MAX_ANCHOR_WORDS = 3
_SMOOTHING = 10
_ALIGNMENT_CONFIDENCE = 0.7


def plausibility(store: Store, senses: Sequence[WordSense], context: str | None) -> dict[str, float]:
    """How likely each of a word's senses is, by IRI, on a logarithmic scale."""
    fits = {} if context is None else context_fits(store, senses, _signatures(senses), context)
    return {
        iri: math.log(likelihood + _SMOOTHING) + fits.get(iri, 0)
        for iri, likelihood in _likelihoods(senses).items()
    }


def closest_senses(
    store: Store, words: Sequence[Sequence[WordSense]], context: str | None
) -> list[WordSense]:
    """One sense of each word, such that they are close to each other and likely in themselves."""
    offered_by = defaultdict(set)
    labels = sorted({sense.word for senses in words for sense in senses})
    for sense_iri, cluster_iri in ask(store, "pick/offered-with", WORD_MODULES, word=labels):
        offered_by[sense_iri].add(cluster_iri)
    likely = {iri: fit for senses in words for iri, fit in plausibility(store, senses, context).items()}
    signatures = _signatures([sense for senses in words for sense in senses])
    lacks_signatures = not any(signatures.values())

    def fit(sense: WordSense, anchor: WordSense) -> float:
        together = anchor.cluster_iri in offered_by[sense.iri] or sense.cluster_iri in offered_by[anchor.iri]
        near = closeness(signatures[sense.iri], signatures[anchor.iri])
        alike = near + _SHARED_CLUSTER_BONUS * together - (sense.pos != anchor.pos)
        if together and lacks_signatures:
            alike = 1.0
        return _CLOSENESS_WEIGHT * alike + likely[sense.iri]

    best, best_fit = [], -math.inf
    for anchor_senses in words[:_MAX_ANCHOR_WORDS]:
        for anchor in anchor_senses:
            chosen = [
                anchor if senses is anchor_senses else max(senses, key=partial(fit, anchor=anchor))
                for senses in words
            ]
            total = likely[anchor.iri] + sum(fit(sense, anchor) for sense in chosen if sense is not anchor)
            if total > best_fit:
                best, best_fit = chosen, total
    return best


def _signatures(senses: Sequence[WordSense]) -> dict[str, bytes]:
    """A dictionary's cluster has no signature, and borrows that of the same sense in the vocabulary."""
    of_synsets = {sense.synset: sense.signature for sense in senses if sense.signature}
    return {sense.iri: sense.signature or of_synsets.get(sense.synset, b"") for sense in senses}


def _likelihoods(senses: Sequence[WordSense]) -> dict[str, int]:
    """A book's sense is listed late, but is nearly as likely as the same sense in the vocabulary."""
    of_synsets = {sense.synset: sense.likelihood for sense in senses if sense.signature}
    return {
        sense.iri: max(sense.likelihood, int(_ALIGNMENT_CONFIDENCE * of_synsets.get(sense.synset, 0)))
        for sense in senses
    }
