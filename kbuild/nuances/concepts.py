"""Peripheral concepts: phrases as labelled ideas, aligned to WordNet and shared in a cluster."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kbuild.english.embeddings import embed
from kbuild.model import ALL_WORDS, Cluster, Distinction, PeripheralConcept
from kbuild.nuances.labels import ARTICLES, Label, Labeller
from kbuild.wordnet.database import Lemma, Relation, WordNet
from kbuild.wordnet.sense_evidence import Array, direction

_MAX_SENSES = 5
_MAIN_SENSES = 2
# Against 1 for the cosine between a gloss and its phrase.
_CLUSTER_WEIGHT = 1.0
_COUNT_WEIGHT = 0.06
_RANK_WEIGHT = -0.08


def with_concepts(clusters: Sequence[Cluster], wordnet: WordNet) -> list[Cluster]:
    """The clusters, with a concept for each phrase that names one, and synsets for their given concepts."""
    labeller = Labeller(wordnet)
    labels = [_labels(cluster, labeller) for cluster in clusters]
    senses = {
        label.head: labeller.senses(label.head)[:_MAX_SENSES] for some in labels for label in some.values()
    }
    doubtful = (lemma for lemmas in senses.values() if len(lemmas) > 1 for lemma in lemmas)
    texts = [phrase for some in labels for phrase in some]
    texts += [wordnet.synset(lemma.synset).description for lemma in doubtful]
    vectors = dict(zip(texts, embed(texts), strict=True))
    return [
        _applied(cluster, some, _shared_concepts(some, senses, wordnet, vectors)) if some else cluster
        for cluster, some in zip(clusters, labels, strict=True)
    ]


def _labels(cluster: Cluster, labeller: Labeller) -> dict[str, Label]:
    """A statement about another sense, such as a word's use in law, does not tell the words apart."""
    words = [sense.word for sense in cluster.senses]
    labels = {concept.label: labeller.label(concept.label) for concept in _given(cluster)} | {
        each.phrase: labeller.label(each.phrase, () if each.word == ALL_WORDS else words)
        for each in cluster.distinctions
        if each.phrase and not each.concept and not each.condition
    }
    return {phrase: label for phrase, label in labels.items() if label}


def _given(cluster: Cluster) -> Iterator[PeripheralConcept]:
    for concept in (*cluster.concepts, *(each.concept for each in cluster.distinctions)):
        while concept:
            yield concept
            concept = concept.attribute_of


def _applied(
    cluster: Cluster, labels: Mapping[str, Label], found: Mapping[str, PeripheralConcept]
) -> Cluster:
    def aligned(given: PeripheralConcept) -> PeripheralConcept:
        synset = given.synset or (found[given.label].synset if given.label in found else None)
        return PeripheralConcept(given.label, synset, given.attribute_of and aligned(given.attribute_of))

    def completed(distinction: Distinction) -> Distinction:
        if distinction.concept:
            return replace(distinction, concept=aligned(distinction.concept))
        if distinction.phrase not in found or distinction.condition:
            return distinction
        degree = distinction.degree or labels[distinction.phrase].degree
        return replace(distinction, concept=found[distinction.phrase], degree=degree)

    distinctions = tuple(map(completed, cluster.distinctions))
    return replace(cluster, distinctions=distinctions, concepts=tuple(map(aligned, cluster.concepts)))


def _shared_concepts(
    labels: Mapping[str, Label],
    senses: Mapping[str, Sequence[Lemma]],
    wordnet: WordNet,
    vectors: Mapping[str, Array],
) -> dict[str, PeripheralConcept]:
    """Phrases meet in one concept when their labels differ only in their heads, and those are synonyms."""

    def meanings(label: Label) -> set[tuple[object, ...]]:
        others = [word for word in label.text.split() if word not in (label.head, *ARTICLES)]
        heads = [label.head, *(lemma.synset for lemma in senses[label.head][:_MAIN_SENSES])]
        return {(head, *others) for head in heads}

    own = {phrase: meanings(label) for phrase, label in labels.items()}
    alike: dict[str, list[str]] = defaultdict(list)
    for phrase in labels:
        alike[next((first for first in alike if own[first] & own[phrase]), phrase)].append(phrase)
    concepts: dict[str, PeripheralConcept] = {}
    topic = _CLUSTER_WEIGHT * direction(labels, vectors)
    for first, phrases in alike.items():
        heads = [senses[head] for head in dict.fromkeys(labels[phrase].head for phrase in phrases)]
        synset = _synset(heads, direction(phrases, vectors) + topic, wordnet, vectors)
        if synset and labels[first].is_denied:
            # "Lack of care" must not lead to care.
            synset = next(iter(wordnet.synset(synset).related(Relation.ANTONYM)), None)
        concepts |= dict.fromkeys(phrases, PeripheralConcept(labels[first].text, synset))
    return concepts


def _synset(
    heads: Sequence[Sequence[Lemma]], context: Array, wordnet: WordNet, vectors: Mapping[str, Array]
) -> str | None:
    """The first head's sense that most of the heads have, and that best fits their context."""
    votes = Counter(lemma.synset for senses in heads for lemma in senses)

    def merit(lemma: Lemma) -> float:
        fit = vectors[wordnet.synset(lemma.synset).description] @ context if len(heads[0]) > 1 else 0
        commonness = _COUNT_WEIGHT * math.log1p(lemma.count) + _RANK_WEIGHT * math.log(lemma.number)
        return float(votes[lemma.synset] + fit + commonness)

    return max(heads[0], key=merit).synset if heads[0] else None
