"""The build, stage by stage."""

from os import PathLike
from pathlib import Path
from typing import Any

from kbuild.building import collocations, corpus, recipes, stages
from kbuild.building.selection import select
from kbuild.building.settings import Settings, read_settings
from kbuild.knowledge_base import KnowledgeBase, load
from kbuild.mapper.reuse import Recipe, Reuse
from kbuild.mapper.writing import check_destination, write_export
from kbuild.model import Knowledge
from kbuild.nuances import group_clusters
from kbuild.sources.lexicon import FOLDER, read_offences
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
    named = (*settings.dictionaries, *settings.corpora, settings.cues, settings.corrections)
    named += (*settings.terms, settings.link_corrections)
    write_export(knowledge, wordnet, settings, Path(out), notes, reuse, named)
    return load(Path(out))


def extract_knowledge(
    settings: Settings, wordnet: WordNet, reuse: Reuse | None = None
) -> tuple[Knowledge, dict[str, str]]:
    """The facts that ``reuse`` does not keep, and the files that tell the user how the reading went."""
    inputs = stages.read_inputs(settings)
    clusters, notes = stages.extract_dictionaries(inputs, settings, wordnet)
    knowledge = Knowledge(
        sources=inputs.sources,
        clusters=clusters,
        groups=group_clusters(clusters, wordnet),
        offensive=read_offences(FOLDER),
    )

    def is_kept(recipe: Recipe | None) -> bool:
        return bool(reuse and recipe and reuse.keeps(recipe))

    if settings.attributes and not is_kept(recipes.of_attributes(inputs, settings, wordnet)):
        knowledge = corpus.add_attributes(knowledge, inputs, settings, wordnet)
    wants_collocations = settings.collocations and settings.corpora
    if wants_collocations and not is_kept(recipes.of_collocations(clusters, settings, wordnet)):
        knowledge = collocations.add_collocations(knowledge, settings, wordnet)
    if inputs.wants_vocabulary and not is_kept(recipes.of_vocabulary(inputs, settings, wordnet)):
        knowledge = stages.add_vocabulary(knowledge, inputs, wordnet)
    knowledge = stages.add_scores(knowledge, inputs, wordnet)
    return select(knowledge, wordnet, settings.words, settings.subtrees), notes
