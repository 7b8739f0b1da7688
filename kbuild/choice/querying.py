"""A user's own run of a query. A bundled one reads only a part of an export, so waits for no whole index."""

from collections.abc import Mapping

from kbuild.choice.attributes import ATTRIBUTE_MODULES
from kbuild.choice.collocations import COLLOCATION_MODULES
from kbuild.choice.identifiers import WORD_MODULES
from kbuild.store.queries import Parameter, bundled_query, labels_given, with_parameters
from kbuild.store.results import About, Needs, Reach, Store, Table

_OF_WORDS = ("least-pejorative", "rank", "distinctions", "scores", "members", "neighbours", "senses")
_OF_COLLOCATIONS = ("collocations", "goes-with")
_OF_ATTRIBUTES = ("attributes", "values", "category", "citations")


def run_query(store: Store, query: str, parameters: Mapping[str, Parameter]) -> Table:
    sparql = with_parameters(query, parameters)
    # Senses that are named by their IRIs can be of any word.
    return store.query(sparql, None if "among" in parameters else _needs(query, sparql))


def _needs(query: str, sparql: str) -> Needs:
    def is_one_of(names: tuple[str, ...]) -> bool:
        return query in map(bundled_query, names)

    words = labels_given(sparql, "word", "form", "collocate")
    if is_one_of(_OF_WORDS):
        return About(WORD_MODULES, words, Reach.MEMBERS)
    if is_one_of(_OF_COLLOCATIONS):
        return About(COLLOCATION_MODULES, words, Reach.FACTS)
    return ATTRIBUTE_MODULES if is_one_of(_OF_ATTRIBUTES) else None
