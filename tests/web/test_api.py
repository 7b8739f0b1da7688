import json
from dataclasses import asdict

import jsonschema
import openapi_spec_validator
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.web.questions import QUESTIONS

EXAMPLES = {
    "pick": {"word": "cheap"},
    "compare": {"word": ["error", "blunder"]},
    "attributes": {"word": "ship"},
    "clusters": {"word": "error"},
    "concept": {"word": "ship"},
    "words": {"start": "c"},
    "split": {"word": "error vs slip"},
    "review": {"text": "A ship."},
    "queries": {},
}


def as_json(records):
    return json.loads(json.dumps([asdict(record) for record in records]))


@pytest.mark.parametrize(
    ("question", "word", "options"),
    [
        (
            "pick",
            "cheap",
            {"least": "pejorative", "most": ["formal", "familiar"], "context": "my cheap uncle"},
        ),
        ("pick", ["error", "slip"], {"implies": "haste", "pos": "n", "basis": "stated"}),
        ("compare", ["error", "blunder"], {}),
        ("attributes", "ships", {"limit": 1}),
    ],
)
def test_answers_are_those_of_the_python_api(server, kb, question, word, options):
    expected = as_json(getattr(kb, question)(word, **options))
    assert server.get(f"/api/{question}", word=word, **options).json() == expected != []


def test_a_bundled_query_takes_parameters(server, kb):
    rows = server.get("/api/queries/pick/least-pejorative", word="cheap").json()
    assert rows == kb.query("least-pejorative", word="cheap") != []


def test_the_queries_shown_are_those_that_were_run(server):
    explained = server.get(
        "/api/pick", word="slip", implies="snow", least="pejorative", explain="true"
    ).json()
    rows = server.sparql(explained["queries"][0]).json()["results"]["bindings"]
    assert [row["nearSynonym"]["value"] for row in rows] == [each["word"] for each in explained["answer"]]
    assert "'snow'" in explained["notes"][0]


def test_only_the_chosen_cluster_has_profiles(server):
    other, chosen = server.get("/api/clusters", word="error", cluster="notes: mistake").json()
    assert (other["source"], other["profiles"]) == ("House guide", None)
    assert (chosen["source"], chosen["place"]) == ("Desk notes", "entry mistake, line 7")
    assert [each["word"] for each in chosen["profiles"]] == [each["word"] for each in chosen["choices"]]


def test_a_concept_has_values_a_category_and_a_place(server):
    ship = server.get("/api/concept", word="Ships").json()
    assert [(each["value"], each["attribute"]) for each in ship["values"]] == [
        ("tall", None),
        ("red", "color"),
    ]
    assert ship["category"] == {"label": "things with hull", "members": ["bilge pump", "ship"]}
    path = ship["tree"]["path"]
    assert [path[0]["label"], *(each["label"] for each in path[-3:])] == ["entity", "craft", "vessel", "ship"]
    vessel = server.get("/api/concept", word="vessel", meaning=path[-2]["iri"]).json()
    assert vessel["tree"] == {"path": path[:-1], "children": path[-1:]}


def test_a_part_that_is_only_in_the_tree_has_a_page(server):
    assert server.get("/api/concept", word="hulls").json()["tree"]["path"][-1]["label"] == "hull"


def test_a_sense_without_a_class_shows_no_other_in_its_place(server):
    blunder = server.get("/api/concept", word="blunder", meaning="00074790-n").json()
    assert (blunder["cluster"], blunder["tree"]["path"]) == ("guide: error", [])


def test_a_noun_without_attributes_still_has_its_place(server):
    concept = server.get("/api/concept", word="errors").json()
    assert [each["label"] for each in concept["tree"]["path"][-2:]] == ["nonaccomplishment", "mistake"]


