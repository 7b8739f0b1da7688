import pytest

from kbuild.model import Pos
from kbuild.vocabulary.definitions import equivalents, narrowings


@pytest.mark.parametrize(
    ("gloss", "pos", "kind", "modifiers"),
    [
        ("A slow and lazy walk.", "n", "walk", ["slow", "lazy"]),
        ("to look (at someone) angrily; to be cross", "v", "look", ["angrily"]),
        ("speak in a rude or careless manner", "v", "speak", ["rude", "careless"]),
        ("push with great effort", "v", "push", ["effort"]),
        ("foolishly brave", "a", "brave", ["foolishly"]),
    ],
)
def test_a_definition_is_split_into_a_wider_word_and_what_it_adds(gloss, pos, kind, modifiers):
    assert (kind, modifiers) in [each[:2] for each in narrowings(gloss, Pos(pos))]


def test_only_a_clause_of_bare_words_names_equivalents():
    assert equivalents("To sulk, to mope; to sit in a corner and frown.") == ["sulk", "mope"]
