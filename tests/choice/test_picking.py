import pytest
import sample

from kbuild import KbuildError, UnknownWordError


def ranks(choices):
    return [(choice.rank, choice.word) for choice in choices]


def words(choices):
    """Of the first cluster."""
    return [choice.word for choice in choices if choice.cluster == choices[0].cluster]


def test_unmarked_words_tie_with_neutral_ones_but_keep_their_basis(kb):
    choices = kb.pick("blunder", least="pejorative")
    assert ranks(choices) == [(1, "error"), (1, "faux pas"), (1, "slip"), (4, "blunder")]
    assert [choice.basis for choice in choices] == ["stated", "none", "none", "stated"]
    assert choices[-1].evidence == "always pejorative (guide, entry error, line 1)"


def test_most_is_the_reverse_of_least(kb):
    assert kb.pick("slip", most="pejorative")[0].word == "blunder"
    assert kb.pick("blunder", least="Favourable")[0].word == "blunder"


def test_without_a_wish_the_closest_word_of_the_likeliest_sense_comes_first(kb):
    choices = [(choice.word, choice.closeness) for choice in kb.pick("cheap")]
    assert choices == [
        ("cheap", 100),
        ("inexpensive", 85),
        ("cheap", 100),
        ("frugal", 70),
        ("economical", 60),
    ]


def test_praise_earns_nothing_unless_it_is_wished_for(kb):
    assert words(kb.pick("cheap", least="pejorative")[2:]) == ["frugal", "economical", "cheap"]
    assert words(kb.pick("frugal", most="favorable"))[0] == "economical"
    assert words(kb.pick("economical", least="pejorative"))[0] == "economical"
    assert words(kb.pick("economical", least="loaded"))[0] == "frugal"


def test_a_plain_word_stays_first_and_is_called_plain(kb):
    first = kb.pick("frugal", least="pejorative")[0]
    assert (first.word, first.verdict) == ("frugal", "this word is already plain")


def test_no_wish_lifts_a_word_that_changes_the_meaning(kb):
    choices = kb.pick("selfish", least="pejorative")
    assert words(choices) == ["selfish", "cheap", "frugal"]
    assert choices[0].verdict == "no safe substitute"


def test_wishes_add_up(kb):
    choices = kb.pick("frugal", least="loaded", most="formal")
    assert [(choice.word, choice.score) for choice in choices] == [("frugal", 160), ("economical", -2)]
    assert choices[0].evidence == "attitude model; formality model"


@pytest.mark.parametrize("wish", [{}, {"most": "pejorative"}, {"most": "familiar"}, {"least": "formal"}])
def test_an_offensive_word_is_shown_only_on_request(kb, wish):
    assert "chintzy" not in str(kb.pick("cheap", **wish))
    assert "chintzy" in [choice.word for choice in kb.pick("cheap", **wish, offensive=True)]


def test_an_offensive_word_that_is_typed_is_shown_but_never_as_the_mild_choice(kb):
    assert kb.pick("chintzy", least="pejorative", most="familiar")[-1].word == "chintzy"
    assert kb.pick(["chintzy", "cheap"], least="pejorative")[-1].note == "Chintzy is offensive."


def test_an_offensive_word_is_never_suggested_or_completed(kb):
    with pytest.raises(UnknownWordError) as caught:
        kb.pick("chintzi")
    assert caught.value.suggestions == ()
    for query in ("words", "familiar-words"):
        assert [row["word"] for row in kb.query(query, start="ch")] == ["cheap"]


def test_weaker_bases_can_be_left_out(kb):
    choices = kb.pick("chintzy", least="pejorative", basis="labelled")
    assert [choice.basis for choice in choices] == ["none", "none", "labelled"]


def test_named_words_are_ranked_in_their_closest_senses(kb):
    assert kb.pick(["cheap", "frugal"], least="pejorative")[1].sense.endswith(sample.STINGY)
    assert kb.pick(["cheap", "inexpensive"], most="favorable")[1].sense.endswith(sample.INEXPENSIVE)


def test_named_words_need_no_cluster_in_common(kb):
    assert words(kb.pick(["blunder", "inexpensive"], least="pejorative")) == ["inexpensive", "blunder"]


@pytest.mark.parametrize("identifier", [sample.SELFISH, "selfish%3:00:00::", None])
def test_an_identifier_stands_for_its_sense(kb, wordnet, identifier):
    assert kb.pick(identifier or f"i{wordnet.synset(sample.SELFISH).ili}") == kb.pick("selfish")


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" BLUNDERS ", "blunder"),
        ("cheaper", "cheap"),
        ("“cheap”", "cheap"),
        ("very cheap", "cheap"),
        ("blunder's", "blunder"),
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
        ({"pos": "v"}, "as a noun"),
    ],
)
def test_impossible_requests_name_the_remedy(kb, options, message):
    with pytest.raises(KbuildError, match=message):
        kb.pick("blunder", **options)


@pytest.mark.parametrize("word", ["error", "cheap", "frugal", "chintzy", "selfish"])
def test_the_short_query_agrees_with_pick(kb, word):
    rows = [tuple(row.values())[:6] for row in kb.query("least-pejorative", word=word)]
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


def test_a_note_is_a_sentence_made_from_the_facts(kb):
    cheap, frugal = kb.compare("cheap", "frugal")
    assert (cheap.definition, cheap.note) == ("unwilling to spend", "Cheap strongly disapproves.")
    assert frugal.note == "Frugal implies restraint, and is formal."
    assert (frugal.implies, frugal.statements[0].basis) == (["restraint"], "inferred")
    assert frugal.scores["formality"].reading == "formal"


def test_two_forms_of_one_word_are_pointed_out(kb, caplog):
    assert [choice.word for choice in kb.pick(["cheap", "cheaper", "frugal"])] == ["cheap", "frugal"]
    assert "'cheaper' is a form of 'cheap'" in caplog.text
