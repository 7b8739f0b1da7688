"""A knowledge base as an rdflib graph."""

from collections.abc import Collection
from functools import cache
from typing import Any

import pyoxigraph
import rdflib

from kbuild.errors import KbuildError
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.results import Store
from kbuild.support.manifest import chosen_modules
from kbuild.support.rdf import open_rdf


def to_rdflib(store: Store, modules: Collection[str]) -> rdflib.Graph:
    if not isinstance(store, EmbeddedStore):
        raise KbuildError(
            "Only an export can be copied into rdflib. For an endpoint, use rdflib's SPARQLStore."
        )
    graph = rdflib.Graph()
    # Oxigraph's parser is far quicker than rdflib's, and most terms recur.
    convert = cache(_rdflib_term)
    for path in chosen_modules(store.files, modules).values():
        with open_rdf(path) as (stream, syntax):
            parser = pyoxigraph.parse(stream, syntax)
            for quad in parser:
                graph.add((convert(quad.subject), convert(quad.predicate), convert(quad.object)))
            for prefix, namespace in parser.prefixes.items():
                graph.bind(prefix, namespace)
    return graph


def _rdflib_term(term: Any) -> rdflib.term.Identifier:
    if isinstance(term, pyoxigraph.NamedNode):
        return rdflib.URIRef(term.value)
    if isinstance(term, pyoxigraph.BlankNode):
        return rdflib.BNode(term.value)
    if term.language or term.datatype.value == str(rdflib.XSD.string):
        return rdflib.Literal(term.value, lang=term.language)
    return rdflib.Literal(term.value, datatype=term.datatype.value)
