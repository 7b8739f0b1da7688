"""From a domain's documents to answers, through a real build."""

import pytest

import kbuild
from kbuild.attributes.counts import read_counts
from kbuild.attributes.definitions import mine_definitions
from kbuild.attributes.mining import mine
from kbuild.errors import InputError

KIDNEY = """\
As the myocardium of the ventricle contracts, pressure rises.

When the myocardium of the ventricle contracts, blood leaves the heart.

The lumen of the collecting duct holds urine. The lumen of the collecting duct is narrow. The wall of the \
collecting duct is thin. The wall of the collecting duct absorbs water. The length of the collecting duct \
varies. The length of the collecting duct matters.

The wall of the proximal tubule is thick. The wall of the proximal tubule absorbs salt. The length of the \
proximal tubule varies. The length of the proximal tubule matters.
"""
MORE = """\
The distal convoluted tubule (DCT) is short. The diameter of the DCT is small. We drew a distal convoluted \
tubule. The inner collecting duct is straight. An inner collecting duct drains it. The filter has cells such \
as podocytes. The nucleus of the podocyte is large. The podocyte is branched. A large sample was taken, \
then another large sample. The tip of the loop of Henle is bent.
"""
HEADER = "action,concept,attribute,kind,sense,attribute_sense,parent\n"
PARENT = """SELECT ?parent WHERE { ?class <http://www.w3.org/2000/01/rdf-schema#label> ?term ;
  <http://www.w3.org/2000/01/rdf-schema#subClassOf>/<http://www.w3.org/2000/01/rdf-schema#label> ?parent }"""
