"""Reading ``ontology/shapes.ttl``. Only the part of SHACL Core that it uses is known."""

from pathlib import Path
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, RdfFormat, Store

from kbuild.checks.findings import short
from kbuild.errors import InputError
from kbuild.support.paths import ONTOLOGY
from kbuild.support.rdf import RDF

SHAPES = ONTOLOGY / "shapes.ttl"
COUNT_CONSTRAINTS = ("minCount", "maxCount")

_SH = "http://www.w3.org/ns/shacl#"
_STRUCTURE = ("targetClass", "targetSubjectsOf", "property", "path", "inversePath", "message")
_CONSTRAINTS = (*COUNT_CONSTRAINTS, "class", "datatype", "in", "minInclusive", "maxInclusive", "pattern")

Term = Any


class PropertyShape(NamedTuple):
    name: str
    """Of its node shape."""
    target_classes: tuple[Term, ...]
    target_properties: tuple[Term, ...]
    predicate: NamedNode
    is_inverse: bool
    constraints: dict[str, Term]
    """By SHACL's names for them."""
    remedy: str


def read_shapes(path: Path = SHAPES) -> list[PropertyShape]:
    graph = Store()
    graph.load(path=path, format=RdfFormat.TURTLE)
    used = {quad.predicate.value.removeprefix(_SH) for quad in graph if quad.predicate.value.startswith(_SH)}
    if unknown := sorted(used - {*_STRUCTURE, *_CONSTRAINTS}):
        raise InputError(
            path, f"uses sh:{unknown[0]}, which is not known", "Write it as a rule in queries/checks"
        )

    def values(subject: Term, name: str, namespace: str = _SH) -> list[Term]:
        return [quad.object for quad in graph.quads_for_pattern(subject, NamedNode(namespace + name), None)]

    def items(cell: Term) -> list[Term]:
        first = values(cell, "first", RDF)
        return first + items(values(cell, "rest", RDF)[0]) if first else []

    shapes = []
    for node, _, shape, _ in graph.quads_for_pattern(None, NamedNode(f"{_SH}property"), None):
        (route,) = values(shape, "path")
        inverse = values(route, "inversePath")
        constraints = {
            name: frozenset(items(value)) if name == "in" else value
            for name in _CONSTRAINTS
            for value in values(shape, name)
        }
        shapes.append(
            PropertyShape(
                short(node.value),
                tuple(values(node, "targetClass")),
                tuple(values(node, "targetSubjectsOf")),
                inverse[0] if inverse else route,
                bool(inverse),
                constraints,
                values(shape, "message")[0].value,
            )
        )
    return sorted(shapes, key=lambda shape: (shape.name, shape.predicate.value))
