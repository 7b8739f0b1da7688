"""A merge's additions as OWL/XML. They use no class expression, so each triple is an axiom."""

from copy import deepcopy
from pathlib import Path
from typing import Any

from lxml import etree
from pyoxigraph import Literal, Quad

from kbuild.merging.owl_xml.reading import statements
from kbuild.merging.owl_xml.terms import ENTITY_TYPES, NAMESPACES, PAIRS, XML_LANG, term

_ENTITY_OF_TYPE: dict[Any, str] = {term(rdf_type): entity for entity, rdf_type in ENTITY_TYPES.items()}


def owl_xml_with(path: Path, root: Any, kept: set[Quad], added: list[Quad]) -> bytes:
    """The user's document with the axioms that are ``kept`` as they were, and more at its end."""
    document = deepcopy(root)
    for element, triples in list(statements(path, document)):
        if triples and triples[-1] not in kept:
            document.remove(element)
    # Relative IRIs must still start from the original, spelled as OWL API spells a file's address.
    document.base = root.base or path.resolve().as_uri().replace("file:///", "file:/")
    entities: dict[Any, str] = {
        quad.subject: _ENTITY_OF_TYPE[quad.object] for quad in (*kept, *added) if _is_declaration(quad)
    }
    for quad in added:
        name, parts = _axiom(quad, entities)
        axiom = _element(document, name)
        axiom.tail = "\n"
        for kind, value in parts:
            if isinstance(value, Literal):
                tag = XML_LANG if value.language else "datatypeIRI"
                _element(axiom, "Literal", {tag: value.language or value.datatype.value}).text = value.value
            elif kind == "IRI":
                _element(axiom, kind).text = value.value
            else:
                _element(axiom, kind, {"IRI": value.value})
    return bytes(etree.tostring(document, encoding="utf-8", xml_declaration=True))


def _is_declaration(quad: Quad) -> bool:
    return quad.predicate == term("rdf:type") and quad.object in _ENTITY_OF_TYPE


def _axiom(quad: Quad, entities: dict[Any, str]) -> tuple[str, list[tuple[str, Any]]]:
    """The name of a triple's axiom, and its parts, each with the name of its element."""
    subject, predicate, value = quad.triple
    if _is_declaration(quad):
        return "Declaration", [(entities[subject], subject)]
    if predicate == term("rdf:type"):
        return "ClassAssertion", [("Class", value), ("NamedIndividual", subject)]
    entity = entities.get(subject, "Class")
    sort = entity.removesuffix("Property")
    for name, rdf_predicate in PAIRS.items():
        if term(rdf_predicate) == predicate and sort in name:
            return name, [(entity, subject), (_second_entity(name, entity), value)]
    kind = entities.get(predicate, "AnnotationProperty")
    if kind == "AnnotationProperty":
        return "AnnotationAssertion", [(kind, predicate), ("IRI", subject), ("IRI", value)]
    return f"{kind}Assertion", [(kind, predicate), ("NamedIndividual", subject), ("NamedIndividual", value)]


def _second_entity(axiom: str, first_entity: str) -> str:
    if axiom == "DataPropertyRange":
        return "Datatype"
    return "Class" if axiom.endswith(("Domain", "Range")) else first_entity


def _element(parent: Any, name: str, attributes: dict[str, str] | None = None) -> Any:
    return etree.SubElement(parent, etree.QName(NAMESPACES["owl"], name), attributes)
