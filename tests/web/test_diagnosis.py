import pytest

from kbuild.errors import QueryError
from kbuild.web.confinement import check_confined


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * {\n  ?a ?b ?c\n  ?d ?e ?f\n}", "line 2, column 11: a dot is missing"),
        ('SELECT * {\n  ?a ?b "x y"@en # so\n  ?d ?e ?f\n}', "line 2, column 17: a dot is missing"),
        ("SELECT * {\n  ?a ?b ?c .\n", "line 1, column 10: this { is never closed"),
        ("SELECT * { ?a ?b ?c }\n}", "line 2, column 1: this } closes nothing"),
        ("SELECT * { ?a ?b ?c FILTER (STR(?a) = 1 }", "line 1, column 28: this ( is never closed"),
        ("PREFIX a: <urn:a>\nSELECT * { ?a a:b kb:c }", "line 2, column 19: the prefix kb: is not declared"),
        ('SELECT * {\n ?a ?b "open }', "line 2, column 8: this quotation mark is never closed"),
        ("SELECT * { ?a ?b ?c }\nLIMT 3", "line 2, column"),
    ],
)
def test_a_malformed_query_is_told_its_place_and_cause(query, message):
    with pytest.raises(QueryError) as caught:
        check_confined(query)
    assert message in str(caught.value)
