import subprocess
import sys

import pytest

import kbuild


def words(choices):
    return [choice.word for choice in choices]


@pytest.mark.parametrize("nuance", ["haste", "Hurry", "hasty", "hastily", "undue haste", "in haste"])
def test_a_wanted_nuance_lifts_words_that_have_it_and_sinks_those_that_never_do(kb, nuance):
    choices = kb.pick("blunder", implies=nuance)
    assert words(choices) == ["slip", "blunder", "faux pas", "error"]
    assert choices[0].basis == "stated"
    assert "haste" in choices[0].evidence


@pytest.mark.parametrize("nuance", ["secrecy", "secretly", "in secret"])
def test_a_shared_concept_is_found_by_its_family(kb, nuance):
    first = kb.pick("cheap", implies=nuance)[0]
    assert (first.word, first.basis) == ("inexpensive", "inferred")
    assert kb.pick("cheap", implies=nuance, basis="stated")[0].word == "cheap"


def test_a_nuance_in_other_words_is_a_guess_and_says_so(kb):
    first = kb.pick(["slip", "blunder"], implies="speed")[0]
    assert (first.word, first.basis) == ("slip", "inferred")
    assert first.evidence.endswith('(guide, entry error, line 1), which is like "speed"')
    assert {each.basis for each in kb.pick(["slip", "blunder"], implies="speed", basis="stated")} == {"none"}


def test_a_nuance_is_found_in_a_definition(kb):
    first = kb.pick(["selfish", "cheap"], implies="unwilling")[0]
    assert (first.word, first.evidence) == ("cheap", 'its definition has "unwilling"')


def test_a_denied_nuance_is_not_the_nuance(kb):
    assert kb.pick("blunder", implies="without haste")[0].word != "slip"


def test_a_nuance_can_be_avoided(kb):
    assert kb.pick("blunder", avoids="haste")[-1].word == "slip"


@pytest.mark.parametrize("nuance", ["glee", "zzyzx", "the", "", "?!", "not"])
def test_a_nuance_that_nothing_has_is_reported(kb, caplog, nuance):
    assert words(kb.pick("blunder", implies=nuance)) == words(kb.pick("blunder"))
    assert repr(nuance) in caplog.text


def test_a_users_own_jargon_is_found(tmp_path):
    (tmp_path / "guide.md").write_text("## resend, replay, refire\n\nRefire implies idempotency.\n")
    kbuild.build(dictionaries=[tmp_path / "guide.md"], attributes=False, out=tmp_path / "kb")
    first = kbuild.load(tmp_path / "kb").pick("resend", implies="idempotency")[0]
    assert (first.word, first.basis) == ("refire", "stated")


def test_plain_sparql_finds_a_nuance_by_its_keyword(kb):
    assert kb.query("rank", word="blunder", wish="nothing", implies="hurry")[0]["nearSynonym"] == "slip"


def test_only_a_nuance_loads_the_table_and_no_model_is_loaded(sample_export):
    code = (
        "import sys, kbuild; kb = kbuild.load(sys.argv[1]); kb.pick('error');"
        "assert 'numpy' not in sys.modules; kb.pick('error', implies='speed');"
        "assert 'numpy' in sys.modules and 'onnxruntime' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, sample_export], check=True)
