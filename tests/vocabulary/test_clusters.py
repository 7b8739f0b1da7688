from kbuild.model import Pos
from kbuild.vocabulary.clusters import (
    Draft,
    Offer,
    answer_lonely_words,
    choose_neighbours,
    merge_twins,
)
from kbuild.vocabulary.dictionaries import Entry
from kbuild.vocabulary.inventory import Member
from kbuild.vocabulary.word_rules import MAX_WORDS, WordRules

RULES = WordRules([("loss", "gain"), ("gaol", "jail")])


def member(word, synset="1-n", commonness=4.0, likelihood=400):
    return Member(Entry(word, Pos.NOUN), synset, likelihood, commonness, (f"{word}%{synset}",))


def draft(synset, words, **offers):
    """Each offer is a fit, or a fit and a commonness."""
    found = Draft([synset], [member(word, synset) for word in words.split()])
    for word, offer in offers.items():
        fit, *commonness = offer if isinstance(offer, tuple) else (offer,)
        found.offers.append(Offer(member(word, "9-n", *commonness), fit))
    choose_neighbours(found, RULES)
    return found


def test_opposites_spellings_and_inflections_are_kept_out():
    found = draft("1-n", "gain jail", loss=1, gaol=1, gains=1, profit=1, profits=1)
    assert found.words == {"gain", "jail", "profit"}


def test_a_cluster_is_limited():
    assert len(draft("1-n", "one two", **{f"word{at}": 1 for at in range(40)}).words) == MAX_WORDS


def test_a_fair_fit_is_enough_only_below_the_head_of_the_list():
    offers = {"thing": (0.65, 6), "lapse": (0.65, 3)}
    assert draft("1-n", "error slip fault mistake", **offers).words & offers.keys() == {"lapse"}
    assert draft("1-n", "error", **offers).words == {"error"}


def test_twins_become_one_cluster_that_holds_each_word_once():
    twins = [draft("1-n", "start outset", onset=1), draft("2-n", "start onset", outset=1)]
    merged, other = merge_twins([*twins, draft("3-n", "start jump", jolt=1)], RULES)
    assert [each.word for each in merged.members + merged.neighbours] == ["start", "outset", "onset"]
    assert merged.members[0].likelihood == 800
    assert merged.members[0].sense_keys == ("start%1-n", "start%2-n")
    assert other.core == "3-n"


def test_a_common_word_without_an_answer_gets_just_the_best_offer():
    lonely = draft("1-n", "cottage", cabin=0.55, house=0.5)
    answer_lonely_words([lonely], RULES)
    assert lonely.words == {"cottage", "cabin"}
