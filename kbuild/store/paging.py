"""A SELECT query cut into pages, for a store that caps its rows."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from kbuild.store.queries import without_text

_SLICE = re.compile(r"(?i)(?:\b(?:LIMIT\s+(?P<limit>\d+)|OFFSET\s+(?P<offset>\d+))\s*)*$")
_LAST_ORDER = re.compile(r"(?i)\bORDER\s+BY\b[^{}]*$")
_DIFFERS_EACH_TIME = re.compile(r"(?i)(?<![\w?$:])(?:(?:RAND|NOW|UUID|STRUUID|BNODE)\s*\(|REDUCED\b)")


class Paging(NamedTuple):
    prologue: str
    ordered: str
    """The query without its LIMIT and OFFSET, and with no ties in its order, so that pages fit together."""
    variables: str
    offset: int
    limit: int

    def page(self, done: int, size: int, *, nested: bool) -> str:
        """``nested`` is for Virtuoso, which sorts only 10,000 rows for a query that has a LIMIT."""
        query = f"SELECT {self.variables} {{ {{ {self.ordered} }} }}" if nested else self.ordered
        return f"{self.prologue}{query} LIMIT {min(size, self.limit - done)} OFFSET {self.offset + done}"


def stated_limit(code: str) -> int:
    return int(_slice(code)["limit"] or sys.maxsize)


def read_paging(sparql: str, start: int, columns: Sequence[str]) -> Paging | None:
    """``start`` is the place of the word SELECT. None for a query whose rows differ from run to run."""
    code = without_text(sparql)
    if _DIFFERS_EACH_TIME.search(code):
        return None
    ending, variables = _slice(code), " ".join(f"?{column}" for column in columns)
    order = "" if _LAST_ORDER.search(code) else "ORDER BY "
    ordered = f"{sparql[start : ending.start()]}\n{order}{variables}"
    return Paging(sparql[:start], ordered, variables, int(ending["offset"] or 0), stated_limit(code))


def _slice(code: str) -> re.Match[str]:
    return next(_SLICE.finditer(code))
