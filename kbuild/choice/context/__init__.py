"""Which sense a sentence means, and how well each word fits there. Other picks do not import this.

`slot` finds the place, `offers` the words, `evidence` what speaks for each, and `weights` what that is worth.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kbuild.choice.context.evidence import Option, Scene
from kbuild.choice.context.offers import NEAR, Cluster, clusters_of, own_offers, wide_offers
from kbuild.choice.context.slot import Slot, find_slot, parts_of_speech
from kbuild.choice.context.weights import chance, fitted_weights, log_shares, weigh
from kbuild.choice.lookup import WordSense
from kbuild.store.results import Store

# The chance that admits a word from outside the cluster, if it is also among so many that fit best.
_ADMITTED = {"word": 0.15, "plain word": 0.025}
_BEST = 10
# The chance of being an editor's choice that makes a looser word near.
_VOUCHED_FOR = 0.1


class Fit(NamedTuple):
    sense: str
    closeness: int
    form: str
    source: str


def fitted_clusters(
    store: Store, senses: Sequence[WordSense], sentence: str, typed: str, *, wants_a_plain_word: bool
) -> dict[WordSense, list[Fit]]:
    """The words that can stand in for each sense, the likeliest sense first."""
    scene, clusters = scene_of(store, senses, sentence, typed)
    kind = "plain word" if wants_a_plain_word else "word"
    return {
        meant: [Fit(meant.iri, 100, scene.form(meant), meant.source), *_fits(options, kind)]
        for meant, options in options_by_sense(scene, clusters)
    }


def fitted_words(store: Store, senses: Sequence[WordSense], sentence: str) -> list[Fit]:
    """For words that are named together. Empty if the sentence has no place for them."""
    if not (slot := find_slot(sentence, senses)):
        return []
    options = Scene(store, slot).options_among(clusters_of(store, senses))
    scores = [weigh(each.evidence, fitted_weights()["blank"]) for each in options]
    return [
        Fit(sense.iri, NEAR + round((100 - NEAR) * math.exp((score - max(scores)) / 4)), option.form, "")
        for sense, option, score in zip(senses, options, scores, strict=True)
    ]


def pos_fits(senses: Sequence[WordSense], sentence: str) -> Mapping[str, float]:
    """By part of speech, what the sentence adds to the logarithm of a sense's likelihood."""
    slot = find_slot(sentence, senses)
    return parts_of_speech(slot) if slot else {}


def scene_of(
    store: Store, senses: Sequence[WordSense], sentence: str, typed: str
) -> tuple[Scene, list[Cluster]]:
    """With the senses that can stand there. If the sentence lacks the word, it is an aside at the end."""
    slot = find_slot(sentence, senses, typed) or Slot(f"{sentence} ( ", senses[0].spelling, ")")
    possible = [sense for sense in senses if slot.tags(sense.word, sense.pos)] or senses
    return Scene(store, slot), clusters_of(store, possible)


def options_by_sense(scene: Scene, clusters: Sequence[Cluster]) -> Iterator[tuple[WordSense, list[Option]]]:
    """The likeliest sense is first, and it alone takes in words from outside its cluster."""
    scores = [weigh(scene.of_a_sense(each), fitted_weights()["sense"]) for each in clusters]
    ordered = sorted(zip(clusters, scores, strict=True), key=lambda each: -each[1])
    first = ordered[0][0]
    # A sense's first two fields are its word and its part of speech.
    rivals, rival_scores = zip(
        *(each for each in ordered if each[0].meant[:2] == first.meant[:2]), strict=True
    )
    chances = map(math.exp, log_shares(rival_scores))
    offers = wide_offers(scene.store, first, list(zip(rivals, chances, strict=True)))
    yield first.meant, scene.options(first, offers)
    for cluster, _ in ordered[1:]:
        yield cluster.meant, scene.options(cluster, own_offers(cluster))


def _fits(options: Sequence[Option], kind: str) -> Iterator[Fit]:
    """The word that fits best is as close as the cluster's closest, so a wish counts as it does elsewhere."""
    chances = [chance(each.evidence, fitted_weights()[kind]) for each in options]
    ordered = sorted(zip(options, chances, strict=True), key=lambda each: -each[1])
    closest = max(
        [NEAR + 15, *(min(99, each.offer.member.closeness) for each in options if not each.offer.is_outsider)]
    )
    for place, (((member, _, is_outsider), form, _), fit) in enumerate(ordered):
        is_near = member.closeness >= NEAR or (kind == "plain word" and fit >= _VOUCHED_FOR)
        if not is_outsider or (is_near and fit >= _ADMITTED[kind] and place < _BEST):
            low, high = (NEAR, closest) if is_near else (0, NEAR - 1)
            yield Fit(
                member.sense, low + round((high - low) * math.sqrt(fit / max(chances))), form, member.source
            )
