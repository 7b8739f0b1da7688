"""Measures of a clustering against classed nouns. Purity and uniqueness are asked in SPARQL."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import RdfFormat, Store
from scipy import stats
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix

from kbuild.evaluation.nouns import ClassedNoun
from kbuild.mapper.modules import preamble
from kbuild.mapper.names import DEFAULT_BASE_IRI, name, word_name
from kbuild.mapper.turtle import Turtle, string
from kbuild.model import Pos
from kbuild.store.embedded import to_table
from kbuild.store.queries import bundled_query, with_parameters
from kbuild.store.results import Table

_LEARNED, _REFERENCE = "corpus", "reference"


class Measures(NamedTuple):
    purity: float
    purity_with_credit: float
    """A noun of several classes is right with any of them, as in the paper."""
    entropy: float
    accuracy: float
    """The share of nouns that are right when each class may claim one cluster."""
    pairwise_f: float
    """F for finding the pairs of nouns that share a class."""


class Anova(NamedTuple):
    between: int
    within: int
    f: float | None
    p: float | None
    """F and p are None where the factor has one level, or nothing varies within its levels."""


def measure(nouns: Sequence[ClassedNoun], clusters: Sequence[int]) -> Measures:
    table = _contingency(nouns, clusters)
    sizes = table.sum(axis=1)
    together, same_cluster, same_class = ((n * (n - 1)).sum() for n in (table, sizes, table.sum(axis=0)))
    return Measures(
        purity=_purity([ClassedNoun(noun.word, noun.classes[:1]) for noun in nouns], clusters),
        purity_with_credit=_purity(nouns, clusters),
        entropy=float(stats.entropy(table, base=table.shape[1], axis=1) @ sizes / len(nouns)),
        accuracy=float(table[linear_sum_assignment(table, maximize=True)].sum() / len(nouns)),
        pairwise_f=float(2 * together / max(same_cluster + same_class, 1)),
    )


def cluster_purities(nouns: Sequence[ClassedNoun], clusters: Sequence[int]) -> NDArray[np.float64]:
    """For each noun, the purity of its cluster."""
    table = _contingency(nouns, clusters)
    return np.asarray((table.max(axis=1) / table.sum(axis=1))[np.unique(clusters, return_inverse=True)[1]])


def anova(levels: Sequence[str], values: NDArray[np.float64]) -> Anova:
    """A one-way analysis of the variance of values between the levels of a factor."""
    groups = [values[np.array(levels) == level] for level in sorted(set(levels))]
    freedom = (len(groups) - 1, len(values) - len(groups))
    if len(groups) < 2 or not any(np.ptp(group) for group in groups):
        return Anova(*freedom, None, None)
    return Anova(*freedom, *map(float, stats.f_oneway(*groups)))


def uniqueness(
    nouns: Sequence[ClassedNoun], attributes: Mapping[str, Sequence[str]]
) -> dict[str, list[tuple[str, float]]]:
    """For each class, the attributes that its nouns share, by descending uniqueness."""
    graph = as_turtle([ClassedNoun(noun.word, noun.classes[:1]) for noun in nouns], (), attributes)
    query = with_parameters(bundled_query("evaluate/categories-uniqueness"), {"least": 0})
    shared = defaultdict(list)
    for _, label, attribute, *_, value in _ask(graph, query).rows:
        shared[str(label)].append((str(attribute), float(value or 0)))
    return shared


def as_turtle(
    nouns: Sequence[ClassedNoun], clusters: Sequence[int], attributes: Mapping[str, Sequence[str]]
) -> str:
    """The nouns' classes, clusters and attributes, in the terms of a build's attributes module."""
    turtle = Turtle()
    members: dict[tuple[str, str], list[str]] = defaultdict(list)
    for noun in nouns:
        turtle.individual(word_name(noun.word, Pos.NOUN), "ontolex:LexicalEntry", noun.word, {})
        for label in noun.classes:
            members[_REFERENCE, label].append(word_name(noun.word, Pos.NOUN))
    for noun, cluster in zip(nouns, clusters, strict=False):
        members[_LEARNED, f"cluster {cluster}"].append(word_name(noun.word, Pos.NOUN))
    for source in (_LEARNED, _REFERENCE):
        turtle.individual(name("source", source), "kb:Source", source, {})
    for (source, label), words in members.items():
        turtle.individual(
            name("category", source, label),
            "kb:Category",
            label,
            {"kb:categoryMember": words, "kb:source": name("source", source)},
        )
    for word, attribute in _links(attributes):
        turtle.individual(
            name("link", word, attribute),
            "kb:AttributeLink",
            f"{attribute} of {word}",
            {"kb:conceptWord": word_name(word, Pos.NOUN), "kb:attributeName": string(attribute)},
        )
    return preamble(DEFAULT_BASE_IRI) + turtle.text()


def _links(attributes: Mapping[str, Sequence[str]]) -> Iterable[tuple[str, str]]:
    return ((word, attribute) for word, some in attributes.items() for attribute in some)


def _contingency(nouns: Sequence[ClassedNoun], clusters: Sequence[int]) -> NDArray[np.int64]:
    """How many nouns of each class (columns) are in each cluster (rows)."""
    return np.asarray(contingency_matrix(clusters, [noun.classes[0] for noun in nouns]))


def _purity(nouns: Sequence[ClassedNoun], clusters: Sequence[int]) -> float:
    [(majority, total, _)] = _ask(
        as_turtle(nouns, clusters, {}), bundled_query("evaluate/categories-purity")
    ).rows
    return float(majority or 0) / float(total or 1)


def _ask(turtle: str, query: str) -> Table:
    store = Store()
    store.load(turtle, RdfFormat.TURTLE)
    return to_table(store.query(query))
