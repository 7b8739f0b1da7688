import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.model import Cluster, Distinction, DistinctionClass, PeripheralConcept, Pos, Sense
from kbuild.nuances.concepts import with_concepts
from kbuild.nuances.labels import Labeller


@pytest.fixture(scope="module")
def labeller(wordnet):
    return Labeller(wordnet)


def concepts_of(wordnet, *phrases):
    distinctions = tuple(
        Distinction("dash", DistinctionClass.IMPLICATION, phrase=phrase) for phrase in phrases
    )
    cluster = Cluster("own", "dash", "dash", Pos.VERB, (Sense("dash"),), distinctions=distinctions)
    return [each.concept for each in with_concepts([cluster], wordnet)[0].distinctions]


@pytest.mark.parametrize(
    ("phrase", "label", "degree"),
    [
        ("a wish for silence", "a wish for silence", None),
        ("great haste", "haste", "high"),
        ("a slight degree of scorn", "scorn", "low"),
        ("a more elegant finish", "an elegant finish", None),
        ("something that is brittle or flimsy", "brittleness", None),
        ("to dash clumsily", "clumsiness", None),
        ("to dash in a ferocious manner", "ferocity", None),
        ("to hand out leaflets with eagerness", "eagerness", None),
        ("the swapping or mixing of one thing for another, through fatigue", "fatigue", None),
        ("rank, wealth, or fame", "rank or wealth", None),
        ("a sudden or violent burst of speed or noise", "a sudden burst of speed", None),
        ("to stumble on, from carelessness or haste", "carelessness or haste", None),
        ("feeling without agitation", "lack of agitation", None),
        ("a want of tact", "lack of tact", None),
        ("to dash without warning", "lack of warning", None),
        ("noise, more or less constant", "noise", None),
    ],
)
def test_a_label_is_a_noun_phrase_that_stands_alone(labeller, phrase, label, degree):
    found = labeller.label(phrase, ["dash"])
    assert (found.text, found.degree) == (label, degree)


@pytest.mark.parametrize(
    "phrase",
    [
        "every one of them",
        "to hand out leaflets",
        "a talent for the making of many small things",
        "the former",
        "guides and moves",
        "consistent with courage",
        "a vitiated state of mind",
        "not a kind of malice",
        "an act to avoid ostentation",
        "clearly opposed to custom",
        "his own affairs",
        "a dash",
    ],
)
def test_a_phrase_without_one_has_no_label(labeller, phrase):
    assert labeller.label(phrase, ["dash"]) is None


WORDS = "the of to not lack give up very and , ; than haste slowly cold running dash's is which 3 é"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12))
def test_no_label_has_more_than_four_words(labeller, words):
    label = labeller.label(" ".join(words), ["haste"])
    assert not label or len([word for word in label.text.split() if word != "the"]) <= 4


def test_synonyms_meet_in_one_concept(wordnet):
    haste, hurry, noise, suddenly, suddenness = concepts_of(
        wordnet, "haste", "great hurry", "noise", "to dash suddenly", "suddenness"
    )
    assert haste == hurry != noise
    assert {"haste", "hurry"} <= set(wordnet.synset(haste.synset).words)
    assert suddenly == suddenness and suddenness.label == "suddenness"


def test_a_distinction_stays_when_it_has_no_concept(wordnet):
    rows = (
        Distinction("dash", DistinctionClass.DENOTATION, phrase="to hand out leaflets"),
        Distinction("dash", DistinctionClass.DENOTATION, phrase="haste", condition="in law"),
    )
    cluster = Cluster("own", "dash", "dash", Pos.VERB, (Sense("dash"),), distinctions=rows)
    assert with_concepts([cluster], wordnet)[0].distinctions == rows


def test_a_denied_idea_is_not_the_idea(wordnet):
    tact, no_tact = concepts_of(wordnet, "tact", "a lack of tact")
    assert tact.label != no_tact.label
    assert "tactlessness" in wordnet.synset(no_tact.synset).words


def test_given_concepts_keep_their_labels_and_gain_synsets(wordnet):
    aspect = PeripheralConcept("loudness", attribute_of=PeripheralConcept("noise"))
    distinction = Distinction("dash", DistinctionClass.IMPLICATION, concept=aspect)
    cluster = Cluster("own", "dash", "dash", Pos.VERB, (), concepts=(aspect,), distinctions=(distinction,))
    (cluster,) = with_concepts([cluster], wordnet)
    (concept,) = cluster.concepts
    assert concept == cluster.distinctions[0].concept
    assert all(each.label in wordnet.synset(each.synset).words for each in (concept, concept.attribute_of))
