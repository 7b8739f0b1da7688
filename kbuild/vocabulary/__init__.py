"""Clusters of near-synonyms for the whole common vocabulary."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from kbuild.english.embeddings import model_files
from kbuild.model import Vocabulary
from kbuild.support.caching import read_json, versioned_folder, write_json
from kbuild.vocabulary.records import from_record, to_record
from kbuild.wordnet import WordNet

__all__ = ["build_vocabulary"]

_MODEL_CODE = (
    "vocabulary/*.*",
    "english/inflection.py",
    "sources/gcide*.py",
    "sources/webster.py",
    "sources/wiktionary.py",
    "wordnet/*.py",
)
_THESAURUS_CODE = ("vocabulary/thesaurus/*.*",)
_LIBRARIES = ("scikit-learn", "vaderSentiment", "wordfreq")


def build_vocabulary(wordnet: WordNet, *, webster: Path | None, wiktionary: Path | None) -> Vocabulary:
    """Clusters without scores. The first call takes minutes; the result is then kept in the cache."""

    # Both import late: a warm build needs none of their libraries, which take seconds to load.
    def modelled() -> Vocabulary:
        from kbuild.vocabulary.build import make_vocabulary
        from kbuild.vocabulary.dictionaries import read_dictionaries

        return make_vocabulary(wordnet, wordnet.synsets(), read_dictionaries(wordnet, webster, wiktionary))

    def with_thesaurus() -> Vocabulary:
        from kbuild.vocabulary.thesaurus import apply_thesaurus
        from kbuild.vocabulary.thesaurus.listings import read_thesaurus

        return apply_thesaurus(_cached(model_folder, modelled), read_thesaurus(wordnet), wordnet)

    inputs = (wordnet.folder, webster, wiktionary, *model_files())
    model_folder = versioned_folder("vocabulary", code=_MODEL_CODE, inputs=inputs, libraries=_LIBRARIES)
    return _cached(
        versioned_folder("thesaurus", code=_THESAURUS_CODE, settings=model_folder.name), with_thesaurus
    )


def _cached(folder: Path, make: Callable[[], Vocabulary]) -> Vocabulary:
    path = folder / "clusters.json"
    # A second build waits for the first one's result instead of repeating its work.
    with FileLock(folder / "lock"):
        if record := read_json(path):
            return from_record(record)
        vocabulary = make()
        write_json(path, to_record(vocabulary))
    return vocabulary
