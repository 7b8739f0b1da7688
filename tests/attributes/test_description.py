import pytest
from themed_counts import CLASSES, write_rows, write_themes

from kbuild.attributes import Guidance, describe_concepts
from kbuild.attributes.data import DATA, table
from kbuild.attributes.kinds import LABELS, usual_kinds
from kbuild.attributes.senses.inventory import ROLES, Inventory, usual_senses
from kbuild.attributes.senses.owners import Owners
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
    assert [
        (link.attribute, link.kind, link.count) for link in concepts["ship"].attributes if link.count
    ] == [
        ("hull", "part", 9),
        ("captain", "related-agent", 7),
        ("speed", "quality", 5),
        ("launching", "activity", 3),
        ("cargo", "related-object", 2),
    ]


def test_a_small_corpus_is_believed_when_it_says_what_a_thing_has(concepts):
    assert [link.attribute for link in concepts["portafilter"].attributes] == ["basket"]


def test_a_measure_is_no_attribute(concepts):
    assert [link.attribute for link in concepts["tea"].attributes if link.count] == ["price"]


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
    for noun, (key, *adjectives) in table("links")["values"].items():
        assert wordnet.lemma(key).word == noun
        assert all(wordnet.synset(each).id == each for each in adjectives)
    assert all(map(wordnet.lemma, table("links")["too_general"]))
    for noun, numbers in (each for role in ROLES for each in usual_senses(role).items()):
        assert set(numbers) <= {lemma.number for lemma in wordnet.lemmas(noun, Pos.NOUN)}


def described(tmp_path, wordnet, rows, guidance=None):
    found = describe_concepts(write_rows(tmp_path / "counts.parquet", rows), wordnet, guidance)
    return {concept.word: concept for concept in found.concepts}


def test_links_are_grouped_by_the_sense_that_has_them(tmp_path, wordnet):
    rows = [("crane", "attribute", word, 4) for word in ("beak", "boom", "plumage", "hoist")]
    crane = described(tmp_path, wordnet, rows)["crane"]
    senses = {link.attribute: link.concept_synset or crane.synset for link in crane.attributes}
    assert "bird" in wordnet.synset(senses["beak"]).definition
    assert senses["beak"] == senses["plumage"] != senses["hoist"]
    order = list(senses.values())
    assert order == sorted(order, key=order.index)


def test_the_hood_of_a_car_is_no_headdress(tmp_path, wordnet):
    car = described(tmp_path, wordnet, [("car", "attribute", "hood", 3)])["car"]
    assert "engine" in wordnet.synset(car.attributes[0].synset).definition


def test_spellings_are_counted_together(tmp_path, wordnet):
    rows = [("harbour", "attribute", "colour", 2), ("harbor", "attribute", "color", 3)]
    concepts = described(tmp_path, wordnet, rows)
    assert list(concepts) == ["harbor"] and concepts["harbor"].other_forms == ("harbour",)
    assert (concepts["harbor"].attributes[0].attribute, concepts["harbor"].attributes[0].count) == (
        "color",
        5,
    )


def test_parts_come_from_wordnet_and_from_kin_but_stay_in_their_branch(tmp_path, wordnet):
    birds = ("sparrow", "pigeon", "owl", "heron", "parrot", "falcon", "penguin", "ostrich")
    rows = [(bird, "attribute", part, 6) for bird in birds for part in ("leg", "beak")]
    rows += [(noun, "frequency", "", 9) for noun in ("woodpecker", "shark", "bicycle")]
    concepts = described(tmp_path, wordnet, rows)
    parts = {link.attribute: link for link in concepts["woodpecker"].attributes}
    assert [(parts[word].basis, parts[word].source) for word in ("leg", "beak")] == [
        ("inherited", None),
        ("inherited", "wordnet"),
    ]
    assert wordnet.synset(parts["leg"].inherited_from).words[0] == "bird" and parts["leg"].count is None
    assert ("pedal", "wordnet") in [(link.attribute, link.basis) for link in concepts["bicycle"].attributes]
    assert "shark" not in concepts or "leg" not in [link.attribute for link in concepts["shark"].attributes]


def test_nothing_offensive_is_recorded_and_nothing_of_a_group(tmp_path, wordnet):
    rows = [(noun, "attribute", word, 3) for noun in ("ship", "sailor", "tub") for word in ("hull", "speed")]
    rows += [("ship", "value", word, 3) for word in ("red", "rusty")]
    concepts = described(
        tmp_path, wordnet, rows, Guidance(offensive={"hull", "rusty", "tub"}, groups={"sailor"})
    )
    assert list(concepts) == ["ship"]
    assert [link.value for link in concepts["ship"].values] == ["red"]
    assert "hull" not in [link.attribute for link in concepts["ship"].attributes]


@pytest.mark.parametrize(
    ("concept", "attribute", "gloss"),
    [
        ("heptagon", "side", "a line segment"),
        ("hillock", "side", "an elevated"),
        ("tavern", "wing", "an addition"),
    ],
)
def test_a_sense_suits_what_is_like_its_typical_owners(wordnet, concept, attribute, gloss):
    inventory = Inventory([concept, attribute], wordnet)
    senses = inventory.rows(attribute)
    best = senses[Owners(inventory).clues(concept, senses).sum(axis=0)[0].argmax()]
    assert inventory.synsets[best].definition.startswith(gloss)
