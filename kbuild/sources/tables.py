"""Tables and word lists as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, TypeVar

from kbuild.errors import InputError
from kbuild.sources.entries import plain
from kbuild.support.files import read_text

_SEPARATORS = "\t,;|"
MAX_TITLE_LINES = 50
_RULE = re.compile(r"(?:[-=:]{3,}|```\w*)?")
_NO_VALUE = ("-", "–", "—")
_Choice = TypeVar("_Choice", bound=StrEnum)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By lower-case column name, without surrounding blanks. Empty for a row that does not fit the header."""

    def text(self, column: str) -> str:
        """With straight quotes. Empty for a dash, or a column that the table lacks."""
        text = plain(self.cells.get(column, ""))
        return "" if text in _NO_VALUE else text


def read_choice(path: Path, row: Row, column: str, choices: type[_Choice]) -> _Choice | None:
    """The keyword in a cell; None if it is empty."""
    text = row.text(column).lower().removesuffix(".").replace("favour", "favor")
    try:
        return choices(text) if text else None
    except ValueError:
        remedy = f"Use one of {', '.join(choices)}"
        raise InputError(path, f"{text!r} is no {column}", remedy, f"line {row.line}") from None


def read_table(path: Path, required: Sequence[str], *, text: str | None = None) -> list[Row]:
    """The rows under the first line that names every required column. Blank rows are left out."""
    rows = parse_table(path, read_text(path) if text is None else text, required)
    if rows is None:
        raise InputError(path, "has no header row", f"Add a row that names the columns {', '.join(required)}")
    return rows


def parse_table(
    path: Path, text: str, required: Sequence[str], *, keeps_bad_rows: bool = False
) -> list[Row] | None:
    """Like ``read_table``, but None where no line names the columns."""
    lines = text.split("\n")
    for index, line in enumerate(lines[:MAX_TITLE_LINES]):
        # With one required column every separator may fit: the one that splits the header most is meant.
        headers = [(_column_names(line, separator), separator) for separator in _SEPARATORS]
        names, separator = max(headers, key=lambda header: (set(required) <= set(header[0]), len(header[0])))
        if set(required) <= set(names):
            if twice := [name for name in required if names.count(name) > 1]:
                raise InputError(path, f"two columns are named {twice[0]}", "Rename one", f"line {index + 1}")
            rows = _rows(path, lines, index, names, separator)
            if not keeps_bad_rows and (bad := next((row for row in rows if not row.cells), None)):
                remedy = f"Put quotes around any cell that holds {separator!r}"
                raise InputError(path, "has more cells than the header", remedy, f"line {bad.line}")
            return rows
    return None


def column_name(title: str) -> str:
    return title.strip().lower().replace(" ", "_")


def _column_names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
    return [column_name(cell) for cell in cells]


def _rows(path: Path, lines: list[str], header_index: int, names: list[str], separator: str) -> list[Row]:
    body = io.StringIO("\n".join(lines[header_index + 1 :]))
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    rows = []
    line = header_index + 2
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells[len(names) :]):
                rows.append(Row(line, {}))
            # Rules between rows, and a header that is repeated on each page, are no rows.
            elif not _RULE.fullmatch("".join(cells)) and [column_name(cell) for cell in cells] != names:
                rows.append(Row(line, dict(zip(names, cells + [""] * len(names), strict=False))))
            line = header_index + 2 + reader.line_num
    except csv.Error as error:
        raise InputError(
            path, str(error), "Check for a quote that is never closed", f"line {line}"
        ) from error
    return rows
