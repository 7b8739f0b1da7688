"""Consistency and unsatisfiable classes, by HermiT through owlready2.

An export has hundreds of thousands of individuals but few kinds of them. So HermiT is given the axioms about
classes and properties, and for each kind of individual one class that says what is asserted of them: their
classes, the properties that lead from and to them, and the datatypes of their values. If that class is
unsatisfiable, those individuals make the ontology inconsistent, and can be named. Classes of which nothing is
said but their superclasses are given by kind too.

Under the plain axioms of kbuild's schema, nothing else can. An ontology with richer ones, such as
cardinalities, is then given to HermiT whole.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from kbuild.checks.findings import Finding, all_triples, short
from kbuild.checks.hermit import unsatisfiable_classes, unsatisfiable_in_whole
from kbuild.support.rdf import OWL, RDF, RDFS

_XSD = "http://www.w3.org/2001/XMLSchema#"
_BUILT_IN = (RDF, RDFS, OWL, _XSD)
_TYPE = f"{RDF}type"
_KIND = "urn:kbuild:kind:"
# Built-in terms that mean nothing to a reasoner. An import would make it reach for the network.
_IGNORED = frozenset(
    [RDFS + name for name in ("label", "comment", "seeAlso", "isDefinedBy")]
    + [OWL + name for name in ("imports", "versionIRI", "versionInfo", "deprecated", "Ontology", "Axiom")]
    + [OWL + name for name in ("NamedIndividual", "annotatedSource", "annotatedProperty", "annotatedTarget")]
)
_PLAIN = frozenset(
    [RDFS + name for name in ("subClassOf", "subPropertyOf", "domain", "range")]
    + [OWL + name for name in ("Class", "ObjectProperty", "DatatypeProperty", "AnnotationProperty")]
    + [f"{OWL}disjointWith"]
)


class _Trait(NamedTuple):
    """Something that is asserted of an individual."""

    role: str
    """"class", "subject" or "object"."""
    iri: str
    datatype: str = ""


_Kinds = dict[tuple[_Trait, ...], list[str]]
"""The individuals or classes that have some traits."""


def reasoner_findings(paths: Sequence[Path]) -> list[Finding]:
    axioms, individuals = _summarise(all_triples(paths))
    plain = [axiom for axiom in axioms if _is_plain(axiom)]
    needed, classes = _without_mere_subclasses(plain, individuals)
    names = {kind: f"{_KIND}{number}" for number, kind in enumerate(individuals | classes)}
    definitions = "".join(_definition(name, kind) for kind, name in names.items())
    unsatisfiable = unsatisfiable_classes([*needed, *parse(definitions, RdfFormat.TURTLE)])
    if unsatisfiable == set() and len(plain) < len(axioms):
        properties = _declared(axioms, "ObjectProperty") | _declared(axioms, "DatatypeProperty")
        logical = (quad for quad in all_triples(paths) if _is_logical(quad, properties))
        unsatisfiable = unsatisfiable_in_whole(logical)
    if unsatisfiable is None:
        remedy = "Open it in Protégé, start the reasoner, and remove an axiom of the explanation."
        return [Finding("reasoner", ", ".join(path.name for path in paths), "is inconsistent", remedy)]
    unsatisfiable.update([iri for kind in classes if names[kind] in unsatisfiable for iri in classes[kind]])
    findings = [
        Finding("reasoner", iri, "can have no instance", "Remove a superclass or a disjointness above it.")
        for iri in unsatisfiable
        if not iri.startswith(_KIND)
    ]
    for kind, alike in individuals.items():
        if names[kind] in unsatisfiable:
            problem = f"makes the ontology inconsistent: nothing can be {_in_words(kind)}"
            remedy = "Remove the class or the statement that goes against the schema."
            findings += (Finding("reasoner", individual, problem, remedy) for individual in alike)
    return findings


def _without_mere_subclasses(plain: Sequence[Any], individuals: _Kinds) -> tuple[list[Quad], _Kinds]:
    """Such a class can have an instance if its other superclasses can share one, so they are its kind."""
    tree, needed = nx.DiGraph(), {trait.iri for kind in individuals for trait in kind}
    for axiom in plain:
        if _statement_kind(axiom) == f"{RDFS}subClassOf":
            tree.add_edge(axiom.subject.value, axiom.object.value)
        elif _statement_kind(axiom) != f"{OWL}Class":
            needed.update((axiom.subject.value, axiom.object.value))
    needed.update(iri for iri in tree if iri.startswith(_BUILT_IN))
    needed.update([above for iri in needed & tree.nodes for above in nx.descendants(tree, iri)])
    mere, kinds = tree.nodes - needed, defaultdict(list)
    for iri in mere:
        if above := nx.descendants(tree, iri) & needed:
            kinds[tuple(_Trait("class", each) for each in sorted(above))].append(iri)
    return [axiom for axiom in plain if axiom.subject.value not in mere], kinds


def _statement_kind(quad: Any) -> str:
    """A triple's predicate, or the class that it gives."""
    predicate: str = quad.predicate.value
    return quad.object.value if predicate == _TYPE else predicate


