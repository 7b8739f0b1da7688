import shutil

import pytest

from kbuild.checks.reasoning import reasoner_findings

pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="needs Java; .ci/run installs it")


@pytest.fixture
def reason(sample_export, tmp_path):
    def with_addition(turtle):
        path = tmp_path / "changed.ttl"
        path.write_text((sample_export / "dictionary.ttl").read_text("utf-8") + turtle, "utf-8")
        return {finding.term: finding.problem for finding in reasoner_findings([path])}

    return with_addition


def test_a_sound_export_is_consistent(run, sample_export):
    assert run("check", "--kb", sample_export, "--reason")[:2] == (0, "")


def test_each_term_at_fault_is_named(reason):
    found = reason("""
        <urn:classes> a kb:Cluster, kb:Synset .
        <urn:domain> a kb:Synset ; kb:pos "n" .
        <urn:range> a kb:Force . <urn:innocent> kb:member <urn:range> .
        <urn:datatype> kb:likelihood "often" .
        <urn:empty> a owl:Class ; rdfs:subClassOf kb:Pejorative, kb:Force .
    """)
    assert set(found) == {"urn:classes", "urn:domain", "urn:range", "urn:datatype", "urn:empty"}
    assert found["urn:range"].endswith("nothing can be of class Force and the object of member")
    assert found["urn:empty"] == "can have no instance"


def test_a_cycle_of_classes_is_no_inconsistency(reason):
    assert (
        reason(
            "<urn:a> a owl:Class ; rdfs:subClassOf <urn:b> . <urn:b> a owl:Class ; rdfs:subClassOf <urn:a> ."
        )
        == {}
    )


def test_richer_axioms_are_checked_against_every_individual(reason):
    functional = "kb:likelihood a owl:FunctionalProperty . <urn:sense> kb:likelihood 1"
    empty = (
        "<urn:empty> a owl:Class ; rdfs:subClassOf kb:Force, [ a owl:Class ; owl:complementOf kb:Force ] ."
    )
    assert reason(f"{functional} . {empty}") == {"urn:empty": "can have no instance"}
    assert reason(f"{functional}, 2 .") == {"changed.ttl": "is inconsistent"}


def test_without_java_the_message_says_so(run, sample_export, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, messages = run("check", "--kb", sample_export, "--reason")
    assert status == 1
    assert "HermiT needs Java" in messages
