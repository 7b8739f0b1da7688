import csv
import io
import json

import pytest

from kbuild.cli.main import COMMANDS


def test_every_format_gives_the_same_rows(run, sample_export):
    def output(name):
        return run("pick", "blunder", "--least", "pejorative", "--kb", sample_export, "--format", name)[1]

    rows = [{key: str(value) for key, value in row.items()} for row in json.loads(output("json"))]
    assert list(rows[0])[:7] == ["cluster", "pos", "rank", "word", "score", "basis", "evidence"]
    assert list(csv.DictReader(io.StringIO(output("csv")))) == rows
    assert list(csv.DictReader(io.StringIO(output("tsv")), delimiter="\t")) == rows
    assert len(output("table").splitlines()) == len(rows) + 2


def test_compare_sets_words_side_by_side(run, sample_export):
    lines = [line.split() for line in run("compare", "slip", "error", "--kb", sample_export)[1].splitlines()]
    assert lines[0] == ["Slip", "implies", "haste."]
    assert ["slip", "error"] in lines
    assert ["implies", "great", "haste", "never:", "haste"] in lines


def test_a_query_comes_from_a_file_as_windows_saves_it(run, sample_export, tmp_path):
    (tmp_path / "q.rq").write_text('SELECT ?x\r\n{ VALUES ?x { "é" } }', "utf-16")
    assert run("query", tmp_path / "q.rq", "--kb", sample_export, "--format", "csv")[1] == "x\né\n"


def test_errors_are_one_line_on_standard_error(run, tmp_path):
    status, output, message = run("pick", "cheap", "--kb", tmp_path)
    assert (status, output, message.count("\n")) == (1, "", 1)
    assert str(tmp_path) in message


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, capsys, command):
    with pytest.raises(SystemExit) as stopped:
        run(*command.split(), "--help")
    assert stopped.value.code == 0
    assert f"kbuild {command}" in capsys.readouterr().out
