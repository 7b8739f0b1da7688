from kbuild.model import Basis, Dimension, Pos, Score
from kbuild.scoring.ordering import with_order
from kbuild.scoring.usage import Assessment, Usage


def ordered(estimates, *pairs):
    usages = {word: Usage(word, Pos.ADJECTIVE, None) for word in estimates}
    assessed = {
        usages[word]: Assessment({Dimension.ATTITUDE: Score(value, Basis.INFERRED, "model", "")}, {})
        for word, value in estimates.items()
    }
    moved = with_order(assessed, [(usages[harsher], usages[milder]) for harsher, milder in pairs])
    return {usage.word: each.inferred[Dimension.ATTITUDE].value for usage, each in moved.items()}


def test_a_harsh_word_goes_below_its_milder_one():
    found = ordered({"gaudy": -20, "showy": -24, "plain": 3}, ("gaudy", "showy"))
    assert found["gaudy"] < found["showy"] < 0
    assert found["plain"] == 3


def test_a_pair_that_is_well_in_order_stays():
    assert ordered({"gaudy": -50, "bright": 10}, ("gaudy", "bright")) == {"gaudy": -50, "bright": 10}
