import json

import pytest
import rdflib

from kbuild.cli.main import main
from kbuild.errors import InputError
from kbuild.evaluation.distinctions import Evaluation, evaluate_distinctions
from kbuild.evaluation.distinctions.pairing import pair, same_concept
from kbuild.evaluation.distinctions.reference import read_reference
from kbuild.model import Distinction, DistinctionClass, Frequency, Strength
from kbuild.store.queries import bundled_query

HEADER = "entry\tword\tclass\tfrequency\tstrength\tconcept\n"


def row(word, kind, phrase="", frequency="usually", strength="medium"):
    return Distinction(
        word, DistinctionClass(kind), frequency and Frequency(frequency), Strength(strength), phrase
    )


LABELLED = [
    row("slip", "implication", "a want of attention"),
    row("slip", "formality", frequency=None, strength="low"),
    row("blunder", "pejorative", frequency="always"),
    row("error", "denotation", "a departure from truth"),
]
FOUND = [
    row("slip", "formality", frequency=None, strength="low"),
    row("slip", "suggestion", "want of attention", frequency="sometimes"),
    row("blunder", "pejorative"),
    row("blunder", "denotation", "a gross fault"),
    row("error", "denotation", "something quite different"),
]


@pytest.fixture(scope="module")
def evaluation():
    return Evaluation({"error": LABELLED}, {"kbuild": {"error": FOUND}})


def test_concepts_are_the_same_from_half_overlap():
    assert same_concept("The haste", "great, blind haste")
    assert not same_concept("haste", "great and blind haste")
    assert not same_concept("the", "a")


def test_rows_that_agree_are_paired_first():
    found = [row("slip", "denotation", "haste"), row("slip", "denotation", "a small fault")]
    assert list(
        pair(found, [row("slip", "denotation", "small fault"), row("error", "denotation", "haste")])
    ) == [(1, 0)]


def test_the_measures_match_a_count_by_the_guide(evaluation):
    assert {figure.measure: figure[-3:] for figure in evaluation.figures()} == {
        "all constituents": (3 + 3 + 3 + 4, 22, 17),
        "class only": (3, 5, 4),
        "statements": (2, 5, 4),
        "attitude statements": (1, 1, 1),
        "attitude and style statements": (2, 2, 2),
    }
    assert evaluation.figures()[1][2:5] == (0.6, 0.75, 0.667)


def test_misses_are_listed_from_both_sides(evaluation):
    assert [miss[1:4] for miss in evaluation.misses()] == [
        ("blunder", "spurious", "denotation"),
        ("error", "missed", "denotation"),
        ("error", "spurious", "denotation"),
        ("slip", "missed", "implication"),
        ("slip", "spurious", "suggestion"),
    ]


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize("name", ["constituents", "classes", "statements", "misses"])
def test_rdflib_gives_the_same_rows(evaluation, name):
    dataset = rdflib.Dataset()
    dataset.parse(data="".join(f"{quad} .\n" for quad in evaluation.store), format="nquads")
    query = bundled_query(f"evaluate/distinctions-{name}")
    expected = [[term.value for term in solution] for solution in evaluation.store.query(query)]
    assert expected
    assert [[str(term) for term in solution] for solution in dataset.query(query)] == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("error\tslip\trude\t-\t-\t-", "line 2: 'rude' is no class"),
        ("error\tslip\tpejorative\toften\t-\t-", "'often' is no frequency"),
        ("error\tslip\tdenotation\t-\t-\t-", "has no concept"),
        ("\tslip\tpejorative\t-\t-\t-", "no entry"),
        ("", "has no rows"),
    ],
)
def test_a_faulty_reference_is_refused(tmp_path, line, message):
    (tmp_path / "labels.tsv").write_text(HEADER + line)
    with pytest.raises(InputError, match=message):
        read_reference(tmp_path / "labels.tsv")


@pytest.fixture
def files(tmp_path):
    (tmp_path / "words.md").write_text("error, slip, blunder\n\nSlip implies haste. It is informal.\n")
    (tmp_path / "labels.csv").write_text(
        "Entry;Word;Class;Strength;Concept\nError;Slip;Implication;;haste\nerror;slip;formality;low;-\n"
    )
    return tmp_path / "labels.csv", tmp_path / "words.md"


def test_the_command_prints_table_1(files, capsys):
    main(["evaluate", "distinctions", str(files[0]), "--dictionary", str(files[1]), "--format", "json"])
    rows = json.loads(capsys.readouterr().out)
    recalls = {each["system"]: each["recall"] for each in rows if each["measure"] == "statements"}
    assert recalls == {"baseline": 0, "no coreference": 0.5, "kbuild": 1}


def test_an_entry_that_the_dictionary_lacks_is_named(files, wordnet):
    files[0].write_text(HEADER + "haste\thurry\tneutral\n")
    with pytest.raises(InputError, match="such as 'haste'"):
        evaluate_distinctions(files[0], wordnet, dictionary=files[1])
