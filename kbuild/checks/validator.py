"""Validation against the shapes, fast enough for millions of triples.

pySHACL looks up each focus node's values in turn; this goes through each property's triples at once, as
arrays of numbers. The tests hold its results against pySHACL's.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kbuild.checks.findings import Finding, short
from kbuild.checks.shapes import COUNT_CONSTRAINTS, PropertyShape, Term
from kbuild.store.results import literal_cell
from kbuild.support.rdf import RDF, RDFS

_TYPE = NamedNode(f"{RDF}type")
_SUBCLASS_OF = NamedNode(f"{RDFS}subClassOf")
_LEXICAL_FORMS = {"integer": r"[+-]?[0-9]+", "decimal": r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)"}

TermSet = NDArray[np.bool_]
"""For each term's number, whether it is in the set."""


class Violation(NamedTuple):
    shape: PropertyShape
    constraint: str
    focus: Term
    problem: str

    def finding(self) -> Finding:
        term = self.focus.value if isinstance(self.focus, NamedNode) else str(self.focus)
        return Finding(f"shape {self.shape.name}", term, self.problem, self.shape.remedy)


class Validator:
    def __init__(self, triples: Iterable[Quad]) -> None:
        numbers: dict[Term, int] = defaultdict(count().__next__)
        self._numbered: dict[Term, array[int]] = defaultdict(lambda: array("i"))
        for quad in triples:
            self._numbered[quad.predicate].extend((numbers[quad.subject], numbers[quad.object]))
        self._numbers, self._terms = numbers, list(numbers)
        self._instances = cache(self._find_instances)
        self._pairs = cache(self._distinct_pairs)
        self._taxonomy = nx.from_edgelist(self._pairs(_SUBCLASS_OF).T.tolist(), nx.DiGraph)

    def violations(self, shape: PropertyShape) -> Iterator[Violation]:
        targets = self._targets(shape)
        pairs = self._pairs(shape.predicate)[:: -1 if shape.is_inverse else 1]
        foci, values = pairs[:, targets[pairs[0]]]
        name = f"{'incoming ' * shape.is_inverse}{short(shape.predicate.value)}"
        for constraint, limit in shape.constraints.items():
            if constraint in COUNT_CONSTRAINTS:
                counts = np.bincount(foci, minlength=len(targets))
                wrong = counts < int(limit.value) if constraint == "minCount" else counts > int(limit.value)
                for focus in np.flatnonzero(wrong & targets):
                    problem = _wrong_count(constraint, counts[focus], name)
                    yield Violation(shape, constraint, self._terms[focus], problem)
            else:
                holds, fault = _VALUE_CONSTRAINTS[constraint]
                fault = fault.format(short(getattr(limit, "value", "")))
                bad = [
                    each for each in np.unique(values).tolist() if not holds(self._terms[each], limit, self)
                ]
                for at in np.flatnonzero(np.isin(values, bad)):
                    problem = f"has the {name} {_shown(self._terms[values[at]])}, which {fault}"
                    yield Violation(shape, constraint, self._terms[foci[at]], problem)

    def is_instance(self, term: Term, owl_class: Term) -> bool:
        return bool(self._instances(owl_class)[self._numbers[term]])

    def _distinct_pairs(self, predicate: NamedNode) -> NDArray[np.int32]:
        """A row of subjects and a row of values. Modules repeat one another's triples."""
        whole_pairs = np.frombuffer(self._numbered[predicate], np.int64)
        return np.unique(whole_pairs).view(np.int32).reshape(-1, 2).T

    def _targets(self, shape: PropertyShape) -> TermSet:
        targets = self._set_of([])
        for owl_class in shape.target_classes:
            targets |= self._instances(owl_class)
        for predicate in shape.target_properties:
            targets[self._pairs(predicate)[0]] = True
        return targets

    def _find_instances(self, owl_class: Term) -> TermSet:
        classes = self._set_of([])
        if (top := self._numbers.get(owl_class)) is not None:
            classes[[top, *(nx.ancestors(self._taxonomy, top) if top in self._taxonomy else ())]] = True
        individuals, types = self._pairs(_TYPE)
        return self._set_of(individuals[classes[types]])

    def _set_of(self, numbers: list[int] | NDArray[np.int32]) -> TermSet:
        members = np.zeros(len(self._terms), bool)
        members[numbers] = True
        return members


def _wrong_count(constraint: str, found: int, name: str) -> str:
    if constraint == "maxCount":
        return f"has {found} values of {name}"
    return f"has only {found} {name}" if found else f"has no {name}"


class _Constraint(NamedTuple):
    holds: Callable[[Term, Term, Validator], bool]
    fault: str


def _number(term: Term) -> float:
    """NaN for anything else, so that every comparison fails."""
    cell = literal_cell(term.value, term.datatype.value) if isinstance(term, Literal) else None
    return cell if isinstance(cell, int | float) else float("nan")


def _has_datatype(value: Term, datatype: Term, _: Validator) -> bool:
    if not isinstance(value, Literal) or value.datatype != datatype:
        return False
    return re.fullmatch(_LEXICAL_FORMS.get(short(datatype.value), r"(?s).*"), value.value) is not None


def _matches(value: Term, pattern: Term, _: Validator) -> bool:
    return not isinstance(value, BlankNode) and re.search(pattern.value, value.value) is not None


_VALUE_CONSTRAINTS = {
    "class": _Constraint(lambda value, wanted, data: data.is_instance(value, wanted), "is no {}"),
    "datatype": _Constraint(_has_datatype, "is no {}"),
    "in": _Constraint(lambda value, allowed, _: value in allowed, "is none of those allowed"),
    "minInclusive": _Constraint(
        lambda value, least, _: _number(value) >= _number(least), "is not {} or more"
    ),
    "maxInclusive": _Constraint(lambda value, most, _: _number(value) <= _number(most), "is not {} or less"),
    "pattern": _Constraint(_matches, "is not in the right form"),
}


def _shown(term: Term) -> str:
    return repr(term.value[:80]) if isinstance(term, Literal) else str(term)
