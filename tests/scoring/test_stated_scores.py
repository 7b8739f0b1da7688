import pytest

from kbuild.model import Basis, Cluster, Dimension, Distinction, Frequency, Pos, Score, Sense, Strength
from kbuild.model import DistinctionClass as Kind
from kbuild.scoring import score_clusters
from kbuild.scoring.labels import parse_label


def scores(wordnet, senses, *distinctions, dimension=Dimension.ATTITUDE):
    senses = tuple(Sense(each) if isinstance(each, str) else each for each in senses)
    cluster = Cluster("guide", "key", "label", Pos.NOUN, senses, "line 3", distinctions=distinctions)
    return {each.word: each.scores.get(dimension) for each in score_clusters([cluster], wordnet)[0].senses}


def test_a_statement_carries_its_evidence_and_an_unmarked_word_has_none(wordnet):
    said = Distinction("botch", Kind.PEJORATIVE, Frequency.ALWAYS, sentence="Botch always blames.")
    expected = Score(-60, Basis.STATED, "guide", "always pejorative", "Botch always blames.", "line 3")
    assert scores(wordnet, ["botch", "slip"], said) == {"botch": expected, "slip": None}


def test_the_oftener_a_word_is_pejorative_the_lower_it_is_and_never_is_neutral(wordnet):
    found = scores(wordnet, Frequency, *(Distinction(each, Kind.PEJORATIVE, each) for each in Frequency))
    values = [found[each].value for each in Frequency]
    assert values == sorted(set(values))
    assert (values[-1], found["never"].evidence) == (0, "never pejorative")


def test_a_word_used_both_ways_is_neutral(wordnet):
    both = Distinction("craft", Kind.PEJORATIVE), Distinction("craft", Kind.FAVORABLE)
    assert scores(wordnet, ["craft"], *both)["craft"].value == 0


def test_what_is_said_of_a_word_comes_before_what_is_said_of_all(wordnet):
    found = scores(wordnet, ["a", "b"], Distinction("*", Kind.PEJORATIVE), Distinction("b", Kind.NEUTRAL))
    assert found["a"].value < found["b"].value == 0


def test_style_follows_strength(wordnet):
    said = [Distinction(level, Kind.FORCE, strength=level) for level in Strength]
    found = scores(wordnet, Strength, *said, dimension=Dimension.FORCE)
    assert [found[level].value for level in Strength] == [-50, 0, 50]


def test_no_statement_hides_a_slur_and_the_words_other_senses_are_none(wordnet):
    senses = tuple(Sense("spade", wordnet.lemma(f"spade%1:{file}:00::").synset) for file in ("06", "18"))
    cluster = Cluster(
        "guide", "key", "", Pos.NOUN, senses, distinctions=(Distinction("spade", Kind.NEUTRAL),)
    )
    assert [sense.is_offensive for sense in score_clusters([cluster], wordnet)[0].senses] == [False, True]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("chiefly US slang", ["slang"]),
        ("colloq. u. s.", ["informal"]),
        ("term of reproach", ["derogatory"]),
        ("not derogatory", []),
        ("of a literary work", []),
        ("formal logic", []),
    ],
)
def test_labels_are_read_in_a_dictionarys_own_wording(written, names):
    assert [label.name for label in parse_label(written, "wiktionary")] == names


def test_a_remark_on_one_word_of_a_synset_labels_no_other(wordnet):
    senses = [Sense(word, "02421364-s") for word in ("frugal", "scotch")]
    found = scores(wordnet, senses, dimension=Dimension.FORMALITY)
    assert (found["frugal"], found["scotch"].evidence) == (None, "WordNet label: informal")


def test_advice_and_a_statement_with_a_condition_move_no_score(wordnet):
    said = Distinction("lift", Kind.DISCOURAGED), Distinction("lift", Kind.PEJORATIVE, condition="of people")
    assert scores(wordnet, ["lift"], *said) == {"lift": None}
