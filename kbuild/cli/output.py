"""Rows to standard output."""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence

from kbuild.support.spreadsheets import inert

FORMATS = ("table", "json", "csv", "tsv")

# A terminal would obey control characters, and a line break would split a row.
_CONTROLS_TO_SPACES = dict.fromkeys([*range(32), *range(127, 160)], " ")

Rows = Sequence[Sequence[object]]


def add_format_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, type=str.lower, default="table", help="default: table")


def at_least(least: int) -> Callable[[str], int]:
    """The type of an option that takes a whole number."""

    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
        return int(text)

    return whole_number


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[object]], output_format: str) -> None:
    """Print rows whose cells are text, numbers, or None for no value."""
    printers = {"table": _print_table, "json": _print_json, "csv": _print_csv, "tsv": _print_tsv}
    printers[output_format](columns, list(rows))


def plain(cell: object) -> str:
    """A cell as one harmless line of text."""
    return "" if cell is None else str(cell).translate(_CONTROLS_TO_SPACES)


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    lines = [list(columns), *([plain(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [any(isinstance(row[index], int | float) for row in rows) for index in range(len(columns))]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        print(
            "  ".join(
                text.rjust(width) if right else text.ljust(width) for text, width, right in cells
            ).rstrip()
        )


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    import json

    objects = (
        json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False, default=str) for row in rows
    )
    print("[" + ",\n ".join(objects) + "]")


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    import csv

    csv.writer(sys.stdout, lineterminator="\n").writerows(map(inert, row) for row in (columns, *rows))


def _print_tsv(columns: Sequence[str], rows: Rows) -> None:
    for row in (columns, *rows):
        print("\t".join(_quoted(plain(inert(cell))) for cell in row))


def _quoted(text: str) -> str:
    # Readers take a leading quote to open a quoted cell.
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
