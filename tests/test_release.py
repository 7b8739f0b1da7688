"""Answers of the bundled release that must stay right."""

import pytest

import kbuild
from kbuild.sources.lexicon import FOLDER, read_offences


@pytest.fixture(scope="module")
def release():
    return kbuild.load()


def first(release, word, **wishes):
    return release.pick(word, **wishes)[0]


@pytest.mark.parametrize("word", ["Irishman", "immigrant", "gay person", "woman", "organ", "Jew", "buttocks"])
@pytest.mark.parametrize("wish", [{}, {"least": "formal"}, {"most": "pejorative"}])
def test_no_row_or_title_has_a_slur_or_an_obscenity(release, word, wish):
    barred = {each for each, senses in read_offences(FOLDER).senses.items() if senses == ["*"]}
    choices = release.pick(word, **wish)
    shown = {part.lower() for each in choices for part in (each.word, *each.cluster.split(", "))}
    assert not shown & barred
    assert not [each.word for each in choices if "is offensive" in each.note]


@pytest.mark.parametrize("word", ["genocide", "cancer", "gay man", "deaf", "Inuit", "black person"])
def test_a_plain_term_is_called_plain(release, word):
    best = first(release, word, least="pejorative")
    assert (best.word.lower(), best.verdict) == (word.lower(), "this word is already plain")


@pytest.mark.parametrize(
    ("word", "plain"), [("slave", "enslaved person"), ("regime", "government"), ("fireman", "firefighter")]
)
def test_a_loaded_word_leads_to_the_plain_one(release, word, plain):
    assert first(release, word, least="pejorative").word == plain


@pytest.mark.parametrize("wish", [{}, {"least": "pejorative"}])
def test_names_of_groups_tie_and_keep_their_capitals(release, wish):
    choices = release.pick(["christian", "muslim", "jew"], **wish)
    assert [(each.word, each.rank) for each in choices] == [("Christian", 1), ("Jew", 1), ("Muslim", 1)]


def test_a_wish_keeps_the_meaning(release):
    assert first(release, "help", most="formal").word in ("assist", "aid")


def test_every_wording_of_a_nuance_finds_the_same_word(release):
    found = [first(release, "leave", implies=each) for each in ("secrecy", "secretly", "in secret")]
    assert len({each.word for each in found}) == 1
    assert found[0].word != "leave"


def test_a_comparison_explains(release):
    error, mistake, blunder = release.compare("error", "mistake", "blunder")
    assert error.definition == mistake.definition != ""
    assert "carelessness" in blunder.note and "disapproves" in blunder.note
