import pytest
from themed_counts import CLASSES, write_rows, write_themes

from kbuild.attributes import describe_concepts
from kbuild.attributes.kinds import DATA, LABELS, usual_kinds
from kbuild.attributes.links import link_rules
from kbuild.attributes.values import ValueLinker
from kbuild.model import Pos
from kbuild.sources.tables import read_table

ATTRIBUTES = {
    "ship": {"hull": 9, "captain": 7, "speed": 5, "launching": 3, "cargo": 2, "rest": 12, "gone": 4},
    "river": {"mouth": 5, "bank": 4},
    "coolant pump": {"impeller": 3, "speed": 2},
    "kubelet": {"configuration": 3},
}


@pytest.fixture(scope="module")
def concepts(tmp_path_factory, wordnet):
    rows = [(word, "attribute", *each) for word, some in ATTRIBUTES.items() for each in some.items()]
    rows += [("ship", "value", word, 3) for word in ("red", "other", "liver", "naval")]
    rows += [("tea", "attribute-bare", "cup", 9), ("tea", "attribute-bare", "price", 2)]
    rows += [("portafilter", "possessive", "basket", 1), ("portafilter", "possessive", "rest", 1)]
    counts = write_rows(tmp_path_factory.mktemp("counts") / "counts.parquet", rows)
    return {concept.word: concept for concept in describe_concepts(counts, wordnet).concepts}


def test_links_have_kinds_and_come_by_weight_without_the_rest_of_the_ship(concepts):
    assert [(link.attribute, link.kind, link.count) for link in concepts["ship"].attributes] == [
        ("hull", "part", 9),
        ("captain", "related-agent", 7),
        ("speed", "quality", 5),
        ("launching", "activity", 3),
        ("cargo", "related-object", 2),
    ]


def test_a_small_corpus_is_believed_when_it_says_what_a_thing_has(concepts):
    assert [link.attribute for link in concepts["portafilter"].attributes] == ["basket"]


def test_a_measure_is_no_attribute(concepts):
    assert [link.attribute for link in concepts["tea"].attributes] == ["price"]


@pytest.mark.parametrize(
    ("concept", "attribute", "gloss"), [("ship", "hull", "ship"), ("river", "mouth", "stream")]
)
def test_the_sense_suits_the_concept_though_it_is_not_the_first(concepts, wordnet, concept, attribute, gloss):
    [link] = [link for link in concepts[concept].attributes if link.attribute == attribute]
    assert link.synset != wordnet.lemmas(attribute, Pos.NOUN)[0].synset
    assert gloss in wordnet.synset(link.synset).definition


def test_terms_that_wordnet_lacks_go_under_their_head_noun(concepts, wordnet):
    assert concepts["coolant pump"].synset is None
    assert "fluid" in wordnet.synset(concepts["coolant pump"].parent).definition
    assert (concepts["kubelet"].synset, concepts["kubelet"].parent) == (None, None)


def test_values_are_adjectives_that_describe(concepts):
    assert {link.value: link.attribute for link in concepts["ship"].values} == {"red": "color", "naval": None}


@pytest.mark.parametrize(
    ("value", "known", "attribute"),
    [
        ("huge", (), "size"),
        ("hot", (), "temperature"),
        ("long", ["length"], "length"),
        ("long", ["duration"], "duration"),
    ],
)
def test_a_value_is_tied_to_its_attribute(wordnet, value, known, attribute):
    assert ValueLinker(wordnet).attribute_of(value, known)[0] == attribute


def test_categories_are_labelled_by_shared_attributes_and_repeat(tmp_path, wordnet):
    counts = write_themes(tmp_path / "counts.parquet")
    description = describe_concepts(counts, wordnet)
    assert all(len({CLASSES[word] for word in category.concepts}) == 1 for category in description.categories)
    assert {"wheel", "fur", "peel"} <= {
        word for each in description.categories for word in each.shared_attributes
    }
    assert describe_concepts(counts, wordnet) == description


@pytest.mark.parametrize("rows", [[], [("car", "frequency", "", 3)], [("car", "attribute", "rest", 3)]])
def test_counts_without_attributes_describe_nothing(tmp_path, wordnet, rows):
    assert describe_concepts(write_rows(tmp_path / "counts.parquet", rows), wordnet) == ((), ())


def test_the_bundled_data_names_things_that_exist(wordnet):
    assert {cells["kind"] for _, cells in read_table(DATA / "kinds.tsv", ["kind"])} == set(LABELS)
    assert all(nouns <= wordnet.words(Pos.NOUN) for nouns in usual_kinds().values())
    for noun, (key, *adjectives) in link_rules()["values"].items():
        assert wordnet.lemma(key).word == noun
        assert all(wordnet.synset(each).id == each for each in adjectives)
