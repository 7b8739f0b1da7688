"""The whole build, on a corner of WordNet and a few dictionary entries of our own."""

import json

import pytest

from kbuild import vocabulary as package
from kbuild.sources.tables import read_table
from kbuild.vocabulary import build, thesaurus
from kbuild.vocabulary.dictionaries import read_dictionaries
from kbuild.vocabulary.judge import LABELS

WORDS = (
    "stingy thrifty generous blunder mistake shyster lawyer dog cat color hue texas colorful tired exhausted"
)
ENTRIES = [
    ("pooped", "adj", "Tired; exhausted."),
    ("knackered", "adj", "Quite pooped."),
    ("stingy", "adj", "Too thrifty."),
]


@pytest.fixture(scope="module")
def corner(wordnet):
    labelled = [
        row.cells[column] for row in read_table(LABELS, ["synset"])[:450] for column in ("synset", "sense")
    ]
    named = [lemma.synset for word in WORDS.split() for lemma in wordnet.lemmas(word)]
    return [wordnet.synset(synset) for synset in sorted({*labelled, *named})]


@pytest.fixture(scope="module")
def wiktionary(tmp_path_factory):
    path = tmp_path_factory.mktemp("wiktionary") / "words.jsonl"
    records = ({"word": word, "pos": pos, "senses": [{"glosses": [gloss]}]} for word, pos, gloss in ENTRIES)
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture(scope="module")
def vocabulary(wordnet, corner, wiktionary):
    return build.make_vocabulary(wordnet, corner, read_dictionaries(wordnet, None, wiktionary))


def offered(vocabulary, word):
    return {
        sense.word
        for cluster in vocabulary.clusters
        if word in [sense.word for sense in cluster.senses]
        for sense in cluster.senses + cluster.neighbours
    }


def test_a_sense_has_one_home_and_neighbours_come_from_other_homes(vocabulary):
    senses = [sense for cluster in vocabulary.clusters for sense in cluster.senses]
    assert len({(sense.word, sense.synset) for sense in senses}) == len(senses)
    for cluster in vocabulary.clusters:
        words = [sense.word for sense in cluster.senses + cluster.neighbours]
        assert len(set(words)) == len(words) <= 20
        assert all(neighbour in senses for neighbour in cluster.neighbours)


@pytest.mark.parametrize("pair", ["stingy thrifty", "blunder mistake", "shyster lawyer"])
def test_clusters_reach_across_attitude(vocabulary, pair):
    harsher, milder = pair.split()
    assert milder in offered(vocabulary, harsher)


@pytest.mark.parametrize("pair", ["stingy generous", "dog cat", "color colour"])
def test_opposites_relatives_and_spellings_are_not_offered(vocabulary, pair):
    word, other = pair.split()
    assert other not in offered(vocabulary, word)


def test_a_british_spelling_leads_to_its_word(vocabulary):
    assert "colour" in vocabulary.variants["color"]


def test_a_name_is_offered_only_for_the_same_thing(vocabulary):
    assert offered(vocabulary, "texas") == {"texas", "tx", "lone-star state"}


def test_a_word_that_wordnet_lacks_joins_a_synset(vocabulary):
    assert offered(vocabulary, "pooped") & {"tired", "exhausted"}


def test_it_builds_from_wordnet_alone_and_always_alike(wordnet, corner):
    dictionaries = read_dictionaries(wordnet, None, None)
    first, second = (build.make_vocabulary(wordnet, each, dictionaries) for each in (corner, corner))
    assert "mistake" in offered(first, "blunder")
    assert first == second


def test_the_cache_serves_until_an_input_changes(wordnet, vocabulary, wiktionary, tmp_path, monkeypatch):
    builds = []
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path))
    monkeypatch.setattr(build, "make_vocabulary", lambda *inputs: builds.append(inputs) or vocabulary)
    monkeypatch.setattr(thesaurus, "apply_thesaurus", lambda modelled, *_: modelled)
    for _ in range(2):
        assert package.build_vocabulary(wordnet, webster=None, wiktionary=wiktionary) == vocabulary
    assert len(builds) == 1
    package.build_vocabulary(wordnet, webster=None, wiktionary=None)
    assert len(builds) == 2
