"""Exports and merges in OWL API and HermiT, which are Protégé's parser and reasoner."""

from pathlib import Path

import owlready2
import pytest
import rdflib
from interop.owl_api import inspect

from kbuild.checks import check_export
from kbuild.checks.reasoning import reasoner_findings
from kbuild.mapper.conversion import export_file
from kbuild.mapper.modules import MODULES
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export
from kbuild.merging import merge
from kbuild.model import Knowledge
from kbuild.nuances import extract_clusters, group_clusters
from kbuild.sources import catalog
from kbuild.sources.dictionaries import read_dictionary

FILES = [f"{name}{suffix}" for name in (*MODULES, "all", "webster") for suffix in (".ttl", ".owl")]
VOCABULARIES = ("ontolex.owl", "lexinfo.owl", "skos.nt", "prov-o.ttl")
STANDARD = ("RDF", "RDFS", "OWL", "XSD")
HARBOUR = Path(__file__).parents[1] / "merging" / "harbour.owx"


@pytest.fixture(scope="module")
def webster(tmp_path_factory, wordnet):
    """A real dictionary module, of every fortieth entry."""
    dictionary = read_dictionary("webster")
    clusters = tuple(extract_clusters(dictionary.entries[::40], wordnet).clusters)
    knowledge = Knowledge(
        sources=(catalog.WORDNET, dictionary.source),
        clusters=clusters,
        groups=group_clusters(clusters, wordnet),
    )
    out = tmp_path_factory.mktemp("webster") / "kb"
    write_export(knowledge, wordnet, Presentation(), out, {})
    return out


@pytest.fixture(scope="module")
def files(sample_export, webster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("owl")
    paths = {path.name: path for path in sample_export.iterdir()}
    for suffix in (".ttl", ".owl"):
        export_file(sample_export, [], folder / f"all{suffix}")
        paths |= {
            f"all{suffix}": folder / f"all{suffix}",
            f"webster{suffix}": webster / f"dictionary{suffix}",
        }
    return paths | {"faults": Path(__file__).with_name("faults.ttl")}


@pytest.fixture(scope="module")
def reports(files):
    report = inspect(*(files[name] for name in (*FILES, "faults")))
    return {name: report[path] for name, path in files.items()}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_in_owl_2_dl_with_every_triple_parsed(reports, name):
    assert reports[name]["violation"] == []
    assert reports[name]["unparsed"] == []
    assert reports[name]["axioms"] == reports[name.replace(".owl", ".ttl")]["axioms"] != []


def test_owl_api_does_notice_faults(reports):
    assert any("undeclared-class" in violation for violation in reports["faults"]["violation"])


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".owl")])
def test_hermit_finds_a_whole_file_consistent(files, name):
    world = owlready2.World()
    ontology = world.get_ontology(files[name].as_uri()).load()
    owlready2.sync_reasoner_hermit(world, debug=0)
    assert list(ontology.classes())
    assert list(world.inconsistent_classes()) == []


def test_a_real_dictionary_module_passes_every_check(webster):
    assert check_export(webster) == []


def _check_merge(theirs, export, folder):
    out = folder / "merged.owl"
    merge(theirs, out=out, kb=export)
    report = inspect(theirs, f"{out}={theirs}")
    assert report[out]["lost"] == []
    assert int(*report[out]["axioms"]) >= int(*report[theirs]["axioms"]) > 0
    for kind in ("violation", "unparsed"):
        assert set(report[out][kind]) <= set(report[theirs][kind])
    assert reasoner_findings([out, export / "dictionary.ttl", export / "attributes.ttl"]) == []


def test_a_merge_loses_no_axiom_adds_no_violation_and_stays_consistent(sample_export, tmp_path):
    # OWL API wants even the standard prefixes declared, as Protégé declares them.
    prefixes = "".join(f'<Prefix name="{each.lower()}" IRI="{getattr(rdflib, each)}"/>' for each in STANDARD)
    theirs = tmp_path / "harbour.owx"
    theirs.write_text(HARBOUR.read_text("utf-8").replace("<Prefix ", f"{prefixes}<Prefix ", 1), "utf-8")
    _check_merge(theirs, sample_export, tmp_path)


@pytest.mark.parametrize("name", VOCABULARIES)
def test_so_does_a_merge_with_a_published_vocabulary(shared, sample_export, tmp_path, monkeypatch, name):
    # LexInfo's consistency takes seconds, but its classification takes minutes.
    monkeypatch.setattr("kbuild.checks.hermit.CLASSIFICATION_SECONDS", 8)
    _check_merge(shared / "vocabularies" / name, sample_export, tmp_path)