TERMS = """SELECT ?term WHERE {
  ?iri a <https://w3id.org/kbuild/ontology#Term> ; <http://www.w3.org/2000/01/rdf-schema#label> ?term }"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    (folder / "more").mkdir()
    (folder / "kidney.txt").write_text(KIDNEY)
    (folder / "more" / "tubules.md").write_text(MORE)
    return folder


@pytest.fixture(scope="module")
def kb(notes, tmp_path_factory):
    return kbuild.build(corpora=[notes], out=tmp_path_factory.mktemp("kb"), name="kidney")


def attributes(kb, word):
    return {link.attribute: link for link in kb.attributes(word)}


def parent(kb, term):
    return [row["parent"] for row in kb.query(PARENT, term=term)]


def terms(kb):
    return {row["term"] for row in kb.query(TERMS)}


def test_terms_are_found_and_chance_phrases_are_not(kb):
    assert terms(kb) == {
        "collecting duct",
        "inner collecting duct",
        "proximal tubule",
        "distal convoluted tubule",
        "podocyte",
    }
    for term in ("collecting duct", "proximal tubule"):
        assert {"wall", "length"} <= attributes(kb, term).keys()


def test_a_term_goes_under_its_head_or_what_it_is_an_example_of(kb):
    assert parent(kb, "collecting duct") == ["duct"]
    assert parent(kb, "inner collecting duct") == ["collecting duct"]
    assert parent(kb, "podocyte") == ["cell"]


def test_an_abbreviation_stands_for_its_long_form(kb):
    assert attributes(kb, "DCT")["diameter"].concept == "distal convoluted tubule"


def test_another_spelling_gives_each_link_once(tmp_path):
    (tmp_path / "a.txt").write_text("The depth of the harbour is small. The depth of the harbor varies.")
    links = kbuild.build(corpora=[tmp_path / "a.txt"], out=tmp_path / "kb").attributes("harbour")
    assert [(link.concept, link.attribute, link.count) for link in links if link.count] == [
        ("harbor", "depth", 2)
    ]


def test_each_mined_link_cites_its_file_and_sentences(kb):
    assert attributes(kb, "proximal tubule")["wall"].evidence == (
        "kidney.txt: The wall of the proximal tubule is thick.",
        "kidney.txt: The wall of the proximal tubule absorbs salt.",
    )
    assert attributes(kb, "DCT")["diameter"].evidence == (
        "more/tubules.md: The diameter of the DCT is small.",
    )


def test_without_quotes_only_the_file_is_cited(notes, tmp_path):
    kb = kbuild.build(corpora=[notes], out=tmp_path, quotes=False)
    assert set(attributes(kb, "proximal tubule")["wall"].evidence) == {"kidney.txt"}


def test_a_synset_is_asked_for_by_its_id(kb):
    myocardium = attributes(kb, "ventricle")["myocardium"]
    assert "heart" in myocardium.meaning
    assert attributes(kb, myocardium.sense)["myocardium"] == myocardium


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("terms.txt", "Loops of Henle\nloop of Henle\nRenal Pyramids\n"),
        ("terms.csv", "Term,note\nloop of Henle,a tube\nRenal Pyramids,\nα helix,\n"),
        (
            "terms.ttl",
            "@prefix owl: <http://www.w3.org/2002/07/owl#> . <urn:x:RenalPyramid> a owl:Class ."
            '<urn:x:1> a owl:Class ; <http://www.w3.org/2000/01/rdf-schema#label> "loop of Henle" .',
        ),
    ],
)
def test_a_list_or_an_ontology_adds_terms(notes, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    kb = kbuild.build(corpora=[notes], out=tmp_path / "kb", terms=[tmp_path / name])
    assert "tip" in attributes(kb, "loop of henle")
    assert parent(kb, "renal pyramid") == ["pyramid"]
    assert {"a tube", "0 helix"}.isdisjoint(terms(kb))


def test_corrections_hold(notes, tmp_path, caplog):
    (tmp_path / "links.csv").write_text(
        HEADER + "drop,collecting duct,length\nadd,collecting duct,epithelium,part\n,podocyte,nucleus\n"
        "change,collecting duct,wall,related-object,,wall%1:06:00::\ndrop,proximal tubule\n"
        "change,podocyte,,,,,epithelial cell\nchange,ventricle,myocardium,,none\ndrop,podocyte,wing\n"
    )
    kb = kbuild.build(corpora=[notes], out=tmp_path / "kb", link_corrections=tmp_path / "links.csv")
    links = attributes(kb, "collecting duct")
    assert "length" not in links and links["epithelium"].basis == "stated"
    assert (links["wall"].kind, links["wall"].attribute_sense) == ("related-object", "04546855-n")
    assert "proximal tubule" not in terms(kb)
    assert parent(kb, "podocyte") == ["epithelial cell"]
    assert attributes(kb, "ventricle")["myocardium"].sense is None
    assert "line 9: the correction matches nothing" in caplog.text


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (HEADER + "add,duct,wall", "line 2.*kind is missing"),
        (HEADER + "change,duct,,,99999999-n", "no noun sense"),
        (HEADER + "drop,duct,?", "line 2.*is no attribute"),
        (HEADER + "drop,duct,,part", "line 2.*attribute is missing"),
        (HEADER + "change,duct,,,tube", "no noun sense"),
        ("action,concept,atribute\ndrop,duct,wall", "no column is named atribute"),
        (HEADER + "change,collecting duct,,,,,inner collecting duct", "under itself"),
    ],
)
def test_bad_corrections_are_refused(notes, tmp_path, rows, message):
    (tmp_path / "links.csv").write_text(rows)
    with pytest.raises(InputError, match=message):
        kbuild.build(corpora=[notes], out=tmp_path / "kb", link_corrections=tmp_path / "links.csv")


def test_a_sentence_chooses_the_sense_and_the_first_layer_wins(tmp_path, kb):
    said = ("beak of the crane", "plumage of the crane", "hoist of the crane", "thickness of the ventricle")
    (tmp_path / "a.txt").write_text("".join(f"We saw the {each}. " * 3 for each in said))
    mine([tmp_path / "a.txt"], tmp_path / "counts.parquet")
    general = kbuild.build(corpora=[tmp_path / "counts.parquet"], out=tmp_path / "kb")
    bird, machine = (
        {link.attribute for link in general.attributes("crane", context=context)}
        for context in ("A crane waded in the marsh, hunting frogs.", "The crane lifted steel onto the ship.")
    )
    assert "beak" in bird - machine and "hoist" in machine - bird
    first = attributes(kbuild.load([tmp_path / "kb", kb.store.location]), "ventricle")
    assert "thickness" in first and "myocardium" not in first


def test_definitions_give_their_noun_its_parts(tmp_path):
    definitions = [
        ("kettle", "a pot with a lid and a long spout, used for boiling water"),
        ("brim", "the outer part of a hat or a cup"),
        ("juggler", "someone playing with balls"),
    ]
    rows = read_counts(mine_definitions(definitions, tmp_path)[1]).to_pylist()
    assert {(row["concept"], row["feature"]) for row in rows} == {
        ("kettle", "lid"),
        ("kettle", "spout"),
        ("hat", "brim"),
        ("cup", "brim"),
    }
