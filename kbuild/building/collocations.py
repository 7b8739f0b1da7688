"""The stage of a build that finds collocations."""

import logging
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from kbuild.building.settings import Settings
from kbuild.model import Cluster, Knowledge, Pos
from kbuild.model.collocations import Collocation
from kbuild.sources.lexicon import group_names, offensive_words, read_lexicon
from kbuild.sources.lexicon.senses import Usage
from kbuild.wordnet import WordNet

log = logging.getLogger(__name__)


def add_collocations(knowledge: Knowledge, settings: Settings, wordnet: WordNet) -> Knowledge:
    corpus = replace(settings.corpus, id=f"collocation-{settings.corpus.id}")
    log.info("Mining collocations: %s", corpus.title)
    if not (found := mine_collocations(settings.corpora, knowledge.clusters, wordnet)):
        log.info("The corpus is too small to show any collocation")
        return knowledge
    return replace(
        knowledge, sources=(*knowledge.sources, corpus), collocation_corpus=corpus, collocations=found
    )


def mine_collocations(
    corpora: Sequence[str | Path], clusters: Iterable[Cluster], wordnet: WordNet
) -> tuple[Collocation, ...]:
    """For the words of the lexicon, and of the dictionaries' ``clusters``."""
    from kbuild.attributes.collocations import PATTERNS, find_collocations
    from kbuild.attributes.mining import mine

    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        counts = Path(scratch, "counts.parquet")
        mine(corpora, counts, patterns=PATTERNS)
        return find_collocations(counts, mates_of(clusters), wordnet, excluded_words())


def mates_of(clusters: Iterable[Cluster]) -> dict[tuple[str, Pos], list[str]]:
    """Each word's near-synonyms in all its senses, those of its usual sense first."""
    mates: dict[tuple[str, Pos], list[str]] = defaultdict(list)
    for meaning, row in read_lexicon().rows.items():
        mates[meaning.word, meaning.pos] += map(str.lower, row.near)
    for cluster in clusters:
        for sense in cluster.senses:
            mates[sense.word, cluster.pos] += (other.word for other in cluster.senses if other != sense)
    return {key: list(dict.fromkeys(words)) for key, words in mates.items() if words}


def excluded_words() -> set[str]:
    """Slurs, obscenities and the names of groups, whose company in a corpus is its prejudice."""
    # Counts cannot tell "white wine" from "white voters", so one such sense of an adjective is enough.
    adjectives = {
        meaning.word
        for meaning, row in read_lexicon().rows.items()
        if meaning.pos is Pos.ADJECTIVE and row.usage is Usage.GROUP
    }
    return offensive_words() | group_names() | adjectives
