"""Whether a graph of a store holds only an earlier load of a knowledge base, and so may be replaced."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Literal

from kbuild.store.graph_store import GraphStore
from kbuild.support.rdf import DCTERMS, OWL, RDF, RDFS, SCHEMA_IRI, read_header

# Besides its own data and schema, an export describes the terms that it borrows from these.
_BORROWED = (
    *(DCTERMS, "http://www.w3.org/ns/lemon/", "http://www.w3.org/2004/02/skos/", "http://www.lexinfo.net/"),
    *("http://globalwordnet.org/", "http://ili.globalwordnet.org/", "http://wordnet-rdf.princeton.edu/"),
)
_HEADERS = f"?ontology a <{OWL}Ontology> OPTIONAL {{ ?ontology <{DCTERMS}rights> ?credit }}"
_BUILT_IN = (
    *(f"{RDF}type", f"{RDFS}label", f"{RDFS}subClassOf", f"{RDFS}subPropertyOf", f"{RDFS}seeAlso"),
    *(f"{OWL}versionIRI", f"{OWL}versionInfo"),
)


class Identity(NamedTuple):
    """What the headers of a knowledge base's modules say of it."""

    ontologies: set[str]
    titles: set[str]
    """Of its sources. Two builds can have one name, and those of format 1 all have the release's."""
    bases: set[str]
    """Where the IRIs of its data start."""

    @property
    def namespaces(self) -> set[str]:
        """What comes before a module's name in its ontology's IRI."""
        return set(map(_namespace, self.ontologies - {SCHEMA_IRI}))


def read_identity(files: Collection[Path]) -> Identity:
    identity = Identity(set(), set(), set())
    # A file that joins several modules has its header in as many parts.
    for iri, facts in filter(None, (read_header(path, whole=len(files) == 1) for path in files)):
        identity.ontologies.add(iri)
        identity.titles.update(map(_title, facts[f"{DCTERMS}rights"]))
        identity.bases.update(each.rpartition("source/")[0] for each in facts[f"{DCTERMS}source"])
    identity.bases.discard("")
    return identity


def other_content(store: GraphStore, graph: str, ours: Identity) -> str | None:
    """In words, something in the graph that no load of this knowledge base put there."""
    headers = store.select(graph, "?ontology ?credit", _HEADERS)
    ontologies = sorted({str(ontology) for ontology, _ in headers})
    if not ontologies:
        return "other data"
    for iri in ontologies:
        if iri != SCHEMA_IRI and _namespace(iri) not in ours.namespaces:
            return f"another ontology, {iri}"
    if lacking := sorted({_title(str(credit)) for _, credit in headers if credit} - ours.titles):
        return f"a build made from {lacking[0]!r}, which this one is not"
    for pattern in _additions(store, graph, ontologies, ours.bases):
        if found := store.select(graph, "?s", pattern, limit=1):
            return f"triples that kbuild did not load, about {found[0][0]}"
    return None


def _additions(store: GraphStore, graph: str, ontologies: list[str], bases: set[str]) -> Iterable[str]:
    """Patterns for statements about a stranger, and for those that the schema has no property for."""
    terms = [re.escape(start) for start in (SCHEMA_IRI, *_BORROWED)]
    data = [f"{re.escape(base)}[^/]*/" for base in bases] + [f"{re.escape(iri)}$" for iri in ontologies]
    # Testing each subject once is ten times as quick as testing each triple.
    yield f"{{ SELECT ?s {{ ?s ?p ?o }} GROUP BY ?s }} {_unless(data + terms)}"
    declared = store.select(graph, "?p", '?p a ?kind FILTER (STRENDS(STR(?kind), "Property"))')
    for (predicate,) in sorted(set(store.select(graph, "?p", "?s ?p ?o")) - set(declared), key=str):
        if predicate not in _BUILT_IN:
            describes_terms = str(predicate).startswith((RDF, RDFS, OWL))
            yield f"?s <{predicate}> ?o {_unless(terms) if describes_terms else ''}"


def _unless(starts: list[str]) -> str:
    pattern = Literal(f"^({'|'.join(starts)})")
    return f"FILTER (isBlank(?s) || !REGEX(STR(?s), {pattern}))"


def _namespace(iri: str) -> str:
    return iri.rpartition("/")[0] + "/"


def _title(credit: str) -> str:
    return credit.partition("; ")[0]
