"""Whole builds, from files to answers."""

import json
import os
import subprocess
import sys
from pathlib import Path

import owlready2
import pytest

import kbuild

EXAMPLES = Path(__file__).parents[2] / "examples"
SOURCES = {"dictionaries": [EXAMPLES / "style-guide.md"], "corpora": [EXAMPLES / "plant-notes"]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("built") / "kb"
    kbuild.build(**SOURCES, out=out)
    return out


def test_a_build_answers_with_its_evidence(built):
    kb = kbuild.load(built)
    *_, last = kb.pick("crowd", least="pejorative")
    assert (last.word, last.basis, "style-guide" in last.evidence) == ("mob", "stated", True)
    assert "burner" in [link.attribute for link in kb.attributes("boiler")]


def test_a_build_passes_its_own_checks(built, run):
    assert run("check", "--kb", built)[0] == 0


def test_the_owl_file_opens_in_owlready2(built):
    ontology = owlready2.World().get_ontology((built / "dictionary.owl").as_uri()).load()
    assert ontology.search_one(label=owlready2.locstr("style-guide: crowd-mob", "en")).member


def test_another_process_writes_the_same_bytes(built, tmp_path):
    options = ["--dictionary", *SOURCES["dictionaries"], "--corpus", *SOURCES["corpora"], "--out", tmp_path]
    subprocess.run(
        [sys.executable, "-m", "kbuild", "build", *options],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        check=True,
    )
    assert json.loads((tmp_path / "kbuild.json").read_text()) == json.loads(
        (built / "kbuild.json").read_text()
    )


def test_a_full_disk_leaves_the_earlier_build_whole(built):
    before = {path.name: path.read_bytes() for path in built.iterdir()}
    command = 'ulimit -f 60; exec "$0" -m kbuild build --no-attributes --dictionary "$1" --out "$2"'
    finished = subprocess.run(
        ["bash", "-c", command, sys.executable, *SOURCES["dictionaries"], built],
        capture_output=True,
        text=True,
    )
    assert (finished.returncode, "free space" in finished.stderr, "Traceback" in finished.stderr) == (
        1,
        True,
        False,
    )
    assert {path.name: path.read_bytes() for path in built.iterdir()} == before


def test_without_quotes_no_file_holds_the_guides_words(tmp_path):
    kbuild.build(dictionaries=SOURCES["dictionaries"], quotes=False, out=tmp_path)
    assert [
        path.name for path in tmp_path.iterdir() if "serve under one leader" in path.read_text("utf-8")
    ] == []


def test_facts_in_edmonds_form_survive_the_trip_through_owl(run, tmp_path):
    (tmp_path / "walk.lisp").write_text("""(defcluster walk_C
      :syns (walk_l stroll_l trudge_l) :core (ROOT Generic-Walking)
      :periph ((P1 Leisure) (P2 Effort (ATTRIBUTE (P2-1 Duration))) (P3 Weather))
      :distinctions ((stroll_l usually medium implication P1)
        (trudge_l always high suggestion (P2-1 (DEGREE 'high)))
        (trudge_l sometimes low pejorative) (walk_l low formality)))""")
    kbuild.build(
        dictionaries=[tmp_path / "walk.lisp"], attributes=False, formats=["rdfxml"], out=tmp_path / "kb"
    )
    assert (
        run("export", "--kb", tmp_path / "kb", "--format", "defcluster", "--out", tmp_path / "back.lisp")[0]
        == 0
    )
    before, after = (
        sorted(run("extract", tmp_path / name, "--format", "tsv")[1].splitlines())
        for name in ("walk.lisp", "back.lisp")
    )
    assert (len(after), after) == (5, before)
    text = (tmp_path / "back.lisp").read_text()
    assert [
        fact for fact in ("Generic-Walking", "Weather", "ATTRIBUTE", "DEGREE 'high") if fact not in text
    ] == []


def test_a_missing_file_is_named_and_nothing_is_written(run, tmp_path):
    status, _, message = run("build", "--dictionary", tmp_path / "none.md", "--out", tmp_path / "kb")
    assert (status, "none.md" in message, list(tmp_path.iterdir())) == (1, True, [])
