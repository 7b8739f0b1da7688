import numpy as np

from kbuild.english.meanings import meanings


def cosine(one, other):
    first, second = meanings().directions(meanings().bags([one, other]))
    return first @ second


def test_a_family_shares_a_vector():
    assert cosine("secrecy", "secretly") > 0.999
    assert cosine("hard", "hardly") < 0.9


def test_related_ideas_are_closer_than_others():
    assert cosine("religion", "sacred") > cosine("religion", "speed") + 0.3


def test_a_text_becomes_its_base_forms_and_a_denial_ends_with_its_clause():
    table = meanings()
    read = [(table.words[abs(each)], each > 0) for each in table.numbers("the wheels, without brakes; fast")]
    assert read == [("wheel", True), ("brake", False), ("fast", True)]


def test_a_word_that_the_table_lacks_has_no_definitions():
    known, unknown = meanings().looked_up("definitions", [("stroll", "v"), ("zzyzx", "v")])
    assert np.any(known) and not np.any(unknown)
