"""Taking an earlier merge's additions out of an ontology, so that merging it again starts afresh."""

import re
from dataclasses import replace
from typing import Any

from pyoxigraph import NamedNode

from kbuild.mapper.names import data_prefixes
from kbuild.merging.additions import needed_by, schema_triples
from kbuild.merging.ontologies import Ontology
from kbuild.support.rdf import DCTERMS, KB, OWL, RDF, RDFS

_MATCHES = (f"{KB}matches", f"{KB}narrowerThan")
_ANNOTATIONS = (
    *_MATCHES,
    *(KB + name for name in ("matchedSense", "nearSynonym", "nearSynonyms", "typicalAttribute")),
)
_LOGICAL = (f"{OWL}equivalentClass", f"{RDFS}subClassOf")
_DESCRIBING = (
    DCTERMS,
    f"{RDF}type",
    *(RDFS + name for name in ("label", "subClassOf", "subPropertyOf", "seeAlso")),
)
_BORROWED = ("http://www.w3.org/ns/lemon/", "http://www.lexinfo.net/", "http://www.w3.org/2004/02/skos/")


def without_earlier_merge(ontology: Ontology) -> tuple[Ontology, set[str]]:
    """Also gives the IRIs that are kbuild's but must stay, because the user's axioms may need them."""
    triples: list[Any] = ontology.triples
    matched = {(quad.subject, quad.object) for quad in triples if quad.predicate.value in _MATCHES}
    if not matched:
        return ontology, set()
    bases = {re.sub(r"(synset|term)/[^/]*$", "", meaning.value) for _, meaning in matched}
    # A user's build puts its name between the base and some kinds of things.
    kinds = "|".join(data_prefixes(""))
    pattern = re.compile(f"(?:{'|'.join(map(re.escape, bases))})(?:build/[^/#]+/)?(?:{kinds})/")
    starts = {found[0] for quad in triples if (found := pattern.match(quad.subject.value))}
    ours = (KB, *starts, *(prefix for base in bases for prefix in data_prefixes(base).values()))
    meanings = {quad.subject: quad.object for quad in triples if quad.predicate.value == f"{KB}classOf"}

    def is_about_ours(quad: Any) -> bool:
        """As kbuild writes it: a user's comment on one of kbuild's classes is not."""
        subject, predicate = quad.subject.value, quad.predicate.value
        if not subject.startswith(ours) or (quad.object in users_classes):
            return False
        return bool(subject.startswith(KB) or predicate.startswith((*ours, *_DESCRIBING, *_BORROWED)))

    def is_annotation(quad: Any) -> bool:
        if quad.predicate.value in _LOGICAL:
            return (quad.subject, meanings.get(quad.object)) in matched
        return quad.predicate.value in _ANNOTATIONS and not quad.subject.value.startswith(ours)

    users_classes = {
        quad.subject
        for quad in triples
        if quad.predicate.value == f"{RDF}type" and not quad.subject.value.startswith((*ours, *_BORROWED))
    }
    rest = [quad for quad in triples if not is_annotation(quad)]
    theirs = [quad for quad in rest if not is_about_ours(quad)]
    used = {term for quad in theirs for term in quad.triple if isinstance(term, NamedNode)}
    needed = needed_by({term for term in used if term.value.startswith(ours)}, rest)
    kept = [quad for quad in rest if quad.subject in needed or not is_about_ours(quad)]
    left = {quad.subject.value for quad in kept if quad.subject.value.startswith(ours)}
    schema: list[Any] = schema_triples()
    return replace(ontology, triples=kept), left | {quad.subject.value for quad in schema}
