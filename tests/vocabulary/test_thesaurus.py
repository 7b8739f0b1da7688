import pytest
import sample
from sample import INEXPENSIVE, SELFISH, STINGY, THRIFTY

from kbuild.errors import InputError
from kbuild.vocabulary.thesaurus import apply_thesaurus
from kbuild.vocabulary.thesaurus.listings import read_thesaurus

HEADER = "word\tsynset\tblames\tnear_synonyms\timplies\tcues\n"
GENEROUS = "01111016-a"


@pytest.fixture
def with_rows(wordnet, tmp_path):
    """The sample's vocabulary under a thesaurus whose cells are set apart by bars."""

    def apply(*rows, modelled=None):
        path = tmp_path / "thesaurus.tsv"
        path.write_text(HEADER + "\n".join(rows).replace("|", "\t"))
        return apply_thesaurus(modelled or sample.vocabulary(), read_thesaurus(wordnet, path), wordnet)

    return apply


def clusters_of(vocabulary, word):
    homes = [(sense, each) for each in vocabulary.clusters for sense in each.senses if sense.word == word]
    return [each for _, each in sorted(homes, key=lambda home: -home[0].likelihood)]


def offers(vocabulary, word):
    """The words of each of a word's clusters, likeliest first."""
    clusters = clusters_of(vocabulary, word)
    return [{sense.word for sense in each.senses + each.neighbours} - {word} for each in clusters]


def test_a_listed_sense_comes_first_with_just_its_list(with_rows):
    vocabulary = with_rows(f"cheap|{STINGY}||economical,selfish")
    assert offers(vocabulary, "cheap") == [{"economical", "selfish"}, {"inexpensive"}]
    assert offers(vocabulary, "chintzy") == [{"cheap", "frugal"}]


def test_senses_keep_the_order_of_their_rows(with_rows):
    rows = [f"cheap|{STINGY}||frugal", f"cheap|{INEXPENSIVE}||economical"]
    assert offers(with_rows(*rows), "cheap") == [{"frugal"}, {"economical"}]
    assert offers(with_rows(*reversed(rows)), "cheap") == [{"economical"}, {"frugal"}]


def test_a_word_is_offered_in_the_sense_that_fits(with_rows):
    vocabulary = with_rows(f"chintzy|{STINGY}||cheap", f"inexpensive|{INEXPENSIVE}||cheap")
    for word, synset in {"chintzy": STINGY, "inexpensive": INEXPENSIVE}.items():
        assert [sense.synset for sense in clusters_of(vocabulary, word)[0].neighbours] == [synset]


def test_a_harsh_word_gains_the_milder_words_that_name_it(with_rows):
    vocabulary = with_rows(f"chintzy|{STINGY}|yes|cheap", f"frugal|{THRIFTY}||economical,chintzy")
    assert offers(vocabulary, "chintzy") == [{"cheap", "frugal"}]


def test_antonyms_and_other_spellings_are_never_offered(with_rows):
    vocabulary = with_rows(f"generous|{GENEROUS}||stingy,chinchy,chintzy")
    assert offers(vocabulary, "generous") == [{"chintzy"}]


def test_words_that_the_model_or_wordnet_lacks_get_a_home(with_rows):
    vocabulary = with_rows(f"frugal|{THRIFTY}||budget-minded,thrifty,zzgarble")
    assert offers(vocabulary, "frugal") == [{"budget-minded", "thrifty"}]
    assert offers(vocabulary, "thrifty") == offers(vocabulary, "budget-minded") == [{"frugal"}]


def test_a_rare_sense_does_not_answer_for_a_word_with_no_near_synonym(with_rows):
    assert offers(with_rows(f"cheap|{SELFISH}"), "cheap") == [set()] * 3


def test_a_mere_form_has_no_near_synonyms_and_is_not_offered(with_rows):
    vocabulary = with_rows("frugal")
    assert (offers(vocabulary, "frugal"), offers(vocabulary, "chintzy")) == ([set()], [{"cheap"}])


def test_an_inflection_that_a_row_offers_does_not_hide_its_base(with_rows):
    [cluster] = clusters_of(with_rows(f"frugal|{THRIFTY}||scrimped"), "scrimped")
    assert (cluster.neighbours, cluster.senses[0].likelihood) == ((), 0)


def test_rows_are_read_as_people_type_them_but_not_twice(with_rows):
    assert with_rows(f"Chintzy|{STINGY}|Yes|Cheap, ") == with_rows(f"chintzy|{STINGY}|yes|cheap")
    with pytest.raises(InputError, match=r"line 3.*twice"):
        with_rows(*[f"chintzy|{STINGY}||cheap"] * 2)


def test_a_cluster_has_its_rows_hints_and_cues(with_rows):
    rows = f"cheap|{STINGY}||frugal|meanness", f"cheap|{INEXPENSIVE}||inexpensive||fare,price"
    found = [(each.hints, each.cues) for each in clusters_of(with_rows(*rows), "cheap")]
    assert found == [(("meanness",), ()), ((), ("fare", "price"))]


def test_every_sense_has_one_home_and_every_cluster_its_own_key(with_rows):
    vocabulary = with_rows(f"cheap|{STINGY}|yes|frugal,miserly", f"chintzy|{STINGY}||cheap,tightfisted")
    senses = [sense for cluster in vocabulary.clusters for sense in cluster.senses]
    assert len({(sense.word, sense.synset) for sense in senses}) == len(senses)
    assert len({cluster.key for cluster in vocabulary.clusters}) == len(vocabulary.clusters)
    assert all(neighbour in senses for cluster in vocabulary.clusters for neighbour in cluster.neighbours)


def test_a_wrong_synset_is_named(with_rows):
    with pytest.raises(InputError, match=r"line 2.*00000001-a"):
        with_rows("cheap|00000001-a||frugal")


def test_the_bundled_thesaurus_is_well_formed(wordnet):
    listings, non_words = read_thesaurus(wordnet)
    assert non_words.isdisjoint(head.word for head in listings)
    assert [head for head, listing in listings.items() if head.word in listing.near_synonyms] == []
    assert len(listings) > 1000
