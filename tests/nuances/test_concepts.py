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
        ("a wish for quiet that nothing else can meet", "wish for quiet", None),
        ("great haste", "haste", "high"),
        ("a slight degree of scorn", "scorn", "low"),
        ("something that is brittle or flimsy", "brittle or flimsy", None),
        ("to dash clumsily", "clumsily", None),
        ("to hand out leaflets", "hand out leaflets", None),
        ("rank, wealth, or fame", "rank or wealth", None),
        ("objects or persons of any sort", "objects or persons", None),
        ("noisier than a trot", "noisier", None),
        ("a want of tact", "lack of tact", None),
        ("not a kind of malice", "not malice", None),
        ("to dash without any warning, fuss, or ostentation", "without warning or fuss", None),
        ("throwing away a thing carelessly", "throwing away carelessly", None),
        ("persistence in spite of pain", "persistence despite pain", None),
        ("noise, more or less constant", "noise", None),
        ("a first attempt, good or bad", "attempt", None),
        ("to pry into neighbours' affairs", "pry into affairs", None),
        ("dull, petty, and self-absorbed", "dull and petty", None),
        ("an act to avoid ostentation", "avoid ostentation", None),
    ],
)
def test_a_label_is_the_head_with_the_modifiers_that_matter(labeller, phrase, label, degree):
    found = labeller.label(phrase, ["dash"])
    assert (found.text, found.degree) == (label, degree)


WORDS = "the of to not lack give up very and , ; than haste slowly cold running dash's is which 3 é"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12))
def test_no_label_has_more_than_four_words(labeller, words):
    assert len(labeller.label(" ".join(words), ["haste"]).text.split()) <= 4


def test_synonyms_meet_in_one_concept(wordnet):
    haste, hurry, noise, suddenly, suddenness = concepts_of(
        wordnet, "haste", "great hurry", "noise", "to dash suddenly", "a certain suddenness"
    )
    assert haste == hurry != noise
    assert {"haste", "hurry"} <= set(wordnet.synset(haste.synset).words)
    assert suddenly == suddenness and suddenness.label == "suddenness"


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
