import pytest
import rdflib

import kbuild
from kbuild.choice.collocations import collocations_of
from kbuild.mapper.collocations import write_collocations
from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.modules import preamble
from kbuild.mapper.names import DEFAULT_BASE_IRI
from kbuild.mapper.turtle import Turtle
from kbuild.model import Source
from kbuild.model.collocations import Collocation, Verdict

POWERFUL_TEA = Collocation("powerful", "a", "~ noun", "tea", "powerful tea", 0, 20, Verdict.SHUNNED, "strong")
STRONG_TEA = Collocation("strong", "a", "~ noun", "tea", "strong tea", 12, 30)
STRONG_WINDS = Collocation("strong", "a", "~ noun", "wind", "strong winds", 90, 200)
WEAK_TEA = Collocation("tea", "n", "adjective ~", "weak", "weak tea", 6, 18)
LOSE_WAY = Collocation("way", "n", "verb ~", "lose", "lose one's way", 9, 40)


@pytest.fixture(scope="module")
def module(tmp_path_factory, wordnet):
    turtle, path = Turtle(), tmp_path_factory.mktemp("collocations") / "collocations.ttl"
    found = [POWERFUL_TEA, STRONG_TEA, STRONG_WINDS, WEAK_TEA, LOSE_WAY]
    write_collocations(Lexicon(turtle, wordnet, quotes=False), found, Source("corpus", "Notes"))
    path.write_text(preamble(DEFAULT_BASE_IRI) + turtle.text(), "utf-8")
    return path


def test_collocations_come_back_as_they_were_written(module):
    words = [("strong", "a"), ("powerful", "a"), ("way", "n"), ("way", "r"), ('od"d', "n")]
    found = collocations_of(kbuild.load(module).store, words)
    assert list(found.values()) == [[STRONG_WINDS, STRONG_TEA], [POWERFUL_TEA], [LOSE_WAY], [], []]
    assert list(found) == words


def test_an_export_gives_the_words_that_it_has(kb):
    assert [each.phrase for each in collocations_of(kb.store, [("error", "n")])["error", "n"]] == [
        "clerical error"
    ]
    assert collocations_of(kb.store, [("cheap", "a")]) == {("cheap", "a"): []}
    assert collocations_of(kb.store, []) == {}


def test_strong_or_powerful_tea(module):
    table = kbuild.load(module).query(
        "goes-with", word=["powerful", "strong", "weak", "mighty"], collocate="tea"
    )
    assert [tuple(row.values()) for row in table] == [
        ("strong", "strong tea", "preferred", 12, 30),
        ("weak", "weak tea", "preferred", 6, 18),
        ("powerful", "powerful tea", "shunned", 0, 20),
    ]


def test_a_collocation_hangs_from_its_entry(module):
    entry, pair = (
        rdflib.URIRef(DEFAULT_BASE_IRI + name)
        for name in ("word/strong.a", "collocation/strong.a.before-noun.tea")
    )
    assert (entry, None, pair) in rdflib.Graph().parse(module)
