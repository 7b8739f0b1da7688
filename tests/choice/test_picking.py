import pytest

from kbuild import KbuildError, UnknownWordError


def ranks(choices):
    return [(choice.rank, choice.word) for choice in choices]


def test_unmarked_words_tie_with_neutral_ones_but_keep_their_basis(kb):
    choices = kb.pick("blunder", least="pejorative")
    assert ranks(choices) == [(1, "error"), (1, "faux pas"), (1, "slip"), (4, "blunder")]
    assert [choice.basis for choice in choices] == ["stated", "none", "none", "stated"]
    assert choices[-1].evidence == "always pejorative (guide, entry error, line 1)"


def test_most_is_the_reverse_of_least(kb):
    assert kb.pick("blunder", most="pejorative")[0].word == "blunder"
    assert kb.pick("blunder", least="Favourable")[0].word == "blunder"


def test_likeliest_sense_comes_first_and_neighbours_are_offered(kb):
    choices = kb.pick("cheap", least="pejorative")
    assert [choice.word for choice in choices] == ["inexpensive", "cheap", "frugal", "cheap", "chintzy"]


def test_wishes_add_up(kb):
    choices = kb.pick("frugal", least="pejorative", most="formal")
    assert [(choice.word, choice.score) for choice in choices] == [("frugal", 70), ("economical", 50)]
    assert choices[0].evidence == "attitude model; formality model"


def test_other_merits_never_make_an_offensive_word_the_mild_choice(kb):
    assert kb.pick("chintzy", least="pejorative", most="familiar")[-1].word == "chintzy"


def test_weaker_bases_can_be_left_out(kb):
    choices = kb.pick("chintzy", least="pejorative", basis="labelled")
    assert [(choice.rank, choice.basis) for choice in choices] == [(1, "none"), (1, "none"), (3, "labelled")]


@pytest.mark.parametrize("nuance", ["haste", "Hurry", "hasty", "undue haste"])
def test_a_wanted_nuance_lifts_words_that_have_it_and_sinks_those_that_never_do(kb, nuance):
    choices = kb.pick("blunder", implies=nuance)
    assert ranks(choices) == [(1, "slip"), (2, "blunder"), (2, "faux pas"), (4, "error")]
    assert choices[0].basis == "stated"
    assert "haste" in choices[0].evidence


def test_a_nuance_can_be_avoided(kb):
    assert kb.pick("blunder", avoids="haste")[-1].word == "slip"


def test_a_nuance_that_nothing_has_is_reported(kb, caplog):
    assert {choice.rank for choice in kb.pick("blunder", implies="glee")} == {1}
    assert "glee" in caplog.text


def test_context_finds_the_sense(kb):
    assert kb.pick("cheap", context="two cheap tickets")[0].cluster == "cheap, inexpensive"
    assert kb.pick("cheap", context="my cheap uncle")[0].cluster == "cheap, chintzy"


def test_named_words_are_ranked_in_their_closest_senses(kb):
    assert [choice.score for choice in kb.pick(["cheap", "frugal"], least="pejorative")] == [30, -60]
    assert [choice.score for choice in kb.pick(["cheap", "inexpensive"], least="pejorative")] == [10, -10]


def test_named_words_need_no_cluster_in_common(kb):
    assert [choice.score for choice in kb.pick(["cheap", "selfish"], least="pejorative")] == [-50, -60]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" BLUNDERS ", "blunder"),
        ("cheaper", "cheap"),
        ("chinchy", "chintzy"),
        ("errour", "error"),
        ("faux-pàs", "faux pas"),
    ],
)
def test_other_forms_lead_to_the_word(kb, typed, word):
    assert kb.pick(typed) == kb.pick(word)


def test_an_unknown_word_gets_suggestions(kb):
    with pytest.raises(UnknownWordError, match="Did you mean blunder") as caught:
        kb.pick("blundr")
    assert caught.value.suggestions == ("blunder",)


@pytest.mark.parametrize("text", ['" } DROP ALL #', "\\u0022 }", "a\nb", "", "\udcff"])
def test_words_are_never_sparql(kb, text):
    with pytest.raises(UnknownWordError):
        kb.pick(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"least": "rude"}, "pejorative, favorable"),
        ({"least": "formal", "most": "formal"}, "both"),
        ({"pos": "v"}, "as n"),
    ],
)
def test_impossible_requests_name_the_remedy(kb, options, message):
    with pytest.raises(KbuildError, match=message):
        kb.pick("blunder", **options)


@pytest.mark.parametrize("word", ["error", "cheap", "frugal"])
def test_the_short_query_agrees_with_pick(kb, word):
    rows = [tuple(row.values()) for row in kb.query("least-pejorative", word=word)]
    assert rows == [
        (c.cluster, c.pos, c.word, c.score, c.basis, c.evidence) for c in kb.pick(word, least="pejorative")
    ]


def test_compare_gives_each_word_its_statements_and_scores(kb):
    slip, error = kb.compare("slip", "error")
    assert (slip.implies, error.implies) == (["great haste"], ["never: haste"])
    assert "attitude" not in slip.scores
    assert error.scores["attitude"].basis == "stated"
    assert {statement.source for statement in error.statements} == {"House guide", "Desk notes"}


def test_attributes_come_by_weight(kb):
    assert [(link.attribute, link.kind, link.weight, link.count) for link in kb.attributes("Ships")] == [
        ("hull", "part", 6.25, 40),
        ("captain", "related-agent", 4.5, 21),
    ]
    assert len(kb.attributes("ship", limit=1)) == 1


def test_disagreement_between_sources_is_shown(kb):
    [row] = kb.query("disagreements")
    assert (row["oneSays"], row["otherSays"]) == ("error: neutral (usually)", "error: pejorative (sometimes)")


@pytest.mark.parametrize("typed", ["frugla", "grugal", "fruggel", "inexpansave"])
def test_slips_of_the_finger_and_of_spelling_get_a_suggestion(kb, typed):
    with pytest.raises(UnknownWordError) as caught:
        kb.pick(typed)
    assert caught.value.suggestions in [("frugal",), ("inexpensive",)]


def test_compare_marks_an_implication_that_no_dictionary_states(kb):
    chintzy, _ = kb.compare("chintzy", "frugal")
    assert chintzy.implies[0].startswith("inferred: ")
    assert "stingy" in chintzy.hints


def test_a_cue_in_the_sentence_finds_its_sense(kb):
    assert kb.pick("cheap", context="he left cheap tips")[0].cluster == "cheap, chintzy"


def test_two_forms_of_one_word_are_pointed_out(kb, caplog):
    assert [choice.word for choice in kb.pick(["cheap", "cheaper", "frugal"])] == ["cheap", "frugal"]
    assert "'cheaper' is a form of 'cheap'" in caplog.text
