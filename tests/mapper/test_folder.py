import os
from pathlib import Path

import pytest

from kbuild import InputError
from kbuild.mapper.folder import replacing_export
from kbuild.support.manifest import MANIFEST, module_files


def write(out, inputs=(), **files):
    with replacing_export(out, "urn:base/", {name: name for name in files}, inputs) as draft:
        for name, text in files.items():
            (draft / name).write_text(text)


def contents(out):
    return {name: path.read_text() for name, path in module_files(out).items()}


def test_a_failure_leaves_the_earlier_export_whole(tmp_path):
    write(tmp_path, a="old")
    with pytest.raises(OSError, match="No space"), replacing_export(tmp_path, "urn:base/", {}) as draft:
        (draft / "a").write_text("ne")
        raise OSError(28, "No space left on device")
    assert contents(tmp_path) == {"a": "old"}
    assert {path.name for path in tmp_path.iterdir()} == {"a", MANIFEST}


def test_a_failed_first_export_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing_export(tmp_path / "kb", "urn:base/", {}):
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("moves", range(3))
def test_a_kill_among_the_moves_still_reads_as_the_new_export(tmp_path, monkeypatch, moves):
    write(tmp_path, a="old", b="old")
    allowed = [os.replace] * moves
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(Path, "replace", lambda source, target: allowed.pop()(source, target))
        write(tmp_path, a="new", b="new")
    assert contents(tmp_path) == {"a": "new", "b": "new"}
    write(tmp_path, a="next")
    assert {path.name for path in tmp_path.iterdir()} == {"a", MANIFEST}


def test_users_files_are_kept(tmp_path):
    write(tmp_path, a="old", b="old")
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "b").write_text("edited")
    write(tmp_path, a="new")
    assert [(tmp_path / name).read_text() for name in ("a", "b", "notes.txt")] == ["new", "edited", "mine"]


@pytest.mark.parametrize(("name", "problem"), [("a", "was changed"), ("b", "not on record")])
def test_users_files_are_never_overwritten(tmp_path, name, problem):
    write(tmp_path, a="old")
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=problem):
        write(tmp_path, a="new", b="new")
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("manifest", "problem"),
    [
        ("{", "damaged"),
        ('{"format": 99}', "Upgrade kbuild"),
        ('{"format": 1, "base_iri": "", "modules": {}, "files": {"../x": ""}}', "outside the folder"),
    ],
)
def test_an_unusable_manifest_is_refused(tmp_path, manifest, problem):
    (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(InputError, match=problem):
        module_files(tmp_path)


def test_an_input_is_neither_deleted_nor_overwritten(tmp_path):
    write(tmp_path, a="old", cues="learned")
    write(tmp_path, [tmp_path / "cues"], a="new")
    with pytest.raises(InputError, match="is an input"):
        write(tmp_path, [tmp_path / "cues"], a="new", cues="other")
    assert (tmp_path / "cues").read_text() == "learned"