def test_offensive_words_appear_only_if_typed_or_asked_for(server, start, sample_export):
    unfiltered = start("--kb", sample_export, "--offensive")
    for address in ("pick?word=cheap", "clusters?word=cheap", "words?start=ch"):
        assert "chintzy" not in server.get(f"/api/{address}").text
        assert "chintzy" in unfiltered.get(f"/api/{address}").text
    assert server.get("/api/clusters", word="chintzy").json()[0]["title"] == "chintzy, cheap, frugal"


def test_an_offensive_word_is_left_out_of_a_concept(start, rewritten):
    server = start("--kb", rewritten({'"hull"': '"chintzy"', '"vessel"@en': '"synset 04530566-n"@en'}))
    ship = server.get("/api/concept", word="ship").json()
    assert [each["attribute"] for each in ship["attributes"]] == ["captain"]
    assert [each["label"] for each in ship["tree"]["path"][-2:]] == ["craft", "ship"]


def test_several_builds_answer_together_and_each_is_followed(start, sample_export, rewritten):
    server = start("--kb", sample_export, "--kb", rewritten({"faux pas": "gaffe", "faux_pas": "gaffe"}))
    assert {"gaffe", "faux pas"} < {each["word"] for each in server.get("/api/pick", word="slip").json()}
    rewritten({"faux pas": "howler", "faux_pas": "howler"})
    assert "howler" in server.get("/api/pick", word="slip").text


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("error vs mistake", ["error", "mistake"]),
        ("faux pas or slip", ["faux pas", "slip"]),
        ("frugal cheap selfish", ["frugal", "cheap", "selfish"]),
        ("error/blundr", ["error", "blundr"]),
        ("faux pas", ["faux pas"]),
        ("very cheap", ["very cheap"]),
        ("no such thing", ["no such thing"]),
    ],
)
def test_what_was_typed_is_split_into_words(server, typed, words):
    assert server.get("/api/split", word=typed).json() == words


def test_a_draft_is_posted_and_a_long_one_refused(server):
    marks = server.send("POST", "/api/review", data={"text": "Well.\nA selfish plan."}).json()
    assert [(each["line"], each["column"], each["text"]) for each in marks] == [(2, 3, "selfish")]
    assert "20,000" in server.send("POST", "/api/review", data={"text": "so " * 7000}).json()["error"]


def test_familiar_words_are_completed_first(server):
    assert server.get("/api/words", start="F").json() == ["frugal", "faux pas"]


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("pick", 400, "'word' is missing"),
        ("pick?word=slip&leest=formal", 400, "no parameter 'leest'"),
        ("pick?word=slip&least=tall", 400, "not a quality"),
        ("pick?word=slip&pos=n&pos=v", 400, "given 2 times"),
        ("attributes?word=ship&limit=few", 400, "not a whole number"),
        ("pick?word=blundr", 404, "Did you mean blunder"),
        ("concept?word=cheap", 404, "no place in the tree"),
        ("concept?word=ship&meaning=urn:none", 400, "not a class"),
    ],
)
def test_a_mistake_gets_a_message(server, address, status, message):
    response = server.get(f"/api/{address}")
    assert response.status_code == status
    assert message in response.json()["error"]


@given(question=st.sampled_from(list(QUESTIONS)), text=st.text(max_size=20), data=st.data())
def test_no_parameter_makes_the_server_fail(server, question, text, data):
    name = data.draw(st.sampled_from(list(QUESTIONS[question].parameters)))
    assert server.get(f"/api/{question}", **EXAMPLES[question] | {name: text}).status_code in (200, 400, 404)


def test_the_description_is_valid_and_true(server):
    description = server.get("/openapi.json").json()
    openapi_spec_validator.validate(description)
    for question in QUESTIONS:
        content = description["paths"][f"/api/{question}"]["get"]["responses"]["200"]["content"]
        for explain in ("true", "false"):
            answer = server.get(f"/api/{question}", **EXAMPLES[question], explain=explain).json()
            jsonschema.validate(answer, content["application/json"]["schema"])
