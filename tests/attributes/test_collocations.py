import numpy as np
import pytest
from scipy.stats import chi2_contingency

from kbuild.attributes.collocations import PATTERNS, find_collocations
from kbuild.attributes.collocations.contrast import log_likelihood
from kbuild.attributes.collocations.pairs import ENGLISH
from kbuild.attributes.mining import mine
from kbuild.attributes.mining.patterns import read_patterns

CLUSTERS = {
    "a": ["strong powerful potent", "heated fierce", "afraid anxious"],
    "v": ["make commit", "depend focus", "say tell"],
    "n": ["mistake error"],
    "r": ["deeply highly"],
}
MATES = {
    (word, pos): [mate for mate in cluster.split() if mate != word]
    for pos, clusters in CLUSTERS.items()
    for cluster in clusters
    for word in cluster.split()
}
TIMES = {
    "They like strong tea.": 40,
    "They like potent tea.": 2,
    "They like powerful engines.": 40,
    "It was a heated debate.": 30,
    "It was a fierce storm.": 30,
    "They made a mistake.": 20,
    "They make mistakes.": 10,
    "The mistake was made.": 5,
    "They committed an error.": 30,
    "They depend on the weather.": 30,
    "They focus at the start.": 30,
    "They are afraid of the dark.": 30,
    "They are anxious about the exam.": 30,
    "It is deeply rooted.": 30,
    "It is highly unlikely.": 30,
    '"No," said the doctor.': 30,
    "They tell a story.": 30,
    "They say a prayer.": 30,
    # What chance is measured against.
    "They paint a green fence.": 400,
    "They walk to the shop.": 400,
    "They are loyal to the club.": 400,
    "It is extremely cold.": 400,
}


@pytest.fixture(scope="module")
def find(tmp_path_factory, wordnet):
    def find(times, excluded=()):
        folder = tmp_path_factory.mktemp("collocations")
        (folder / "text.txt").write_text("".join(f"{text}\n\n" * count for text, count in times.items()))
        mine([folder / "text.txt"], folder / "counts.parquet", patterns=PATTERNS)
        found = find_collocations(folder / "counts.parquet", MATES, wordnet, excluded)
        return {(each.word, each.phrase): each for each in found}

    return find


@pytest.fixture(scope="module")
def found(find):
    return find(TIMES)


@pytest.mark.parametrize(
    ("word", "phrase", "construction", "collocate", "count"),
    [
        ("strong", "strong tea", "~ noun", "tea", 40),
        ("powerful", "powerful engines", "~ noun", "engine", 40),
        ("heated", "heated debate", "~ noun", "debate", 30),
        ("make", "make a mistake", "~ noun", "mistake", 35),
        ("mistake", "make a mistake", "verb ~", "make", 35),
        ("commit", "commit an error", "~ noun", "error", 30),
        ("depend", "depend on", "~ preposition", "on", 30),
        ("afraid", "afraid of", "~ preposition", "of", 30),
        ("highly", "highly unlikely", "~ adjective", "unlikely", 30),
    ],
)
def test_a_preferred_pair_reads_as_it_is_most_often_written(
    found, word, phrase, construction, collocate, count
):
    each = found[word, phrase]
    assert (each.construction, each.collocate, each.count) == (construction, collocate, count)
    assert each.verdict == "preferred"


def test_a_word_shuns_what_its_mates_share(found):
    each = found["powerful", "powerful tea"]
    assert (each.verdict, each.count, each.rival) == ("shunned", 0, "strong")


def test_a_rare_word_or_one_mate_alone_shows_no_shunning(found):
    assert [key for key, each in found.items() if each.rival] == [("powerful", "powerful tea")]


def test_what_the_mates_have_as_often_is_no_collocation(find):
    assert ("strong", "strong tea") not in find(
        TIMES | {"They like powerful tea.": 40, "They like strong engines.": 40}
    )


def test_a_speaker_is_no_object(found):
    assert [phrase for word, phrase in found if word == "say"] == ["say a prayer"]


def test_a_phrase_is_listed_once(found):
    assert [phrase for word, phrase in found if word == "deeply"] == ["deeply rooted"]


@pytest.mark.parametrize(
    ("excluded", "gone"),
    [
        ("tea", "strong tea"),
        ("strong", "strong tea"),
        ("strong tea", "strong tea"),
        ("engine", "powerful engines"),
        ("powerful engine", "powerful engines"),
    ],
)
def test_what_is_excluded_is_at_neither_end(find, excluded, gone):
    phrases = {phrase for _, phrase in find(TIMES, {excluded})}
    assert gone not in phrases
    assert "make a mistake" in phrases


@pytest.mark.parametrize("text", ["Hello.", "They like strong tea."])
def test_a_tiny_text_has_none(find, text):
    assert find({text: 1}) == {}


def test_the_statistic_is_the_g_test():
    expected = chi2_contingency([[30, 970], [2, 1998]], correction=False, lambda_="log-likelihood").statistic
    assert log_likelihood(*np.array([[30.0], [1000], [2], [2000]])) == pytest.approx([expected])


def test_every_pattern_counts_for_one_kind_of_pair():
    named = [relation for relations in ENGLISH["pairs"].values() for relation in relations]
    assert sorted([*named, "frequency"]) == read_patterns(PATTERNS).relations
