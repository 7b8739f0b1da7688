"""Which words from outside its cluster are weighed for a sense in a sentence."""

from dataclasses import replace

import pytest
import sample

import kbuild
from kbuild.choice.context.offers import clusters_of, wide_offers
from kbuild.choice.lookup import find_senses
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export
from kbuild.model import Vocabulary


@pytest.fixture(scope="module")
def store(tmp_path_factory, wordnet):
    def word(spelling, attitude=0, synset=sample.THRIFTY):
        return sample.rated(spelling, synset, 500, attitude)

    fair, just, blond = word("fair"), word("just"), word("blond", synset=sample.STINGY)
    group = replace(word("nordic"), usage="group")
    beyond = [word("impartial"), word("unjust"), word("preachy", -50), group]
    clusters = [
        sample.wide(fair, [(just, 90)]),
        sample.wide(word("fair", synset=sample.STINGY), [(blond, 90)]),
        sample.wide(just, [(each, 80) for each in (fair, *beyond)]),
        sample.wide(group, [(just, 80)]),
        *(sample.wide(each) for each in (blond, *beyond[:-1])),
    ]
    known = replace(
        sample.knowledge(), clusters=(), groups=(), vocabulary=Vocabulary(tuple(clusters), (), {})
    )
    out = tmp_path_factory.mktemp("offers") / "kb"
    write_export(known, wordnet, Presentation(), out, {})
    return kbuild.load(out).store


def outsiders(store, word, chances):
    clusters = clusters_of(store, find_senses(store, word))
    clusters.sort(key=lambda each: each.others[0].spelling != "just")
    offers = wide_offers(store, clusters[0], list(zip(clusters, chances, strict=True)))
    return {each.member.spelling: each.member.source for each in offers if each.is_outsider}


def test_a_neighbours_neighbour_is_offered_but_no_opposite_insult_or_group(store):
    assert outsiders(store, "fair", [1, 0]) == {"impartial": "model via just"}


def test_another_sense_lends_its_words_only_if_it_is_likely(store):
    assert outsiders(store, "fair", [0.6, 0.4])["blond"] == "model via another sense"
    assert "blond" not in outsiders(store, "fair", [0.99, 0.01])


def test_a_name_for_people_keeps_to_its_own_cluster(store):
    assert outsiders(store, "nordic", [1]) == {}


def test_a_plural_that_is_also_a_word_is_offered_once():
    choices = kbuild.load().pick("children", context="The children were playing.")
    forms = [each.form for each in choices if each.cluster == choices[0].cluster]
    assert (forms.count("children"), forms.count("kids")) == (1, 1)
