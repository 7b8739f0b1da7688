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
    assert not [each.word for each in choices if "is offensive" in each.note and each.word != word]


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


def test_a_nuance_is_found_a_step_further_off(release):
    assert "glare" not in [each.word for each in release.pick("look", pos="v")]
    assert "glare" in [each.word for each in release.pick("look", pos="v", implies="anger")[:3]]


def test_a_nuance_finds_a_kind_of_the_word_and_says_why(release):
    found = first(release, "trip", implies="religion")
    assert (found.word, found.basis) == ("pilgrimage", "inferred")
    assert "religio" in found.evidence


def test_a_nuance_that_no_word_has_offers_nothing_far_fetched(release, caplog):
    assert release.pick("chair", pos="n", implies="jealousy") == release.pick("chair", pos="n")
    assert "jealousy" in caplog.text


def test_nothing_is_guessed_about_a_group_of_people(release):
    assert release.pick("jew", implies="greed") == release.pick("jew")
    assert release.pick("thief", implies="gypsy") == release.pick("thief")
    assert "black" not in [each.word for each in release.pick("person", implies="dark skin")]


def test_a_nuance_is_avoided_in_other_words_too(release):
    scores = {each.word: each.score - each.closeness for each in release.pick("thin", avoids="illness")[::-1]}
    assert scores["emaciated"] < scores["slim"] == 0


def test_a_comparison_explains(release):
    error, mistake, blunder = release.compare("error", "mistake", "blunder")
    assert error.definition == mistake.definition != ""
    assert "carelessness" in blunder.note and "disapproves" in blunder.note


def test_the_books_say_that_desert_blames(release):
    abandon, desert = release.pick(["desert", "abandon"], least="pejorative", basis="stated")
    assert (abandon.word, desert.rank, desert.basis) == ("abandon", 2, "stated")


def test_desert_ranks_below_abandon_by_default(release):
    for words in ("desert", ["desert", "abandon"]):
        ranked = [each.word for each in release.pick(words, pos="v", least="pejorative")]
        assert ranked.index("abandon") < ranked.index("desert")


def test_named_plurals_lead_to_their_bases(release):
    assert {each.word for each in release.pick(["cars", "trucks"])} == {"car", "truck"}


def test_a_ship_has_its_parts_and_people(release):
    assert {"hull", "crew", "captain"} <= {link.attribute for link in release.attributes("ship")}


@pytest.mark.parametrize(("form", "base"), [("mice", "mouse"), ("children", "child"), ("feet", "foot")])
def test_a_form_leads_to_its_base(release, form, base):
    assert {each.cluster for each in release.pick(form)} >= {first(release, base, pos="n").cluster}


def test_a_form_in_a_sentence_gives_the_words_in_that_form(release):
    sentence = "It was late in the evening and all of them were quite tired when he {} the law"
    past, present = (release.pick("break", context=sentence.format(form)) for form in ("broke", "breaks"))
    assert past[0].cluster == present[0].cluster
    assert "violated" in [each.form for each in past] and "violates" in [each.form for each in present]
