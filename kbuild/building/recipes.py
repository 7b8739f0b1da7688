"""What each costly module is made from, so that a rebuild can tell which of them are still good."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kbuild.building.settings import Settings
from kbuild.building.stages import Inputs
from kbuild.english.embeddings import model_files
from kbuild.mapper.reuse import Recipe
from kbuild.model import Cluster
from kbuild.sources import lexicon
from kbuild.sources.corpora.discovery import find_files
from kbuild.support.caching import versioned_folder
from kbuild.support.paths import ONTOLOGY
from kbuild.wordnet import WordNet

_CODE = ("**/*.py", "**/*.toml", "**/*.tsv", "**/*.npy")
_LIBRARIES = ("pyoxigraph", "scikit-learn", "wordfreq")


def of_attributes(inputs: Inputs, settings: Settings, wordnet: WordNet) -> Recipe | None:
    if not inputs.corpus_files:
        return None  # The dictionaries are the corpus.
    patterns = Path(settings.patterns) if settings.patterns else None
    own = map(Path, filter(None, (*settings.terms, settings.link_corrections)))
    return _recipe(["attributes"], [*inputs.corpus_files, patterns, *own], settings, wordnet)


def of_collocations(clusters: Sequence[Cluster], settings: Settings, wordnet: WordNet) -> Recipe | None:
    files = [each.path for each in find_files(settings.corpora)]
    words = [(cluster.pos, [sense.word for sense in cluster.senses]) for cluster in clusters]
    return _recipe(["collocations"], files, settings, wordnet, words)


def of_vocabulary(inputs: Inputs, settings: Settings, wordnet: WordNet) -> Recipe | None:
    without_corpora = replace(settings, corpora=(), patterns="", attributes=False)
    return _recipe(["vocabulary", "alignment"], inputs.lexicons, without_corpora, wordnet)


def _recipe(
    modules: list[str], files: Sequence[Path | None], settings: Settings, wordnet: WordNet, facts: object = ()
) -> Recipe | None:
    if settings.words or settings.subtrees:
        return None  # Selecting needs all the facts.
    without_dictionaries = replace(settings, dictionaries=(), corrections="", cues="", vocabulary=None)
    folder = versioned_folder(
        f"{modules[0]}-module",
        code=_CODE,
        inputs=(ONTOLOGY, *sorted(lexicon.FOLDER.iterdir()), wordnet.folder, *model_files(), *files),
        libraries=_LIBRARIES,
        settings=(facts, without_dictionaries),
    )
    return Recipe(modules, folder)
