"""The stage of a build that reads its corpus."""

import logging
import tempfile
from dataclasses import replace
from pathlib import Path

from kbuild.building.settings import Settings
from kbuild.building.stages import Inputs
from kbuild.model import Knowledge, Source
from kbuild.sources.dictionaries import dictionary_prose
from kbuild.wordnet import WordNet

log = logging.getLogger(__name__)


def add_attributes(knowledge: Knowledge, inputs: Inputs, settings: Settings, wordnet: WordNet) -> Knowledge:
    from kbuild.attributes import describe_concepts
    from kbuild.attributes.mining import mine

    if not settings.corpora and not inputs.dictionaries:
        return knowledge
    names = [Path(name).resolve().name for name in settings.corpora]
    title = settings.corpus_title or ", ".join(names) or "The dictionaries' definitions and examples"
    corpus = Source(settings.corpus_id, title, settings.corpus_licence, settings.corpus_credit)
    log.info("Mining attributes: %s", title)
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        counts, prose = Path(scratch, "counts.parquet"), Path(scratch, "dictionaries.txt")
        if not settings.corpora:
            prose.write_text(
                "".join(f"{text}\n\n" for name in inputs.dictionaries for text in dictionary_prose(name)),
                "utf-8",
            )
        mine(settings.corpora or [prose], counts, patterns=settings.patterns or None)
        found = describe_concepts(counts, wordnet)
    if settings.corpora and not found.concepts:
        log.warning("The corpus is too small to show any attribute as typical. Add more text.")
    sources = (*knowledge.sources, corpus)
    return replace(
        knowledge, sources=sources, corpus=corpus, concepts=found.concepts, categories=found.categories
    )
