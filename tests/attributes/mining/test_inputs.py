"""No text is counted twice, and only like counts are added up."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

from kbuild.attributes.mining import mine
from kbuild.errors import InputError

HULL = ("ship", "attribute", "hull")


@pytest.fixture
def notes(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "a.txt").write_text("The hull of the ship was red.\n")
    (folder / "b.txt").write_text("The mast of the yacht was tall.\n")
    return folder


def as_of_old(path, *files):
    """Rewrite counts with the metadata of kbuild 0.2."""
    description = {"version": 1, "corpora": [[file.name, file.stat().st_size] for file in files]}
    pq.write_table(
        pq.read_table(path).replace_schema_metadata({"kbuild.counts": json.dumps(description)}), path
    )


def test_a_folder_that_holds_its_own_counts(notes, counts_of):
    mine([notes], notes / "counts.parquet", patterns="paper")
    (notes / "a.txt").write_text("The hull of the ship was blue.\n")
    assert counts_of(notes)[HULL] == 1


def test_a_folder_by_two_paths_and_a_copy(notes, tmp_path, counts_of):
    (tmp_path / "link").symlink_to(notes)
    shutil.copytree(notes, tmp_path / "copy")
    assert counts_of(notes, notes / ".." / "notes", tmp_path / "link", tmp_path / "copy") == counts_of(notes)


@pytest.mark.parametrize("old", [False, True])
def test_only_new_text_is_added_to_a_total(notes, tmp_path, counts_of, old):
    mine([notes / "a.txt"], total := tmp_path / "total.parquet")
    if old:
        as_of_old(total, notes / "a.txt")
    assert counts_of(total, notes, out=total) == counts_of(notes)


def test_counts_within_other_counts_are_left_out(notes, tmp_path, counts_of):
    mine([notes / "a.txt"], part := tmp_path / "part.parquet")
    assert counts_of(notes, out=(whole := tmp_path / "whole.parquet")) == counts_of(part, whole)


def test_text_that_cannot_be_told_apart_is_refused(notes, tmp_path):
    (notes / "c.txt").write_text("The door of the car was open.")
    mine([notes / "a.txt", notes / "b.txt"], first := tmp_path / "1.parquet")
    mine([notes / "b.txt", notes / "c.txt"], second := tmp_path / "2.parquet")
    with pytest.raises(InputError, match="shares some of its text"):
        mine([first, second], tmp_path / "out.parquet")
    (notes / "a.txt").write_text("The hull of the ship was red.\nSo was its deck.")
    with pytest.raises(InputError, match="has grown"):
        mine([first, notes], first)


@pytest.mark.parametrize("old", [False, True])
def test_counts_of_other_patterns_are_not_added(notes, tmp_path, counts_of, old):
    mine([notes / "a.txt"], paper := tmp_path / "paper.parquet", patterns="paper")
    mine([notes / "b.txt"], default := tmp_path / "default.parquet")
    if old:
        as_of_old(paper, notes / "a.txt")
    for other in (notes / "b.txt", default):
        with pytest.raises(InputError, match="other patterns"):
            mine([paper, other], tmp_path / "out.parquet")
    assert counts_of(paper)[HULL] == counts_of(paper, notes / "b.txt", patterns="paper")[HULL] == 1


@pytest.mark.parametrize("ending", ["", "**/*.txt"])
def test_an_export_in_the_folder_is_no_corpus(notes, counts_of, ending):
    (notes / "kb").mkdir()
    (notes / "kb" / "kbuild.json").write_text("{}")
    (notes / "kb" / "report.txt").write_text("The hull of the ship could not be read.")
    assert counts_of(notes / ending)[HULL] == 1
