"""Cutting a build down to some words, or to a part of the WordNet tree."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from kbuild.errors import KbuildError
from kbuild.model import Cluster, ClusterGroup, Knowledge, Pos, Vocabulary
from kbuild.wordnet import WordNet

log = logging.getLogger(__name__)


def select(
    knowledge: Knowledge, wordnet: WordNet, words: Sequence[str], subtrees: Sequence[str]
) -> Knowledge:
    """The clusters and concepts of the words, and those at or below the synsets. With neither, everything."""
    if not words and not subtrees:
        return knowledge
    wanted = {word.strip().lower() for word in words}
    roots = {_root(wordnet, subtree) for subtree in subtrees}

    def is_below(synset: str | None) -> bool:
        return synset is not None and not roots.isdisjoint(wordnet.ancestors(synset))

    def is_wanted(cluster: Cluster) -> bool:
        return any(sense.word in wanted for sense in cluster.senses) or is_below(cluster.core)

    clusters = tuple(filter(is_wanted, knowledge.clusters))
    wide = knowledge.vocabulary
    vocabulary = _part_of(wide, list(filter(is_wanted, wide.clusters))) if wide else None
    concepts = tuple(
        each for each in knowledge.concepts if each.word in wanted or is_below(each.synset or each.parent)
    )
    if not (clusters or vocabulary or concepts):
        raise KbuildError(
            "The sources hold none of the words or subtrees asked for. Name others, or add sources."
        )
    nouns = {concept.word for concept in concepts}
    found = nouns | {
        sense.word
        for each in (*clusters, *(vocabulary.clusters if vocabulary else ()))
        for sense in each.senses
    }
    if missing := sorted(wanted - found):
        log.warning("The sources say nothing of: %s", ", ".join(missing))
    keys = {(cluster.source, cluster.key) for cluster in clusters}
    groups = (ClusterGroup(tuple(key for key in group.clusters if key in keys)) for group in knowledge.groups)
    categories = (
        replace(each, concepts=tuple(sorted(nouns.intersection(each.concepts))))
        for each in knowledge.categories
    )
    return replace(
        knowledge,
        clusters=clusters,
        groups=tuple(group for group in groups if len(group.clusters) > 1),
        vocabulary=vocabulary,
        concepts=concepts,
        collocations=tuple(each for each in knowledge.collocations if each.word in found),
        categories=tuple(category for category in categories if category.concepts),
    )


def _root(wordnet: WordNet, subtree: str) -> str:
    """A synset from its identifier, a sense key, or a word in its commonest sense."""
    name = subtree.strip().lower()
    try:
        if re.fullmatch(r"\d{8}-[nv]", name):
            return wordnet.synset(name).id
        return (
            wordnet.lemma(name) or (wordnet.lemmas(name, Pos.NOUN) + wordnet.lemmas(name, Pos.VERB))[0]
        ).synset
    except LookupError as error:
        raise KbuildError(
            f"WordNet has no subtree {subtree!r}. Give a noun, a verb, or an id like 04524313-n."
        ) from error


def _part_of(vocabulary: Vocabulary, chosen: list[Cluster]) -> Vocabulary | None:
    """The chosen clusters, and as much of other clusters as their neighbours need to have a home."""
    keys = {cluster.key for cluster in chosen}
    needed = {each.meaning for cluster in chosen for each in cluster.neighbours}
    homes = (
        replace(cluster, neighbours=())
        for cluster in vocabulary.clusters
        if cluster.key not in keys and cluster.senses[0].meaning in needed
    )
    return replace(vocabulary, clusters=(*chosen, *homes)) if chosen else None
