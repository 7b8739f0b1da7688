import csv
import re
import shutil
from pathlib import Path

import pytest
import rdflib
import sample
from rdflib import OWL, RDF, RDFS

import kbuild
from kbuild.merging import merge
from kbuild.merging.classes import NamedClass
from kbuild.merging.matching import match_classes
from kbuild.model import Pos
from kbuild.sources.catalog import WORDNET

HARBOUR = Path(__file__).with_name("harbour.ttl")
THEIRS = rdflib.Namespace("https://example.org/harbour#")
KB = rdflib.Namespace("https://w3id.org/kbuild/ontology#")


@pytest.fixture
def merged(sample_export, tmp_path):
    def merged(theirs=HARBOUR, **options):
        matches = merge(theirs, out=tmp_path / "merged.owl", kb=sample_export, **options)
        return {match.label: match for match in matches}, rdflib.Graph().parse(tmp_path / "merged.owl")

    return merged


def labels(graph, subject, predicate):
    return {str(graph.value(each, RDFS.label)) for each in graph.objects(subject, predicate)}


def test_senses_are_told_apart_by_definition_and_by_place_in_the_tree(merged, wordnet):
    matches, _ = merged()
    assert "craft" in wordnet.synset(wordnet.synset(matches["vessel"].meaning).hypernyms[0]).words
    assert wordnet.synset(matches["cranes"].meaning).lexicographer_file == "noun.artifact"
    assert (matches["survey ship"].predicate, matches["survey ship"].meaning) == (
        "skos:broadMatch",
        sample.SHIP,
    )
    assert "xq7" not in matches


def texts(graph, subject, predicate):
    return set(map(str, graph.objects(subject, predicate)))


def test_by_default_a_class_gains_a_few_readable_annotations_and_nothing_else(merged):
    matches, graph = merged()
    assert texts(graph, THEIRS.Ship, KB.typicalAttribute) == {"hull", "captain"}
    assert texts(graph, THEIRS.Ship, KB.matchedSense) == {"a vessel that carries passengers or freight"}
    assert "slip" in texts(graph, THEIRS.Blunder, KB.nearSynonym)
    assert any(WORDNET.notice in credit for credit in texts(graph, KB.matches, KB.credit))
    original = rdflib.Graph().parse(HARBOUR)
    assert set(graph.subjects(RDF.type, OWL.Class)) == set(original.subjects(RDF.type, OWL.Class))
    assert len(graph) - len(original) < 10 * len(matches)


def test_a_match_by_head_noun_inherits_attributes_only_if_asked(merged):
    assert texts(merged()[1], THEIRS.SurveyShip, KB.typicalAttribute) == set()
    assert texts(merged(inherit=True)[1], THEIRS.SurveyShip, KB.typicalAttribute) == {"hull", "captain"}


def rewritten(export, folder, old, new):
    shutil.copytree(export, folder)
    for path in folder.glob("*.ttl"):
        path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")
    return folder


def test_the_first_knowledge_base_that_has_attributes_gives_them(sample_export, tmp_path):
    other = rewritten(sample_export, tmp_path / "other", '"hull"', '"keel"')
    silent = rewritten(sample_export, tmp_path / "silent", "kb:kind", "kb:place")
    merge(HARBOUR, out=tmp_path / "m.ttl", kb=[silent, other, sample_export])
    assert texts(rdflib.Graph().parse(tmp_path / "m.ttl"), THEIRS.Ship, KB.typicalAttribute) == {
        "keel",
        "captain",
    }


@pytest.mark.parametrize("full", [False, True])
def test_an_offensive_sense_is_never_brought_in(sample_export, tmp_path, full):
    flagged = rewritten(
        sample_export, tmp_path / "kb", r"(?m)^(sense:\S*slip\S*) a ", r"\1 kb:offensive 1 ; a "
    )
    merge(HARBOUR, out=tmp_path / "m.ttl", kb=flagged, full=full)
    graph = rdflib.Graph().parse(tmp_path / "m.ttl")
    assert "error" in texts(graph, THEIRS.Blunder, KB.nearSynonym)
    assert "slip" not in texts(graph, THEIRS.Blunder, KB.nearSynonym)
    assert (None, KB.offensive, None) not in graph


def test_the_full_graph_has_the_clusters_and_links_but_no_equivalence(merged, tmp_path):
    _, graph = merged(full=True)
    assert labels(graph, THEIRS.Ship, KB.typicalAttribute) == {"hull", "captain"}
    assert labels(graph, THEIRS.BilgePump, KB.typicalAttribute) == {"impellor"}
    assert "guide: error" in labels(graph, THEIRS.Blunder, KB.nearSynonyms)
    assert (None, OWL.equivalentClass, None) not in graph
    assert kbuild.load(tmp_path / "merged.owl").pick("blunder", most="pejorative")[0].basis == "stated"


@pytest.mark.parametrize("name", ["out.nt", "out.jsonld", "out.ttl.gz"])
def test_only_an_earlier_merge_is_overwritten(sample_export, tmp_path, name):
    for _ in range(2):
        merge(HARBOUR, out=tmp_path / name, kb=sample_export)
    (tmp_path / "mine.ttl").write_bytes(HARBOUR.read_bytes())
    with pytest.raises(kbuild.InputError, match="not on record"):
        merge(HARBOUR, out=tmp_path / "mine.ttl", kb=sample_export)


