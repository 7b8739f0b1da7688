import logging

import pytest

import kbuild
from kbuild.choice.context import weights
from kbuild.choice.context.slot import Slot, find_slot, parts_of_speech
from kbuild.choice.lookup import WordSense


def sense(word, pos):
    return WordSense(word, pos, 0, 0, "", "", "", None, None, word, None)


@pytest.fixture
def model_in(monkeypatch):
    def choose(folder):
        monkeypatch.setenv("KBUILD_CONTEXT_MODEL", str(folder))
        weights.language_model.cache_clear()

    yield choose
    weights.language_model.cache_clear()


@pytest.fixture(params=["with the model", "without it"])
def either_way(request, model_in):
    if request.param == "without it":
        model_in("none")
    elif not weights.language_model():
        pytest.skip("needs the language model, from the hub")


@pytest.fixture
def with_the_model():
    if not weights.language_model():
        pytest.skip("needs the language model, from the hub")


@pytest.mark.parametrize(
    ("sentence", "word", "pos", "form", "tag"),
    [
        ("She began late.", "begin", "v", "began", "VBD"),
        ("They have already stopped.", "stop", "v", "stopped", "VBN"),
        ("They stopped.", "stop", "v", "stopped", "VBD"),
        ("We travelled far.", "travel", "v", "travelled", "VBD"),
        ("He will put it down.", "put", "v", "put", "VB"),
        ("He put it down.", "put", "v", "put", "VBD"),
        ("She gave up.", "give up", "v", "gave up", "VBD"),
        ("The Children's room", "child", "n", "Children", "NNS"),
        ("a bigger boat", "big", "a", "bigger", "JJR"),
        ("It had been ___ twice.", "see", "v", "", "VBN"),
    ],
)
def test_the_word_is_found_in_its_form(sentence, word, pos, form, tag):
    slot = find_slot(sentence, [sense(word, pos)])
    assert (slot.form, slot.tags(word, pos)[0]) == (form, tag)


def test_of_two_places_the_one_that_suits_is_taken():
    sentence = "They will plan a new plan."
    assert find_slot(sentence, [sense("plan", "v")]).before == "They will "
    assert find_slot(sentence, [sense("plan", "n")]).after == "."
    assert find_slot("Planet X", [sense("plan", "n")]) is None


@pytest.mark.parametrize(
    ("before", "after", "pos"), [("He ran a cheap ", ".", "n"), ("They ", " to win.", "v")]
)
def test_the_neighbours_give_the_part_of_speech(before, after, pos):
    likely = parts_of_speech(Slot(before, "scheme", after))
    assert max(likely, key=likely.get) == pos


def test_form_has_the_inflection_and_the_capitals(kb, either_way):
    forms = {each.word: each.form for each in kb.pick("blunder", context="Blunders were made.")}
    assert (forms["blunder"], forms["error"]) == ("Blunders", "Errors")


def test_a_names_capitals_are_not_passed_on():
    slot = find_slot("Turn off the TVs.", [sense("tv", "n")._replace(spelling="TV")])
    assert slot.written("television", "NNS") == "televisions"


def test_a_blank_takes_the_form_that_it_needs(kb, either_way):
    assert {each.form for each in kb.pick(["error", "slip"], context="He made many ___.")} == {
        "errors",
        "slips",
    }


def test_wishes_still_count(kb, either_way):
    assert kb.pick("blunder", context="It was a blunder.")[0].word == "blunder"
    assert kb.pick("blunder", context="It was a blunder.", least="pejorative")[0].word != "blunder"


def test_a_slur_is_shown_only_when_it_is_named(kb, either_way):
    assert "chintzy" not in [each.word for each in kb.pick("cheap", context="He is cheap.")]
    assert len(kb.pick(["chintzy", "frugal"], context="He is ___.")) == 2


@pytest.mark.parametrize("context", ["money, shops", " ", "\ud800 <mask> </s> cheap", "cheap " * 1500, "___"])
def test_an_odd_context_still_gives_the_words(kb, either_way, context):
    assert "inexpensive" in [each.word for each in kb.pick("cheap", context=context)]


def test_the_model_fills_a_blank(kb, with_the_model):
    assert kb.pick(["error", "slip"], context="It was a ___ of the tongue.")[0].word == "slip"
    assert kb.pick(["error", "slip"], context="The program printed a syntax ___.")[0].word == "error"


def test_a_missing_model_is_reported_once(kb, model_in, tmp_path, caplog):
    model_in(tmp_path)
    with caplog.at_level(logging.WARNING):
        assert kb.pick("cheap", context="a cheap seat") == kb.pick("cheap", context="a cheap seat") != []
    assert caplog.text.count("KBUILD_CONTEXT_MODEL is") == 1


def test_a_whole_document_is_refused(kb):
    with pytest.raises(kbuild.KbuildError, match="just the sentence"):
        kb.pick("cheap", context="cheap " * 2000)
