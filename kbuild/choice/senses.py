"""Which senses are meant: by a sentence, or by the other words that are named."""

import math
import re
from base64 import b64decode
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from kbuild.choice.lookup import WORD_MODULES, WordSense, base_forms
from kbuild.errors import KbuildError
from kbuild.signatures import closeness, context_fit
from kbuild.store.queries import ask
from kbuild.store.results import Store

MAX_CONTEXT_LENGTH = 10_000

_CONTEXT_WINDOW = 12
# The word before says something of a word's part of speech.
_BEFORE_A_NOUN_PHRASE = re.compile("an?|the|my|your|his|its|our|their|every")
_BEFORE_A_VERB = re.compile("i|s?he|we|they|will|would|shall|should|can|could|may|might|must")
_WRONG_POS_PENALTY = 3.0

# How much closeness, from 0 to 1, counts against the logarithm of a sense's likelihood.
_CLOSENESS_WEIGHT = 8.0
_SHARED_CLUSTER_BONUS = 0.25
_MAX_ANCHOR_WORDS = 3
_ALIGNMENT_CONFIDENCE = 0.7


def plausibility(store: Store, senses: Sequence[WordSense], context: str | None) -> dict[str, float]:
    """How likely each of a word's senses is, by IRI, on a logarithmic scale."""
    likelihoods = _likelihoods(senses)
    if context is None:
        return {iri: context_fit(b"", likelihood, ()) for iri, likelihood in likelihoods.items()}
    if len(context) > MAX_CONTEXT_LENGTH:
        raise KbuildError(
            f"A context may have {MAX_CONTEXT_LENGTH:,} characters at most. Give just the sentence."
        )
    tokens = re.findall(r"\w+(?:-\w+)*", context.lower())
    own_words = {part for sense in senses for part in sense.word.split()}
    own_places = [place for place, token in enumerate(tokens) if own_words & base_forms(token).keys()]
    place = own_places[0] if own_places else 0
    window = range(max(0, place - _CONTEXT_WINDOW), min(len(tokens), place + _CONTEXT_WINDOW + 1))
    cues = _word_signatures(store, [tokens[each] for each in window if each not in own_places])
    before = tokens[place - 1] if place else ""
    signatures = _signatures(senses)
    return {
        sense.iri: context_fit(signatures[sense.iri], likelihoods[sense.iri], cues)
        - _WRONG_POS_PENALTY
        * bool((_BEFORE_A_NOUN_PHRASE if sense.pos == "v" else _BEFORE_A_VERB).fullmatch(before))
        for sense in senses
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
    is_unsigned = not any(signatures.values())

    def fit(sense: WordSense, anchor: WordSense) -> float:
        together = anchor.cluster_iri in offered_by[sense.iri] or sense.cluster_iri in offered_by[anchor.iri]
        near = closeness(signatures[sense.iri], signatures[anchor.iri])
        alike = near + _SHARED_CLUSTER_BONUS * together - (sense.pos != anchor.pos)
        if together and is_unsigned:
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


def _word_signatures(store: Store, tokens: Sequence[str]) -> list[bytes]:
    guesses = [list(base_forms(token)) for token in tokens]
    rows = ask(
        store, "pick/signatures", WORD_MODULES, word=[guess for each in guesses for guess in each] or [""]
    )
    known = {word: b64decode(signature) for word, signature in rows}
    return [found[0] for each in guesses if (found := [known[guess] for guess in each if guess in known])]
