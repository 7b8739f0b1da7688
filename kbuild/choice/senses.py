"""In which senses some words are meant when they are named together."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from kbuild.choice.lookup import WordSense, about_words
from kbuild.model import Precedence
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

# How much each kind of likeness counts against the logarithm of a sense's likelihood.
_OFFERS = 4.0
_OFFER_EACH_OTHER = 1.5
_SAME_SYNSET = 2.0
_SHARED_MEMBERS = 6.0
_OTHER_POS = -8.0
_STANDING = {Precedence.USER: 3.0, Precedence.LEXICON: 0.0, Precedence.BOOK: -6.0, Precedence.PLAIN: -0.5}
_MAX_ANCHOR_WORDS = 3
_SMOOTHING = 10


def plausibility(sense: WordSense, *, wants_statements: bool = False) -> float:
    """How likely a sense is to be the one meant, on a logarithmic scale."""
    standing = Precedence(sense.precedence)
    if wants_statements and standing is Precedence.BOOK:
        standing = Precedence.USER
    return math.log(sense.likelihood + _SMOOTHING) + _STANDING[standing]


def closest_senses(
    store: Store, words: Sequence[Sequence[WordSense]], likely: Mapping[str, float]
) -> list[WordSense]:
    """One sense of each word, such that they are close to each other and ``likely`` in themselves."""
    labels = sorted({sense.word for senses in words for sense in senses})
    members = defaultdict(set)
    for meant, member in ask(store, "pick/members", about_words(labels, Reach.SENSES), word=labels):
        members[meant].add(member)

    def fit(sense: WordSense, anchor: WordSense) -> float:
        ours, theirs = members[sense.iri], members[anchor.iri]
        offers = anchor.iri in ours, sense.iri in theirs
        return float(
            likely[sense.iri]
            + _OFFERS * any(offers)
            + _OFFER_EACH_OTHER * all(offers)
            + _SAME_SYNSET * (sense.synset is not None and sense.synset == anchor.synset)
            + _SHARED_MEMBERS * min(0.5, len(ours & theirs) / (len(ours) * len(theirs)) ** 0.5)
            + _OTHER_POS * (sense.pos != anchor.pos)
        )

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
