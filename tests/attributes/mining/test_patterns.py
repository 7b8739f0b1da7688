import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.attributes.mining.patterns import read_patterns
from kbuild.errors import InputError


def test_the_papers_patterns_need_their_closing_words(pairs):
    text = (
        "The price of the car was high. The door of the car opened. The size of a car is small. "
        "The ship's crew will sail. The ship's bell rang. An inexpensive car is rare. A red car stopped."
    )
    assert pairs(text, "attribute", patterns="paper") == {("car", "price")}
    assert pairs(text, "possessive", patterns="paper") == {("ship", "crew")}
    assert pairs(text, "value", patterns="paper") == {("car", "inexpensive")}


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.toml", '[relations]\nmaterial = ["C [is|was] made [of|from] *"]', "utf-8"),
        ("a.toml", "material = “C [is|was] made [of|from] *”\r\n", "cp1252"),
        ("a.toml", 'material = "C $be made of *"\n[phrases]\nbe = "<auxiliary>{1,2}"', "utf-8-sig"),
        ("a.txt", "# mine\r\n\r\nMaterial: C [is | was] made [of|from] *\r\n", "utf-16"),
    ],
)
def test_a_users_patterns(tmp_path, pairs, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert pairs("The hull was made of steel.", "material", patterns=tmp_path / name) == {("hull", "steel")}


def test_a_pair_that_two_patterns_find_counts_once(tmp_path, counts_of):
    many = [f"r{number}: * of the C" for number in range(63)]
    (tmp_path / "p.txt").write_text("\n".join([*many, "z: the * of the C", "z: * of <determiner> C zorps"]))
    (tmp_path / "a.txt").write_text("The door of the car zorps.")
    counts = counts_of(tmp_path / "a.txt", patterns=tmp_path / "p.txt")
    assert len(counts) == 64 and set(counts.values()) == {1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.txt", "the * of the car", "Write C once"),
        ("p.txt", "the * of [the|a C", "is not understood"),
        ("p.txt", "* <colour> C", "no tag 'colour'"),
        ("p.txt", "* $x C", "no phrase"),
        ("p.txt", "* a{9,9} C", "reaches over"),
        ("p.txt", "* " + "a{0,9} " * 12 + "C", "sequences"),
        ("p.txt", "a? b? c? d? e? f? g? * C", "64 ways"),
        ("p.txt", "", "from 1 to"),
        ("p.toml", "x = [", "not TOML"),
        ("p.toml", "x = 3", "patterns in quotes"),
        ("p.toml", "compounds = 'no'", "not a bool"),
    ],
)
def test_mistakes_are_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_patterns(tmp_path / name)


@given(st.lists(st.sampled_from([*"C*[]|?!<>{}$:,' \n", "the", "noun", "'s", "{0,2}", "é", " C ", " * "])))
def test_any_pattern_is_read_or_refused(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.txt"
    path.write_text("".join(pieces), "utf-8")
    with contextlib.suppress(InputError):
        assert read_patterns(path).sequences
