import pytest
import sample

from kbuild import KbuildError
from kbuild.building.selection import select


def test_a_word_keeps_its_clusters_and_a_home_for_their_neighbours(wordnet):
    part = select(sample.knowledge(), wordnet, ["Chintzy", "slip"], [])
    assert [cluster.key for cluster in part.clusters] == ["error"]
    assert [(each.label, len(each.neighbours)) for each in part.vocabulary.clusters] == [
        ("chintzy", 2),
        ("cheap", 0),
        ("frugal", 0),
    ]
    assert (part.groups, part.concepts, part.categories) == ((), (), ())


@pytest.mark.parametrize("root", ["vehicle", "04524313-n", "vehicle%1:06:00::"])
def test_a_subtree_keeps_the_concepts_below_it(wordnet, root):
    part = select(sample.knowledge(), wordnet, [], [root])
    assert ([concept.word for concept in part.concepts], part.clusters, part.vocabulary) == (
        ["ship"],
        (),
        None,
    )


@pytest.mark.parametrize(("words", "subtrees"), [(["zebra"], []), ([], ["99999999-n"]), ([], ["xyzzy"])])
def test_an_empty_selection_is_refused(wordnet, words, subtrees):
    with pytest.raises(KbuildError):
        select(sample.knowledge(), wordnet, words, subtrees)
