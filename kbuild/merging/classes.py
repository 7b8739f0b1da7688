"""The classes of a user's ontology, or the concepts of a thesaurus, with what can tell their meaning."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import networkx as nx
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kbuild.support.rdf import OWL, RDF, RDFS

_CLASS_TYPES = {f"{OWL}Class", f"{RDFS}Class", "http://www.w3.org/2004/02/skos/core#Concept"}
# By local name, best first. The numbered ones are OBO's alternative term and definition.
_LABELS = ("prefLabel", "label")
_SYNONYMS = ("altLabel", "hasExactSynonym", "IAO_0000118")
_DEFINITIONS = ("definition", "IAO_0000115", "comment", "description", "scopeNote")
_WORD_BOUNDARY = re.compile(r"[_\s]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")

Facts = dict[Any, dict[str, list[Any]]]
"""Values by subject, and then by their property's local name."""


@dataclass(frozen=True)
class NamedClass:
    iri: str
    labels: tuple[str, ...]
    """In lower case, with spaces between their words; the preferred one first."""
    definition: str
    parents: tuple[str, ...]


def named_classes(triples: Iterable[Quad], left_out: Collection[str] = ()) -> dict[str, NamedClass]:
    said: Facts = defaultdict(lambda: defaultdict(list))
    for quad in triples:
        said[quad.subject][name := local_name(quad.predicate.value)].append(quad.object)
        if name == "narrower":
            said[quad.object]["broader"].append(quad.subject)
    classes = {
        node.value: node
        for node, facts in said.items()
        if isinstance(node, NamedNode)
        and (facts["subClassOf"] or facts["broader"] or _values(facts["type"]) & _CLASS_TYPES)
        if not (node.value.startswith((OWL, RDF, RDFS)) or node.value in left_out or _is_deprecated(facts))
    }
    return {iri: _named_class(classes[iri], said, classes) for iri in sorted(classes)}


def taxonomy(classes: Iterable[NamedClass]) -> Any:
    """A graph that leads from each class to its parents."""
    return nx.from_dict_of_lists({each.iri: each.parents for each in classes}, nx.DiGraph)


def local_name(iri: str) -> str:
    return re.split("[#/:]", iri.rstrip("/"))[-1]


def _is_deprecated(facts: dict[str, list[Any]]) -> bool:
    above = {local_name(iri) for iri in _values(facts["type"] + facts["subClassOf"])}
    is_marked = _values(facts["deprecated"]) & {"true", "1"} or facts["supersededBy"]
    return bool(is_marked or above & {"DeprecatedClass", "ObsoleteClass"})


def _named_class(node: NamedNode, said: Facts, classes: Collection[str]) -> NamedClass:
    facts = said[node]
    names = _english(facts, _LABELS, said) or [unquote(local_name(node.value))]
    # An abbreviation is too often an English word by chance.
    names += [synonym for synonym in _english(facts, _SYNONYMS, said) if not synonym.isupper()]
    labels = (_WORD_BOUNDARY.sub(" ", label).strip().lower().replace("’", "'") for label in names)
    definition = "".join(_english(facts, _DEFINITIONS, said)[:1])[:2000]
    above = _conjuncts([*facts["subClassOf"], *facts["broader"], *_blanks(facts["equivalentClass"])], said)
    return NamedClass(
        node.value,
        tuple(dict.fromkeys(filter(None, labels))) or (node.value,),
        " ".join(re.sub(r"<[^<>]*>", " ", definition).split()),
        tuple(sorted({iri for iri in above if iri in classes and iri != node.value})),
    )


def _conjuncts(expressions: list[Any], said: Facts) -> Iterator[str]:
    """The named classes among some expressions, and within their intersections."""
    seen = set(expressions)
    for node in expressions:
        if isinstance(node, NamedNode):
            yield node.value
        else:
            inner = {each for name in ("intersectionOf", "first", "rest") for each in said[node][name]} - seen
            seen |= inner
            expressions += inner


def _blanks(terms: list[Any]) -> list[Any]:
    return [term for term in terms if isinstance(term, BlankNode)]


def _values(terms: list[Any]) -> set[str]:
    return {term.value for term in terms}


def _english(facts: dict[str, list[Any]], properties: tuple[str, ...], said: Facts) -> list[str]:
    def literals(term: Any) -> list[Any]:
        return [term] if isinstance(term, Literal) else said[term]["literalForm"]  # SKOS-XL's labels.

    return [
        text
        for name in properties
        for text in sorted(
            each.value
            for term in facts[name]
            for each in literals(term)
            if isinstance(each, Literal) and (each.language or "en")[:2] == "en"
        )
    ]
