"""Concepts' attributes, values and categories from a corpus, after Almuhareb and Poesio."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from kbuild.attributes.mining.patterns import Patterns
    from kbuild.model.attributes import Category, Concept
    from kbuild.sources.corpora.discovery import CorpusPath
    from kbuild.wordnet import WordNet

MODELS = ("attributes", "values", "both", "parsed", "corpus", "best")
"""The ways to describe nouns for clustering. The first four are the paper's."""


class Description(NamedTuple):
    concepts: tuple["Concept", ...]
    categories: tuple["Category", ...]


class Guidance(NamedTuple):
    """What is known of a corpus besides its counts."""

    terms: Mapping[str, tuple[str, ...]] = {}
    """With their abbreviations. Each becomes a concept."""
    texts: Mapping["CorpusPath", str] = {}
    """The files to cite, with their names. They were mined with ``patterns``."""
    patterns: "Patterns | None" = None
    is_general: bool = True
    """Whether it is general English. A domain has all its terms in ``terms``, and one sense a noun."""
    offensive: Collection[str] = ()
    groups: Collection[str] = ()
    """The names of groups of people. What a corpus says of them is prejudice as often as fact."""

    def may_name(self, phrase: str) -> bool:
        return not any(part in self.offensive for part in (phrase, *phrase.split()))

    def may_describe(self, phrase: str) -> bool:
        return self.may_name(phrase) and not any(part in self.groups for part in (phrase, phrase.split()[-1]))


def describe_concepts(
    counts: Path | Sequence[Path], wordnet: "WordNet", guidance: Guidance | None = None
) -> Description:
    """What counts show of every noun that has enough evidence."""
    # Mining imports this package too, and should not wait for SciPy.
    from kbuild.attributes.description import describe

    return describe([counts] if isinstance(counts, Path) else counts, wordnet, guidance or Guidance())
