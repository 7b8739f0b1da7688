import pytest
import rdflib
import sample
from rdflib import OWL, RDF

import kbuild
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export


@pytest.mark.parametrize("name", ["turtle", "rdfxml", "ntriples", "jsonld"])
def test_every_format_holds_the_same_graph(run, kb, sample_export, tmp_path, name):
    assert run("export", "--kb", sample_export, "--format", name, "--out", tmp_path / "out")[0] == 0
    [path] = (tmp_path / "out").glob("dictionary.*")
    assert set(rdflib.Graph().parse(path)) == set(kb.to_rdflib("dictionary"))
    assert kbuild.load(tmp_path / "out").pick("cheap") == kb.pick("cheap")


def test_one_file_holds_every_module_under_one_header(run, kb, sample_export, tmp_path):
    run("export", "--kb", sample_export, "--out", tmp_path / "all.nt")
    graph = rdflib.Graph().parse(tmp_path / "all.nt")
    [header] = graph.subjects(RDF.type, OWL.Ontology)
    assert len(list(graph.objects(header, OWL.versionIRI))) == 1
    assert len(graph) == len((tmp_path / "all.nt").read_text().splitlines())
    assert kbuild.load(tmp_path / "all.nt").attributes("ship") == kb.attributes("ship")


def test_a_named_build_in_one_file_keeps_its_own_ontology_iri(run, wordnet, tmp_path):
    write_export(sample.knowledge(), wordnet, Presentation(name="plant"), tmp_path / "kb", {})
    run("export", "--kb", tmp_path / "kb", "--out", tmp_path / "all.nt")
    [header] = rdflib.Graph().parse(tmp_path / "all.nt").subjects(RDF.type, OWL.Ontology)
    assert header.endswith("/plant/all")


def test_gzipped_output_is_repeatable(run, sample_export, tmp_path):
    for name in ("one.ttl.gz", "two.ttl.gz"):
        run("export", "--kb", sample_export, "--module", "vocabulary", "--out", tmp_path / name)
    assert (tmp_path / "one.ttl.gz").read_bytes() == (tmp_path / "two.ttl.gz").read_bytes()


def test_an_unknown_module_names_the_known_ones(run, sample_export, tmp_path):
    status, _, message = run(
        "export", "--kb", sample_export, "--module", "words", "--out", tmp_path / "x.ttl"
    )
    assert (status, "vocabulary" in message, list(tmp_path.iterdir())) == (1, True, [])
