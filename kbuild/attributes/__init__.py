"""Concepts' attributes, values and categories from a corpus, after Almuhareb and Poesio."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from kbuild.model.attributes import Category, Concept
    from kbuild.wordnet import WordNet

MODELS = ("attributes", "values", "both", "parsed", "corpus", "best")
"""The ways to describe nouns for clustering. The first four are the paper's."""


class Description(NamedTuple):
    concepts: tuple["Concept", ...]
    categories: tuple["Category", ...]


def describe_concepts(counts: Path, wordnet: "WordNet") -> Description:
    """What a file of counts shows of every noun that has enough evidence."""
    # Mining imports this package too, and should not wait for SciPy.
    from kbuild.attributes.description import describe

    return describe(counts, wordnet)
