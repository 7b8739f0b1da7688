import csv
from pathlib import Path

import pytest
import rdflib
import sample
from rdflib import OWL, RDFS

import kbuild
from kbuild.merging import merge
from kbuild.merging.classes import NamedClass
from kbuild.merging.matching import match_classes
from kbuild.model import Pos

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


def test_classes_gain_attributes_and_near_synonyms_but_no_equivalence(merged, tmp_path):
    _, graph = merged()
    assert labels(graph, THEIRS.Ship, KB.typicalAttribute) == {"hull", "master"}
    assert labels(graph, THEIRS.BilgePump, KB.typicalAttribute) == {"impellor"}
    assert labels(graph, THEIRS.Blunder, KB.nearSynonyms) == {"guide: error"}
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
    assert list(merged(tmp_path / "theirs.ttl")[1].objects(licence, rdflib.RDF.type)) == [OWL.ObjectProperty]


def test_the_original_is_never_the_output(run, tmp_path):
    (tmp_path / "mine.ttl").write_text(HARBOUR.read_text())
    assert run("merge", tmp_path / "mine.ttl", "--out", tmp_path / "mine.ttl")[0] == 1
    assert (tmp_path / "mine.ttl").read_text() == HARBOUR.read_text()
