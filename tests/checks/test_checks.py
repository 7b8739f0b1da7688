import csv
import shutil
from pathlib import Path

import pyshacl
import pytest
import rdflib
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store
from rdflib.namespace import SH

from kbuild.checks import check_export
from kbuild.checks.shapes import SHAPES, read_shapes
from kbuild.checks.validator import Validator
from kbuild.errors import InputError
from kbuild.mapper.modules import MODULES
from kbuild.store.queries import bundled_queries
from kbuild.support.manifest import module_files

FAULTS = Path(__file__).parents[1] / "interop" / "faults.ttl"
RULES = [name.removeprefix("checks/") for name in bundled_queries() if name.startswith("checks/")]
TYPE = NamedNode(str(rdflib.RDF.type))
DECIMAL, INTEGER = NamedNode(str(rdflib.XSD.decimal)), NamedNode(str(rdflib.XSD.integer))
BAD_VALUES = [
    [],
    [NamedNode("urn:one"), NamedNode("urn:two")],
    [Literal(" ")],
    [Literal(-101)],
    [Literal(1001)],
    [Literal(0), Literal("0.5", datatype=DECIMAL)],
    [Literal("many", datatype=INTEGER), Literal("low", language="en")],
]


def with_addition(export, folder, turtle):
    shutil.copytree(export, folder / "kb")
    with (folder / "kb" / "dictionary.ttl").open("a", encoding="utf-8") as stream:
        stream.write(turtle)
    return folder / "kb"


def test_a_sound_export_has_no_findings(run, sample_export):
    assert run("check", "--kb", sample_export) == (0, "", "Findings: none.\n")


@pytest.mark.parametrize("module", MODULES)
def test_each_module_is_sound_alone(sample_export, module):
    assert check_export(sample_export / f"{module}.owl") == []


def test_a_finding_names_the_term_and_the_remedy(run, sample_export, tmp_path):
    folder = with_addition(sample_export, tmp_path, "sense:guide.error.slip kb:likelihood 7 .")
    status, output, _ = run("check", "--kb", folder, "--format", "csv")
    assert status == 1
    assert list(csv.DictReader(output.splitlines())) == [
        {
            "check": "shape Sense",
            "term": "https://w3id.org/kbuild/sense/guide.error.slip",
            "problem": "has 2 values of likelihood",
            "remedy": "Give the sense one likelihood, a whole number from 0 to 1000.",
        }
    ]


def test_findings_past_the_limit_are_counted(run, sample_export, tmp_path):
    folder = with_addition(sample_export, tmp_path, "<urn:a> <urn:b> 1 ; <urn:c> 1 ; <urn:d> 1 .")
    _, output, messages = run("check", "--kb", folder, "--limit", 1)
    assert len(output.splitlines()) == 2
    assert "Findings: 3. Raise --limit to see 2 more." in messages


def test_an_edit_of_a_file_that_is_not_checked_is_pointed_out(run, sample_export, tmp_path):
    folder = shutil.copytree(sample_export, tmp_path / "kb")
    (folder / "schema.owl").write_text("edited")
    assert "schema.owl was edited, but schema.ttl is checked" in run("check", "--kb", folder)[2]


def test_a_module_that_another_ontology_has_replaced_is_found(sample_export, tmp_path):
    folder = shutil.copytree(sample_export, tmp_path / "kb")
    shutil.copy(folder / "attributes.ttl", folder / "dictionary.ttl")
    assert ("manifest", "dictionary.ttl") in [finding[:2] for finding in check_export(folder)]


def test_a_file_that_does_not_parse_is_named(run, sample_export, tmp_path):
    status, _, messages = run("check", "--kb", with_addition(sample_export, tmp_path, "half a"))
    assert status == 1
    assert "dictionary.ttl: is not valid Turtle" in messages


@pytest.fixture(scope="module")
def faults(sample_export, tmp_path_factory):
    return check_export(with_addition(sample_export, tmp_path_factory.mktemp("faults"), FAULTS.read_text()))


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_can_fail(faults, rule):
    found = [finding for finding in faults if finding.check == f"rule {rule}"]
    assert [rule in finding.term for finding in found] in ([True], [True, True])
    assert found[0].problem
    assert found[0].remedy.endswith(".")


@pytest.fixture(scope="module")
def misshapen(sample_export):
    """The sample, and for every shape some targets that have wrong values."""
    store = Store()
    for path in module_files(sample_export).values():
        store.load(path=path)
    for shape in read_shapes():
        for number, values in enumerate(BAD_VALUES):
            focus = NamedNode(f"urn:{shape.name}:{number}")
            if shape.target_classes:
                store.add(Quad(focus, TYPE, shape.target_classes[0]))
            else:
                focus = NamedNode(f"{focus.value}:{shape.predicate.value[-4:]}")
                target = min(shape.target_properties, key=lambda each: each == shape.predicate)
                store.add(Quad(focus, target, NamedNode("urn:one")))
            for value in values:
                if not shape.is_inverse:
                    store.add(Quad(focus, shape.predicate, value))
                elif isinstance(value, NamedNode):
                    store.add(Quad(value, shape.predicate, focus))
    return store


def test_every_constraint_of_every_shape_can_fail(misshapen):
    validator = Validator(misshapen)
    for shape in read_shapes():
        assert {each.constraint for each in validator.violations(shape)} == set(shape.constraints), shape


def test_pyshacl_reports_the_same_violations(misshapen):
    triples = misshapen.dump(format=RdfFormat.N_QUADS)
    _, report, _ = pyshacl.validate(rdflib.Graph().parse(data=triples, format="nt"), shacl_graph=str(SHAPES))
    theirs = [
        tuple(
            str(report.value(result, each))
            for each in (SH.focusNode, SH.sourceConstraintComponent, SH.resultMessage)
        )
        for result in report.objects(None, SH.result)
    ]
    validator = Validator(misshapen)
    ours = [
        (
            each.focus.value,
            f"{SH}{each.constraint[0].upper()}{each.constraint[1:]}ConstraintComponent",
            shape.remedy,
        )
        for shape in read_shapes()
        for each in validator.violations(shape)
    ]
    assert sorted(ours) == sorted(theirs)


def test_a_constraint_that_is_not_known_is_never_passed_over(tmp_path):
    shapes = tmp_path / "shapes.ttl"
    shapes.write_text(SHAPES.read_text() + "shape:Word sh:closed true .")
    with pytest.raises(InputError, match="sh:closed"):
        read_shapes(shapes)