def test_a_bare_class_takes_the_sense_that_a_domains_documents_describe(wordnet):
    classes = {"urn:crane": NamedClass("urn:crane", ("crane",), "", ())}
    for lemma in wordnet.lemmas("crane", Pos.NOUN)[-2:]:
        assert [match.meaning for match in match_classes(classes, wordnet, set(), {lemma.synset})] == [
            lemma.synset
        ]


def test_every_statement_of_theirs_is_kept(merged):
    def named(graph):
        return {
            tuple(None if isinstance(term, rdflib.BNode) else term for term in triple) for triple in graph
        }

    assert named(rdflib.Graph().parse(HARBOUR)) < named(merged()[1])


def test_the_same_input_gives_the_same_bytes_however_it_was_saved(merged, tmp_path):
    merged()
    first = (tmp_path / "merged.owl").read_bytes()
    (tmp_path / "windows.owl").write_text(HARBOUR.read_text(), "utf-16", newline="\r\n")
    merged(tmp_path / "windows.owl")
    assert (tmp_path / "merged.owl").read_bytes() == first


def test_a_table_edited_in_a_spreadsheet_decides_and_is_never_overwritten(merged, tmp_path):
    merged()
    table = tmp_path / "merged.sssom.tsv"
    rows = [row for row in csv.reader(table.read_text().splitlines(), delimiter="\t") if "blunder" not in row]
    for row in rows:
        if "ship" in row:
            row[2], row[6] = "owl:equivalentClass", "0,9"
    with table.open("w", newline="") as saved:
        csv.writer(saved, delimiter=";").writerows(row + [""] * (8 - len(row)) for row in rows)
    with pytest.raises(kbuild.InputError, match="--mappings"):
        merged()
    matches, graph = merged(mappings=table)
    assert labels(graph, THEIRS.Ship, OWL.equivalentClass) == {"ship"}
    assert "blunder" not in matches


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        (f"ex:Raft,skos:closeMatch,wn30:{sample.SHIP}", "subject_id"),
        (f"{THEIRS.Ship},owl:sameAs,wn30:{sample.SHIP}", "predicate_id"),
        (f"{THEIRS.Ship},skos:closeMatch,wn30:00000001-n", "object_id"),
        (f"{THEIRS.Ship},skos:closeMatch,wn31:{sample.SHIP}", "object_id"),
        (f"{THEIRS.Ship},skos:closeMatch,https://en-word.net/id/{sample.SHIP}", "object_id"),
        (f"{THEIRS.Ship},skos:closeMatch,wn30:{sample.SHIP},NaN", "confidence"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(merged, tmp_path, row, problem):
    (tmp_path / "table.csv").write_text(f"# notes\nsubject_id,predicate_id,object_id,confidence\n{row}\n")
    with pytest.raises(kbuild.InputError, match=f"line 3: {problem}"):
        merged(mappings=tmp_path / "table.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["table.csv"]


def test_a_property_that_they_type_otherwise_is_left_to_them(merged, tmp_path):
    licence = rdflib.DCTERMS.license
    (tmp_path / "theirs.ttl").write_text(f"{HARBOUR.read_text()}<{licence}> a owl:ObjectProperty .")
    assert list(merged(tmp_path / "theirs.ttl", full=True)[1].objects(licence, rdflib.RDF.type)) == [
        OWL.ObjectProperty
    ]


def test_the_original_is_never_the_output(run, tmp_path):
    (tmp_path / "mine.ttl").write_text(HARBOUR.read_text())
    assert run("merge", tmp_path / "mine.ttl", "--out", tmp_path / "mine.ttl")[0] == 1
    assert (tmp_path / "mine.ttl").read_text() == HARBOUR.read_text()


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("original", [HARBOUR, HARBOUR.with_suffix(".owx")], ids=["turtle", "owl-xml"])
def test_merging_a_merged_file_starts_afresh(sample_export, tmp_path, original, full):
    first, again, direct = (tmp_path / f"{name}{original.suffix}" for name in ("first", "again", "direct"))
    (tmp_path / "all.csv").write_text(
        f"subject_id,predicate_id,object_id\n{THEIRS.Ship},owl:equivalentClass,wn30:{sample.SHIP}\n"
    )
    merge(original, out=first, kb=sample_export, mappings=tmp_path / "all.csv", full=full)
    assert merge(first, out=again, kb=sample_export) == merge(original, out=direct, kb=sample_export)
    (tmp_path / "other.csv").write_text(
        f"subject_id,predicate_id,object_id\n{THEIRS.Ship},skos:closeMatch,wn30:04530566-n\n"
    )
    merge(first, out=again, kb=sample_export, mappings=tmp_path / "other.csv")
    assert sample.SHIP not in again.read_text("utf-8")


def test_a_users_axiom_about_an_added_class_outlasts_the_next_merge(merged, tmp_path):
    _, graph = merged(full=True)
    hull = graph.value(None, RDFS.label, rdflib.Literal("hull of ship", lang="en"))
    hull = graph.value(None, KB.classOf, graph.value(hull, KB.attribute))
    graph.add((THEIRS.Xq7, RDFS.subClassOf, hull)).serialize(tmp_path / "edited.ttl")
    matches, graph = merged(tmp_path / "edited.ttl")
    assert labels(graph, THEIRS.Xq7, RDFS.subClassOf) == {"hull"}
    assert "hull" not in matches