def _is_plain(axiom: Quad) -> bool:
    return _statement_kind(axiom) in _PLAIN and BlankNode not in (type(axiom.subject), type(axiom.object))


def _is_logical(quad: Quad, properties: set[str]) -> bool:
    key = _statement_kind(quad)
    return key not in _IGNORED and (key in properties or quad.predicate.value.startswith(_BUILT_IN))


def _declared(axioms: Iterable[Any], role: str) -> set[str]:
    return {axiom.subject.value for axiom in axioms if _statement_kind(axiom) == OWL + role}


def _summarise(triples: Iterable[Any]) -> tuple[list[Quad], _Kinds]:
    """The axioms, and the individuals of each kind."""
    axioms: dict[Quad, None] = {}
    # An individual's traits are the bits of a number, to save memory.
    bits: dict[tuple[str, str, str], int] = defaultdict(lambda: 1 << len(bits))
    traits: dict[str, int] = defaultdict(int)
    for quad in triples:
        if (key := _statement_kind(quad)) in _IGNORED:
            continue
        value = quad.object
        if key.startswith(_BUILT_IN) or (quad.predicate.value == _TYPE and type(value) is not NamedNode):
            axioms[quad] = None
        elif type(value) is Literal:
            traits[quad.subject.value] |= bits["subject", key, value.datatype.value]
        elif quad.predicate.value == _TYPE:
            traits[quad.subject.value] |= bits["class", key, ""]
        else:
            traits[quad.subject.value] |= bits["subject", key, ""]
            traits[value.value] |= bits["object", key, ""]
    links, data = _declared(axioms, "ObjectProperty"), _declared(axioms, "DatatypeProperty")
    logical = {
        _Trait(role, iri, datatype): bit
        for (role, iri, datatype), bit in bits.items()
        if role == "class" or iri in (data if datatype else links)
    }
    mask = sum(logical.values())
    individuals = defaultdict(list)
    for individual, held in traits.items():
        if held & mask:
            individuals[held & mask].append(individual)
    return list(axioms), {
        tuple(sorted(trait for trait, bit in logical.items() if held & bit)): alike
        for held, alike in individuals.items()
    }


def _definition(name: str, kind: Iterable[_Trait]) -> str:
    def expression(trait: _Trait) -> str:
        if trait.role == "class":
            return f"<{trait.iri}>"
        along = f"<{trait.iri}>" if trait.role == "subject" else f"[ <{OWL}inverseOf> <{trait.iri}> ]"
        filler = trait.datatype.replace(f"{RDF}langString", f"{RDF}PlainLiteral") or f"{OWL}Thing"
        return f"[ a <{OWL}Restriction> ; <{OWL}onProperty> {along} ; <{OWL}someValuesFrom> <{filler}> ]"

    return f"<{name}> a <{OWL}Class> ; <{RDFS}subClassOf> {', '.join(map(expression, kind))} .\n"


def _in_words(kind: Sequence[_Trait]) -> str:
    openings = {"class": "of class", "subject": "the subject of", "object": "the object of"}
    names = {role: [short(trait.iri) for trait in kind if trait.role == role] for role in openings}
    return " and ".join(f"{openings[role]} {', '.join(named)}" for role, named in names.items() if named)
