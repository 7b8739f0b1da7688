"""Kills, full disks, users' files and closed pipes, tried on the real commands."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kbuild
from kbuild.store import indexes
from kbuild.support.files import replacing

KBUILD = [sys.executable, "-m", "kbuild"]


@pytest.fixture
def guide(tmp_path):
    path = tmp_path / "guide.txt"
    path.write_text("Avoid mob; prefer crowd.")
    return path


def killed_when(function, *arguments):
    """Run a command, and end its process as a kill would once that function of kbuild has returned."""
    module, _, name = function.rpartition(".")
    code = f"""
import os, sys, {module} as module, kbuild.store.indexes as indexes
indexes._SMALL_BYTES = {indexes._SMALL_BYTES}
from kbuild.cli.main import main
real = module.{name}
module.{name} = lambda *arguments, **options: (real(*arguments, **options), os._exit(9))
main(sys.argv[1:])"""
    assert subprocess.run([sys.executable, "-c", code, *arguments]).returncode == 9


def test_a_killed_build_leaves_the_earlier_one_and_the_next_works(run, guide, tmp_path):
    out = tmp_path / "kb"
    command = ["build", "--no-attributes", "--dictionary", guide, "--out", out]
    run(*command)
    guide.write_text("Avoid mob; prefer throng.")
    killed_when("kbuild.mapper.writing.write_module", *command)
    assert kbuild.load(out).pick("mob", least="pejorative")[0].word == "crowd"
    run(*command)
    assert kbuild.load(out).pick("mob", least="pejorative")[0].word == "throng"
    assert not list(out.glob(".*"))


@pytest.mark.parametrize(
    ("question", "maker"),
    [("pick cheap", "indexes.write_blocks"), ("query explore/words", "filling.fill")],
)
def test_an_index_whose_making_was_killed_is_made_again(
    run, sample_export, tmp_path, monkeypatch, question, maker
):
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path))
    command = [*question.split(), "--kb", sample_export]
    from_memory = run(*command)[:2]
    monkeypatch.setattr(indexes, "_SMALL_BYTES", 0)
    killed_when(f"kbuild.store.{maker}", *command)
    assert run(*command)[:2] == from_memory


def test_a_failed_write_names_the_users_file(tmp_path):
    with pytest.raises(OSError, match=r"rows\.csv'"), replacing(tmp_path / "rows.csv"):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("mine.ttl", "export --module schema --kb {kb} --out"),
        ("mine.lisp", "export --format defcluster --kb {kb} --out"),
        ("mine.toml", "extract {guide} --write-cues"),
        ("mine.lisp", "extract {guide} --write-defclusters"),
    ],
)
def test_a_command_replaces_its_own_file_but_never_a_users(
    run, sample_export, guide, tmp_path, name, command
):
    out = tmp_path / name
    words = [*(word.format(kb=sample_export, guide=guide) for word in command.split()), out]
    assert [run(*words)[0], run(*words)[0]] == [0, 0]
    out.write_text("(defcluster mine_C :syns (a_l b_l))")
    status, _, message = run(*words)
    assert (status, "would be overwritten" in message) == (1, True)
    assert out.read_text() == "(defcluster mine_C :syns (a_l b_l))"


def test_export_never_replaces_a_file_of_a_build(run, sample_export, tmp_path):
    run("export", "--kb", sample_export, "--out", tmp_path / "kb")
    status, _, message = run("export", "--module", "schema", "--out", tmp_path / "kb" / "dictionary.ttl")
    assert (status, "part of a build" in message) == (1, True)


def test_a_link_is_written_through_and_a_pipe_is_refused(tmp_path):
    (tmp_path / "link").symlink_to("file")
    with replacing(tmp_path / "link") as draft:
        draft.write_text("new")
    assert ((tmp_path / "link").readlink(), (tmp_path / "file").read_text()) == (Path("file"), "new")
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(kbuild.InputError, match="Name a file"), replacing(tmp_path / "pipe"):
        pass


@pytest.mark.parametrize("command", ["--help", "pick --help", "query --list", "pick cheap --kb {kb}"])
def test_a_closed_pipe_is_quiet(sample_export, command):
    reader, writer = os.pipe()
    os.close(reader)
    words = [word.format(kb=sample_export) for word in command.split()]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    finished = subprocess.run([*KBUILD, *words], stdout=writer, stderr=subprocess.PIPE, env=buffered)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (141, b"")
