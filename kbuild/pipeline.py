"""The build, stage by stage."""

from os import PathLike
from pathlib import Path
from typing import Any

from kbuild import recipes, stages
from kbuild.knowledge_base import KnowledgeBase, load
from kbuild.mapper.reuse import Reuse
from kbuild.mapper.writing import check_destination, write_export
from kbuild.model import Knowledge
from kbuild.nuances import group_clusters
from kbuild.selection import select
from kbuild.settings import Settings, read_settings
from kbuild.wordnet import WordNet, load_wordnet


def build(
    *, out: str | PathLike[str], config: str | PathLike[str] | None = None, **options: Any
) -> KnowledgeBase:
    """Build an ontology into the folder ``out``, and open it. The options are the fields of `Settings`."""
    settings = read_settings(config, options)
    check_destination(Path(out), settings)
    wordnet = load_wordnet()
    reuse = Reuse(Path(out), settings)
    knowledge, notes = extract_knowledge(settings, wordnet, reuse)
    write_export(knowledge, wordnet, settings, Path(out), notes, reuse)
    return load(Path(out))


def extract_knowledge(
    settings: Settings, wordnet: WordNet, reuse: Reuse | None = None
) -> tuple[Knowledge, dict[str, str]]:
    """The facts that ``reuse`` does not keep, and the files that tell the user how the reading went."""
    if settings.words or settings.subtrees:
        reuse = None  # Selecting needs all the facts.
    inputs = stages.read_inputs(settings)
    clusters, notes = stages.extract_dictionaries(inputs, settings, wordnet)
    knowledge = Knowledge(sources=inputs.sources, clusters=clusters, groups=group_clusters(clusters, wordnet))
    if settings.attributes and not (
        reuse and settings.corpora and reuse.keeps(recipes.of_attributes(settings, wordnet))
    ):
        knowledge = stages.add_attributes(knowledge, inputs, settings, wordnet)
    scorer = stages.make_scorer(inputs, wordnet)
    knowledge = stages.add_scores(knowledge, scorer, wordnet)
    if scorer and not (reuse and reuse.keeps(recipes.of_vocabulary(inputs, clusters, settings, wordnet))):
        knowledge = stages.add_vocabulary(knowledge, inputs, scorer, wordnet)
    return select(knowledge, wordnet, settings.words, settings.subtrees), notes
