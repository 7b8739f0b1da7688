import pytest

from kbuild.english.forms import inflect, with_capitals_of

FORMS = {
    "VBD": "stop stopped, prefer preferred, offer offered, panic panicked, try tried, undergo underwent, "
    "relay relayed, behave behaved, begin began, outwit outwitted",
    "VBN": "begin begun, mistake mistaken, become become, use used",
    "VBG": "be being, see seeing, lie lying, argue arguing, run running, open opening, forget forgetting",
    "VBZ": "go goes, have has, try tries, pass passes",
    "NNS": "hero heroes, piano pianos, woman women, human humans, German Germans, crisis crises, "
    "people people, information information, epoch epochs, mother-in-law mothers-in-law",
    "JJR": "big bigger, good better, happy happier, gray grayer, simple simpler",
}


@pytest.mark.parametrize("tag", FORMS)
def test_regular_and_irregular_forms(tag):
    expected = dict(map(str.split, FORMS[tag].split(",")))
    assert {word: inflect(word, tag) for word in expected} == expected


def test_a_phrase_inflects_its_head():
    assert inflect("give up", "VBD") == "gave up"
    assert inflect("point of view", "NNS") == "points of view"
    assert inflect("flight attendant", "NNS") == "flight attendants"


def test_a_long_adjective_takes_more_and_most():
    assert [inflect("enormous", tag) for tag in ("JJ", "JJR", "JJS")] == [
        "enormous",
        "more enormous",
        "most enormous",
    ]


def test_capitals_are_copied_and_a_name_keeps_its_own():
    assert [with_capitals_of(model, "gave up") for model in ("quit", "Quit", "QUIT")] == [
        "gave up",
        "Gave up",
        "GAVE UP",
    ]
    assert with_capitals_of("dutch", "German") == "German"
