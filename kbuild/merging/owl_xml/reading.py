"""OWL/XML as triples, by the W3C's "OWL 2 Mapping to RDF Graphs", and SWRL rules as Protégé saves them.

The Python libraries that read this syntax drop some annotations and axioms, and a merge may lose none.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from lxml import etree
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kbuild.errors import InputError
from kbuild.merging.owl_xml import terms as owl
from kbuild.merging.owl_xml.terms import term

_TYPE = term("rdf:type")


def read_owl_xml(path: Path, root: Any) -> tuple[list[Quad], dict[str, str]]:
    """The triples and the prefixes of a document."""
    triples = [quad for _, said in statements(path, root) for quad in said]
    return triples, _prefixes(root)


def statements(path: Path, root: Any) -> Iterator[tuple[Any, list[Quad]]]:
    """Each element below the root, with its triples."""
    reader = _Reader(root, root.base or path.resolve().as_uri())
    for element in _children(root):
        try:
            reader.statement(element)
        except (LookupError, ValueError, TypeError) as error:
            problem = f"{_name(element)} is not valid OWL/XML ({error})"
            raise InputError(
                path, problem, "Save the file again from your editor", f"line {element.sourceline}"
            ) from error
        yield element, reader.triples
        reader.triples = []


def _prefixes(root: Any) -> dict[str, str]:
    return {each.get("name", ""): each.get("IRI", "") for each in root.iterfind("{*}Prefix")}


def _name(element: Any) -> str:
    return str(etree.QName(element).localname)


def _children(element: Any) -> list[Any]:
    return list(element.iterchildren(etree.Element))


def _parts(element: Any) -> list[Any]:
    return [child for child in _children(element) if _name(child) != "Annotation"]


class _Reader:
    def __init__(self, root: Any, base: str) -> None:
        self.triples: list[Quad] = []
        self.prefixes = _prefixes(root)
        self._root = root
        self._base = base
        self._numbers = count()
        self._ontology: Any = None

    def statement(self, element: Any) -> None:
        if self._ontology is None:
            self._header()
        name = _name(element)
        if name == "Import":
            self._add(self._ontology, "owl:imports", self._iri(element.text))
        elif name == "Annotation":
            self._annotate(self._ontology, element)
        elif name != "Prefix":
            self._axiom(name, element)

    def _header(self) -> None:
        iri = self._root.get("ontologyIRI")
        self._ontology = self._iri(iri) if iri else self._blank()
        self._add(self._ontology, "rdf:type", term("owl:Ontology"))
        if version := self._root.get("versionIRI"):
            self._add(self._ontology, "owl:versionIRI", self._iri(version))

    def _axiom(self, name: str, element: Any) -> None:
        parts = _parts(element)
        if name == "Declaration":
            return self._assert(element, self._term(parts[0]), _TYPE, term(owl.ENTITY_TYPES[_name(parts[0])]))
        if name == "ObjectPropertyAssertion" and _name(parts[0]) == "ObjectInverseOf":
            parts = [_parts(parts[0])[0], parts[2], parts[1]]
        terms = [self._term(part) for part in parts]
        if name in owl.CHARACTERISTICS:
            self._assert(element, terms[0], _TYPE, term(owl.CHARACTERISTICS[name]))
        elif name == "SubObjectPropertyOf" and _name(parts[0]) == "ObjectPropertyChain":
            self._assert(element, terms[1], term("owl:propertyChainAxiom"), terms[0])
        elif name in owl.GROUPS and len(terms) > 2:
            self._structure(element, owl.GROUPS[name], {"owl:members": self._list(terms)})
        elif name in owl.PAIRS:
            for first, second in pairwise(terms):
                self._assert(element, first, term(owl.PAIRS[name]), second)
        elif name in ("DisjointUnion", "HasKey"):
            predicate = "owl:hasKey" if name == "HasKey" else "owl:disjointUnionOf"
            self._assert(element, terms[0], term(predicate), self._list(terms[1:]))
        elif name == "ClassAssertion":
            self._assert(element, terms[1], _TYPE, terms[0])
        elif name in ("ObjectPropertyAssertion", "DataPropertyAssertion", "AnnotationAssertion"):
            self._assert(element, terms[1], terms[0], terms[2])
        elif name in ("NegativeObjectPropertyAssertion", "NegativeDataPropertyAssertion"):
            target = "owl:targetValue" if "Data" in name else "owl:targetIndividual"
            roles = ("owl:assertionProperty", "owl:sourceIndividual", target)
            self._structure(element, "owl:NegativePropertyAssertion", dict(zip(roles, terms, strict=True)))
        elif name == "DLSafeRule":
            self._structure(element, "swrl:Imp", dict(zip(("swrl:body", "swrl:head"), terms, strict=True)))
        else:
            raise ValueError("no such axiom")
        return None

    def _term(self, element: Any) -> Any:
        name = _name(element)
        if name in owl.ENTITY_TYPES or name == "Variable":
            abbreviation = element.get("abbreviatedIRI")
            named = self._expanded(abbreviation) if abbreviation else self._iri(element.attrib["IRI"])
            if name == "Variable":
                self._add(named, "rdf:type", term("swrl:Variable"))
            return named
        if name in ("IRI", "AbbreviatedIRI"):
            return (self._iri if name == "IRI" else self._expanded)((element.text or "").strip())
        if name == "AnonymousIndividual":
            return BlankNode(f"n{element.attrib['nodeID'].encode().hex()}")
        if name == "Literal":
            return self._literal(element)
        return self._expression(name, element, [self._term(part) for part in _parts(element)])

    def _expression(self, name: str, element: Any, terms: list[Any]) -> Any:
        sort = "Data" if name.startswith("Data") else "Object"
        kind = name.removeprefix(sort)
        class_type = "rdfs:Datatype" if sort == "Data" else "owl:Class"
        if kind in owl.SET_OPERATORS:
            return self._node(class_type, {owl.SET_OPERATORS[kind]: self._list(terms)})
        if kind == "ComplementOf":
            return self._node(
                class_type, {"owl:datatypeComplementOf" if sort == "Data" else "owl:complementOf": terms[0]}
            )
        if kind in owl.RESTRICTIONS:
            properties, filler = (terms, Literal(True)) if kind == "HasSelf" else (terms[:-1], terms[-1])
            on = (
                {"owl:onProperties": self._list(properties)}
                if properties[1:]
                else {"owl:onProperty": properties[0]}
            )
            return self._node("owl:Restriction", {**on, owl.RESTRICTIONS[kind]: filler})
        if kind in owl.CARDINALITIES:
            number = Literal(element.attrib["cardinality"], datatype=term("xsd:nonNegativeInteger"))
            filler = {"owl:onDataRange" if sort == "Data" else "owl:onClass": each for each in terms[1:]}
            return self._node(
                "owl:Restriction",
                {"owl:onProperty": terms[0], owl.CARDINALITIES[kind][bool(filler)]: number, **filler},
            )
        if name == "ObjectInverseOf":
            return self._node(None, {"owl:inverseOf": terms[0]})
        if name == "DatatypeRestriction":
            return self._node(
                class_type, {"owl:onDatatype": terms[0], "owl:withRestrictions": self._list(terms[1:])}
            )
        if name == "FacetRestriction":
            return self._node(None, {self._iri(element.attrib["facet"]): terms[0]})
        if name in ("ObjectPropertyChain", "Body", "Head"):
            return self._list(terms, None if name == "ObjectPropertyChain" else "swrl:AtomList")
        if name == "BuiltInAtom":
            terms = [self._iri(element.attrib["IRI"]), self._list(terms)]
        atom_type, *roles = owl.ATOMS[name]
        return self._node(atom_type, dict(zip(roles, terms, strict=True)))

    def _literal(self, element: Any) -> Literal:
        text, datatype = element.text or "", element.get("datatypeIRI", "")
        if language := element.get(owl.XML_LANG):
            return Literal(text, language=language)
        is_plain = not datatype or datatype.endswith("#PlainLiteral")
        return Literal(text) if is_plain else Literal(text, datatype=self._iri(datatype))

    def _assert(self, element: Any, subject: Any, predicate: NamedNode, value: Any) -> None:
        """A triple and, where its element has annotations, the node that carries them."""
        self.triples.append(Quad(subject, predicate, value))
        if element.find("{*}Annotation") is not None:
            roles = {
                "owl:annotatedSource": subject,
                "owl:annotatedProperty": predicate,
                "owl:annotatedTarget": value,
            }
            self._structure(
                element, "owl:Annotation" if _name(element) == "Annotation" else "owl:Axiom", roles
            )

    def _structure(self, element: Any, node_type: str, properties: dict[Any, Any]) -> None:
        node = self._node(node_type, properties)
        for annotation in element.iterfind("{*}Annotation"):
            self._annotate(node, annotation)

    def _annotate(self, subject: Any, annotation: Any) -> None:
        predicate, value = map(self._term, _parts(annotation))
        self._assert(annotation, subject, predicate, value)

    def _list(self, items: Sequence[Any], cell_type: str | None = None) -> Any:
        rest: Any = term("rdf:nil")
        for item in reversed(items):
            rest = self._node(cell_type, {"rdf:first": item, "rdf:rest": rest})
        return rest

    def _node(self, node_type: str | None, properties: dict[Any, Any]) -> BlankNode:
        node = self._blank()
        if node_type:
            self._add(node, "rdf:type", term(node_type))
        for predicate, value in properties.items():
            self._add(node, predicate, value)
        return node

    def _add(self, subject: Any, predicate: str | NamedNode, value: Any) -> None:
        self.triples.append(
            Quad(subject, term(predicate) if isinstance(predicate, str) else predicate, value)
        )

    def _blank(self) -> BlankNode:
        return BlankNode(f"b{next(self._numbers)}")

    def _iri(self, text: str) -> NamedNode:
        text = text.strip()
        if re.match(r"[A-Za-z][\w+.-]*:", text):
            return NamedNode(text)
        # OWL API, which writes these files, joins the two and resolves nothing: "/Pump" continues the base.
        return NamedNode((self._base.removesuffix("#") if text.startswith("#") else self._base) + text)

    def _expanded(self, abbreviation: str) -> NamedNode:
        prefix, _, rest = abbreviation.partition(":") if ":" in abbreviation else ("", "", abbreviation)
        return NamedNode(self.prefixes[prefix] + rest) if prefix in self.prefixes else term(abbreviation)
