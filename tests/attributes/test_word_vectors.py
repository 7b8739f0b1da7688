from kbuild.attributes.models.word_vectors import noun_vectors


def nearest(nouns):
    vectors = noun_vectors(nouns)
    return dict(zip(nouns, (nouns[row] for row in (vectors @ vectors.T).argsort(axis=1)[:, -2]), strict=True))


def test_definitions_place_rare_nouns():
    found = nearest(["birch", "sycamore", "dinar", "rupee", "kubelet"])
    assert (found["birch"], found["dinar"]) == ("sycamore", "rupee")


def test_a_noun_takes_the_sense_that_suits_the_list():
    money, wetland = ["dinar", "rupee", "peso", "franc"], ["swamp", "bog", "slough", "mire"]
    others = ["violin", "hammer", "lawyer", "theorem", "sorrow", "bicycle"]
    for company in (money, wetland):
        assert nearest(["fen", *company, *others])["fen"] in company
