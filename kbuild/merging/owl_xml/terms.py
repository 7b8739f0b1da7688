"""The RDF terms that the elements of OWL/XML stand for."""

from functools import cache

from pyoxigraph import NamedNode

from kbuild.support.rdf import OWL, RDF, RDFS

NAMESPACES = {
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "swrl": "http://www.w3.org/2003/11/swrl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SORTS = ("Object", "Data", "Annotation")

ENTITY_TYPES = {
    "Class": "owl:Class",
    "Datatype": "rdfs:Datatype",
    "ObjectProperty": "owl:ObjectProperty",
    "DataProperty": "owl:DatatypeProperty",
    "AnnotationProperty": "owl:AnnotationProperty",
    "NamedIndividual": "owl:NamedIndividual",
}
_TRAITS = (
    "Functional",
    "InverseFunctional",
    "Reflexive",
    "Irreflexive",
    "Symmetric",
    "Asymmetric",
    "Transitive",
)
CHARACTERISTICS = {f"{name}ObjectProperty": f"owl:{name}Property" for name in _TRAITS}
CHARACTERISTICS["FunctionalDataProperty"] = "owl:FunctionalProperty"
PAIRS = {
    "SubClassOf": "rdfs:subClassOf",
    "EquivalentClasses": "owl:equivalentClass",
    "DisjointClasses": "owl:disjointWith",
    "DatatypeDefinition": "owl:equivalentClass",
    "InverseObjectProperties": "owl:inverseOf",
    "SameIndividual": "owl:sameAs",
    "DifferentIndividuals": "owl:differentFrom",
    **{f"Sub{sort}PropertyOf": "rdfs:subPropertyOf" for sort in _SORTS},
    **{f"{sort}PropertyDomain": "rdfs:domain" for sort in _SORTS},
    **{f"{sort}PropertyRange": "rdfs:range" for sort in _SORTS},
    **{f"Equivalent{sort}Properties": "owl:equivalentProperty" for sort in _SORTS[:2]},
    **{f"Disjoint{sort}Properties": "owl:propertyDisjointWith" for sort in _SORTS[:2]},
}
GROUPS = {
    "DisjointClasses": "owl:AllDisjointClasses",
    "DisjointObjectProperties": "owl:AllDisjointProperties",
    "DisjointDataProperties": "owl:AllDisjointProperties",
    "DifferentIndividuals": "owl:AllDifferent",
}
"""What those axioms become when they have more than two members."""

SET_OPERATORS = {"IntersectionOf": "owl:intersectionOf", "UnionOf": "owl:unionOf", "OneOf": "owl:oneOf"}
RESTRICTIONS = {
    "SomeValuesFrom": "owl:someValuesFrom",
    "AllValuesFrom": "owl:allValuesFrom",
    "HasValue": "owl:hasValue",
    "HasSelf": "owl:hasSelf",
}
CARDINALITIES = {
    "MinCardinality": ("owl:minCardinality", "owl:minQualifiedCardinality"),
    "MaxCardinality": ("owl:maxCardinality", "owl:maxQualifiedCardinality"),
    "ExactCardinality": ("owl:cardinality", "owl:qualifiedCardinality"),
}

_ARGUMENTS = ("swrl:argument1", "swrl:argument2")
ATOMS = {
    "ClassAtom": ("swrl:ClassAtom", "swrl:classPredicate", _ARGUMENTS[0]),
    "DataRangeAtom": ("swrl:DataRangeAtom", "swrl:dataRange", _ARGUMENTS[0]),
    "ObjectPropertyAtom": ("swrl:IndividualPropertyAtom", "swrl:propertyPredicate", *_ARGUMENTS),
    "DataPropertyAtom": ("swrl:DatavaluedPropertyAtom", "swrl:propertyPredicate", *_ARGUMENTS),
    "SameIndividualAtom": ("swrl:SameIndividualAtom", *_ARGUMENTS),
    "DifferentIndividualsAtom": ("swrl:DifferentIndividualsAtom", *_ARGUMENTS),
    "BuiltInAtom": ("swrl:BuiltinAtom", "swrl:builtin", "swrl:arguments"),
}
"""The type of each atom of a rule, and then the role of each of its parts."""


@cache
def term(abbreviation: str) -> NamedNode:
    prefix, _, name = abbreviation.partition(":")
    return NamedNode(NAMESPACES[prefix] + name)
