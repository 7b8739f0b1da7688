"""A second build makes only the modules whose inputs changed, and gives the same bytes as a fresh one."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import sample

import kbuild
from kbuild.building import corpus, stages
from kbuild.scoring import score_clusters

EXAMPLES = Path(__file__).parents[2] / "examples"
ADVICE = "\n\n## odor, stench\n\n*Stench* is always pejorative.\n"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds with the sample's wide vocabulary, and returns the costly stages that ran."""
    shutil.copy(EXAMPLES / "style-guide.md", tmp_path)
    shutil.copytree(EXAMPLES / "plant-notes", tmp_path / "notes")
    ran = []
    add_attributes = corpus.add_attributes
    monkeypatch.setattr(
        corpus, "add_attributes", lambda *given: ran.append("attributes") or add_attributes(*given)
    )
    monkeypatch.setattr(
        stages, "score_clusters", lambda clusters, wordnet, **_: score_clusters(clusters, wordnet)
    )
    monkeypatch.setattr(
        stages,
        "add_vocabulary",
        lambda knowledge, *_: ran.append("vocabulary") or replace(knowledge, vocabulary=sample.vocabulary()),
    )

    def build(out="kb", **options):
        ran.clear()
        sources = {"dictionaries": [tmp_path / "style-guide.md"], "corpora": [tmp_path / "notes"]}
        kbuild.build(**sources, vocabulary=True, out=tmp_path / out, **options)
        return ran

    build()
    return build


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_edited_dictionary_rebuilds_only_its_module(build, tmp_path):
    with (tmp_path / "style-guide.md").open("a") as guide:
        guide.write(ADVICE)
    assert build() == []
    assert kbuild.load(tmp_path / "kb").pick("odor", least="pejorative")[-1].word == "stench"
    assert build("fresh") == ["attributes", "vocabulary"]
    assert contents(tmp_path / "kb") == contents(tmp_path / "fresh")


def test_a_new_document_is_mined(build, tmp_path):
    (tmp_path / "notes" / "new.txt").write_text("The hull of the ship was tarred.")
    assert build() == ["attributes"]


def test_other_settings_rebuild_everything(build):
    assert build(base_iri="https://example.org/kb/") == ["attributes", "vocabulary"]


def test_a_deleted_file_is_made_again(build, tmp_path):
    (tmp_path / "kb" / "alignment.owl").unlink()
    assert build() == ["vocabulary"]


def test_a_module_that_is_no_longer_wanted_goes(build, tmp_path):
    assert build(attributes=False) == []
    assert list((tmp_path / "kb").glob("attributes*")) == []
