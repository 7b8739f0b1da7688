"""Ontologies as their owners write them."""

import shutil
from pathlib import Path

import pytest
import rdflib
from interop.owl_api import inspect
from rdflib import OWL, RDF

from kbuild import InputError
from kbuild.merging import merge
from kbuild.merging.classes import named_classes
from kbuild.merging.imports import CATALOG, local_imports
from kbuild.merging.ontologies import read_ontology

CASES = Path(__file__).with_name("cases")
PREFIXES = """@prefix : <urn:x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""


def written(path, turtle):
    path.parent.mkdir(exist_ok=True)
    path.write_text(PREFIXES + turtle)
    return path


@pytest.mark.parametrize(
    ("case", "label", "meaning"),
    [
        ("senses.ttl", "organ", "functional unit in an animal"),
        ("senses.ttl", "girl", "a young woman"),
        ("senses.ttl", "house", "a dwelling"),
        ("thesaurus.ttl", "vehicle", "a conveyance"),
        ("thesaurus.ttl", "car", "a motor vehicle"),
        ("defined-class.ttl", "burgundy", "wine"),
    ],
)
def test_a_class_gets_its_own_sense(sample_export, wordnet, tmp_path, case, label, meaning):
    matches = {each.label: each for each in merge(CASES / case, out=tmp_path / "m.ttl", kb=sample_export)}
    assert meaning in wordnet.synset(matches[label].meaning).definition


def test_obos_annotations_are_read_and_deprecated_classes_skipped(tmp_path):
    turtle = """:A1 a owl:Class ; rdfs:label "cor" ; oio:hasExactSynonym "heart", "ACT" ;
    obo:IAO_0000115 "A pump." .
    :A2 a owl:Class ; rdfs:label "liver" ; owl:deprecated true . :A3 rdfs:subClassOf oio:ObsoleteClass ."""
    [only] = named_classes(read_ontology(written(tmp_path / "a.ttl", turtle)).triples).values()
    assert (only.labels, only.definition) == (("cor", "heart"), "A pump.")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("format-version: 1.2\n\n[Term]\nid: A:1\n", "OBO format.*robot convert"),
        ("Prefix(:=<urn:x:>)\nOntology(<urn:x>)", "functional syntax.*robot convert"),
        (f"{PREFIXES} :a :b :c .", "no class or SKOS concept"),
        (f'{PREFIXES} :Xq7 a owl:Class ; rdfs:label "Kran"@de .', "none of its 1 classes matched"),
    ],
)
def test_a_file_that_gives_nothing_is_an_error_that_says_why(sample_export, tmp_path, text, problem):
    (tmp_path / "a.owl").write_text(text)
    with pytest.raises(InputError, match=problem):
        merge(tmp_path / "a.owl", out=tmp_path / "m.ttl", kb=sample_export)
    assert [path.name for path in tmp_path.iterdir()] == ["a.owl"]


def test_local_imports_are_matched_and_still_resolve_from_another_folder(sample_export, tmp_path):
    root = written(
        tmp_path / "my files/root.ttl", "<urn:root> a owl:Ontology ; owl:imports <urn:ships>, <a.ttl> ."
    )
    written(tmp_path / "my files/a.ttl", "<> owl:imports <root.ttl> . :Barge a owl:Class .")
    written(tmp_path / "my files/parts/ships.ttl", ":Ship a owl:Class .")
    (root.parent / CATALOG).write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        '<group xml:base="parts/"><uri name="urn:ships" uri="ships.ttl"/></group></catalog>'
    )
    for out in (tmp_path / "out/m.owl", root.with_name("m.owl")):
        assert [each.label for each in merge(root, out=out, kb=sample_export)] == ["barge", "ship"]
    moved = shutil.copytree(tmp_path, tmp_path.with_name("moved"))
    found = {
        each.path.relative_to(moved).name
        for each in local_imports(read_ontology(moved / "out/m.owl")).values()
    }
    assert {"ships.ttl", "a.ttl"} <= found


@pytest.mark.parametrize("name", ["m.ttl", "elsewhere/m.ttl", "elsewhere/m.owl", "m.nt", "m.jsonld"])
def test_relative_iris_keep_their_meaning(sample_export, tmp_path, name):
    theirs = Path(shutil.copy(CASES / "relative.ttl", tmp_path))
    merge(theirs, out=tmp_path / name, kb=sample_export)
    graph = rdflib.Graph().parse(tmp_path / name)
    assert set(map(str, graph.objects(None, OWL.imports))) == {(tmp_path / "units.ttl").as_uri()}
    assert set(map(str, graph.subjects(RDF.type, OWL.Class))) == {f"{theirs.as_uri()}#Pump"}


def test_owl_api_reads_the_users_axioms_the_same_before_and_after(sample_export, tmp_path):
    folder = shutil.copytree(CASES, tmp_path / "cases")
    unbased = (CASES / "slash.owx").read_text().replace('xml:base="http://example.org/onto/harbour"', "")
    (folder / "unbased.owx").write_text(unbased.replace('IRI="/', 'IRI="#'))
    pairs = {}
    for theirs in sorted(folder.iterdir()):
        for suffix, full in {(".ttl", False), (".owl", True), (theirs.suffix, True)}:
            out = tmp_path / "out" / f"{theirs.stem}-{full}-{suffix[1:]}{suffix}"
            merge(theirs, out=out, kb=sample_export, full=full)
            pairs[out] = theirs
    report = inspect(*set(pairs.values()), *(f"{out}={theirs}" for out, theirs in pairs.items()))
    faults = {
        out.name: [*report[out]["lost"], *set(report[out]["violation"]) - set(report[theirs]["violation"])]
        for out, theirs in pairs.items()
    }
    assert {name: found for name, found in faults.items() if found} == {}
