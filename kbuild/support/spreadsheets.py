"""Cells that are safe to open in a spreadsheet."""

import re

# Spreadsheets may trim what comes before the sign, and some accept its full-width form.
_FORMULA = re.compile(r"[\t\r]|[\s\0-\x1f\x7f-\x9f]*[-=+@＝＋－＠]")


def inert(cell: object) -> object:
    """Keep a spreadsheet from running text as a formula. A lone dash means "none", and is no formula."""
    return "'" + cell if isinstance(cell, str) and cell != "-" and _FORMULA.match(cell) else cell
