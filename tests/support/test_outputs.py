import shutil
from pathlib import Path

import pytest

from kbuild import InputError
from kbuild.support.outputs import Output, is_output

EXAMPLES = Path(__file__).parents[2] / "examples"
GUIDE = EXAMPLES / "style-guide.md"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def commands(sample_export):
    """Each lacks only the name of its output."""
    return {
        "merged.ttl": ("merge", EXAMPLES / "plant.ttl", "--kb", sample_export, "--out"),
        "all.ttl": ("export", "--kb", sample_export, "--out"),
        "clusters.lisp": ("export", "--kb", sample_export, "--format", "defcluster", "--out"),
        "cues.toml": ("extract", GUIDE, "--write-cues"),
        "guide.lisp": ("extract", GUIDE, "--write-defclusters"),
    }


@pytest.mark.parametrize("name", ["merged.ttl", "all.ttl", "clusters.lisp", "cues.toml", "guide.lisp"])
def test_a_command_replaces_its_own_output_until_someone_edits_it(run, commands, tmp_path, name):
    out = tmp_path / name
    assert [run(*commands[name], out)[0] for _ in range(2)] == [0, 0]
    out.write_text(out.read_text("utf-8") + "# mine\n", "utf-8")
    before = contents(tmp_path)
    status, _, message = run(*commands[name], out)
    assert (status, contents(tmp_path)) == (1, before)
    assert "was changed after kbuild wrote it" in message


def test_no_command_replaces_what_another_wrote(run, commands, sample_export, tmp_path):
    build = shutil.copytree(sample_export, tmp_path / "kb")
    run(*commands["merged.ttl"], build / "merged.ttl")
    before = contents(build)
    attempts = [
        (*commands["all.ttl"], build / "merged.ttl"),
        (*commands["all.ttl"], build / "dictionary.ttl"),
        (*commands["merged.ttl"], build / "dictionary.ttl"),
        (*commands["all.ttl"], build, "--module", "schema"),
        ("export", "--kb", build, "--out", build, "--format", "ntriples"),
    ]
    assert [run(*attempt)[0] for attempt in attempts] == [1] * len(attempts)
    assert contents(build) == before


def test_an_input_is_refused_under_any_name_unless_it_is_extended(tmp_path):
    Output(tmp_path / "total", "mine").write_text("1")
    (tmp_path / "link").symlink_to(tmp_path / "total")
    with pytest.raises(InputError, match="is an input"):
        Output(tmp_path / "total", "mine", [tmp_path / "link"])
    (tmp_path / "older").write_text("1")
    Output(tmp_path / "older", "mine", [tmp_path / "older"], extends=True).write_text("1 2")
    assert (tmp_path / "older").read_text() == "1 2"


def test_an_edit_made_while_the_command_runs_is_kept(tmp_path):
    output = Output(tmp_path / "a", "merge")
    (tmp_path / "a").write_text("mine")
    with pytest.raises(InputError, match="not on record"):
        output.write_text("new")
    assert contents(tmp_path) == {"a": b"mine"}


def test_readers_of_folders_can_tell_outputs(sample_export, tmp_path):
    Output(tmp_path / "a.txt", "extract").write_text("written")
    (tmp_path / "b.txt").write_text("written")
    assert [is_output(tmp_path / name) for name in ("a.txt", "b.txt")] == [True, False]
    assert all(map(is_output, sample_export.iterdir()))


def test_a_build_neither_reads_its_own_output_nor_deletes_its_input(run, tmp_path):
    shutil.copy(GUIDE, tmp_path)
    out = tmp_path / "kb"
    build = ("build", "--dictionary", tmp_path, "--corpus", tmp_path, "--out", out)
    assert run(*build)[0] == 0
    first = contents(out)
    assert (run(*build)[0], contents(out)) == (0, first)
    assert run(*build, "--cues", out / "learned-cues.toml")[0] == 0
    assert (out / "learned-cues.toml").read_bytes() == first["learned-cues.toml"]
