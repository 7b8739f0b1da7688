import csv
import gzip
import io

import pytest

from kbuild import InputError
from kbuild.cli.output import print_rows
from kbuild.sources.tables import read_table
from kbuild.sources.word_lists import read_words
from kbuild.support.files import read_text, read_toml, replacing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("the café’s door\r\n".encode(encoding))
    assert read_text(tmp_path / "a.txt") == "the café’s door\n"


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (gzip.compress(b"word " * 999)[:-12], "cut short"),
        (gzip.compress(b" " * 2**21), "more than 1 MB"),
        (b"PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_unusable_files_are_refused(tmp_path, data, problem):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(InputError, match=problem):
        read_text(tmp_path / "a", limit=2**20)


def test_a_failed_write_keeps_the_earlier_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as draft:
        draft.write_text("ne")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "text",
    ["word,class\nfig,fruit\n", "My nouns\n\nWord; Class\n;\n fig ;fruit;\n", 'WORD\tclass\n"fig"\tfruit'],
)
def test_tables_read_the_same_however_they_were_typed(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    assert [row.cells for row in read_table(tmp_path / "t.csv", ["word", "class"])] == [
        {"word": "fig", "class": "fruit"}
    ]


def test_a_row_that_outgrows_the_header_is_refused(tmp_path):
    (tmp_path / "t.csv").write_text("word,class\nfig,fruit, dried\n")
    with pytest.raises(InputError, match="line 2"):
        read_table(tmp_path / "t.csv", ["word"])


@pytest.mark.parametrize(
    "text",
    [
        "fig\nIce Cream\n",
        "# food\n\nfig, ice cream; fig",
        "My nouns\n\nWord\nfig\nice cream",
        ",word\n0,fig\n,\n1,ice cream",
        "1.\tfig\n2. “ice\xa0cream”",
        "• fig\n- ice cream",
        "| word | n |\n|---|---|\n| fig | 1 |\n| ice cream | 2 |",
    ],
)
def test_word_lists_read_the_same_however_they_were_typed(tmp_path, text):
    (tmp_path / "w.txt").write_text(text)
    assert read_words(tmp_path / "w.txt") == ["fig", "ice cream"]


def test_a_table_without_a_word_column_is_no_word_list(tmp_path):
    (tmp_path / "w.csv").write_text("noun,count\nfig,12\n")
    with pytest.raises(InputError, match="line 2: holds the number 12"):
        read_words(tmp_path / "w.csv")


def test_toml_from_a_word_processor(tmp_path):
    (tmp_path / "a.toml").write_text('a =\xa0[“b”, “c”]\r\nd = "the “e”"', "utf-16")
    assert read_toml(tmp_path / "a.toml", "Mend it") == {"a": ["b", "c"], "d": "the “e”"}


@pytest.mark.parametrize("output_format", ["csv", "tsv"])
@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\n=1", " \x01=1", "＝1"])
def test_no_cell_opens_as_a_formula(capsys, cell, output_format):
    print_rows(["text", "none", "score"], [[cell, "-", -5]], output_format)
    dialect = csv.excel if output_format == "csv" else csv.excel_tab
    _, row = csv.reader(io.StringIO(capsys.readouterr().out), dialect)
    assert [row[0][0], *row[1:]] == ["'", "-", "-5"]


def test_word_can_be_one_of_the_words(tmp_path):
    (tmp_path / "w.txt").write_text("letter\nword\nphrase\n")
    assert read_words(tmp_path / "w.txt") == ["letter", "word", "phrase"]
