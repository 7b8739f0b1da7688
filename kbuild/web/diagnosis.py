"""Where a malformed query goes wrong, and why. The parser itself only lists what it expected."""

import re
from collections.abc import Callable

from kbuild.store.queries import without_text

_PLACE = re.compile(r"error at (\d+):(\d+)")
_DECLARED = re.compile(r"(?i)\bPREFIX\s+([\w.-]*):")
_PREFIXED = re.compile(r"(?<![\w?$:.-])((?:[^\W\d_][\w.-]*)?):")
_TOKEN_END = re.compile(r"(?<=\S)(?!\S)")
_PAIRS = {"{": "}", "(": ")", "[": "]"}
_TOKENS_TRIED = 6
_LONGEST_EXAMINED = 20_000

Fault = tuple[int, str]
"""An offset, and what is wrong there."""


def diagnose(sparql: str, complaint: str, parses: Callable[[str], bool]) -> str | None:
    """None if the parser's complaint names no place."""
    if not (place := _PLACE.search(complaint)) or len(sparql) > _LONGEST_EXAMINED:
        return None
    stop = sum(len(line) + 1 for line in sparql.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
    code = without_text(sparql)
    offset, cause = (
        _open_quotation(code)
        or _unknown_prefix(code)
        or _unpaired_bracket(code)
        or _missing_dot(sparql, stop, parses)
        or _stray_token(sparql, stop)
    )
    line, column = sparql.count("\n", 0, offset) + 1, offset - sparql.rfind("\n", 0, offset)
    return f"Not a SPARQL query: line {line}, column {column}: {cause}"


def _open_quotation(code: str) -> Fault | None:
    found = re.search("[\"']", code)
    return found and (found.start(), "this quotation mark is never closed. Close it on the same line.")


def _unknown_prefix(code: str) -> Fault | None:
    declared = set(_DECLARED.findall(code))
    for used in _PREFIXED.finditer(code):
        if used[1] not in declared:
            return used.start(), f"the prefix {used[0]} is not declared. Add PREFIX {used[0]} <…> at the top."
    return None


def _unpaired_bracket(code: str) -> Fault | None:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[][{}()]", code):
        if bracket[0] in _PAIRS:
            opened.append(bracket)
        elif not any(_PAIRS[each[0]] == bracket[0] for each in opened):
            return bracket.start(), f"this {bracket[0]} closes nothing. Remove it, or add the one that opens."
        elif _PAIRS[opened[-1][0]] != bracket[0]:
            break
        else:
            opened.pop()
    if not opened:
        return None
    return opened[-1].start(), f"this {opened[-1][0]} is never closed. Add a {_PAIRS[opened[-1][0]]}."


def _missing_dot(sparql: str, stop: int, parses: Callable[[str], bool]) -> Fault | None:
    """The parser stops a token or two late, so a dot is tried after each of the last few."""
    # Comments are skipped, but strings and IRIs are tokens.
    code = re.sub(r"(?m)(?:^|(?<=\s))#.*", lambda comment: " " * len(comment[0]), sparql)
    for end in [each.start() for each in _TOKEN_END.finditer(code, 0, stop)][: -_TOKENS_TRIED - 1 : -1]:
        if parses(f"{sparql[:end]} . {sparql[end:]}"):
            return end, "a dot is missing between two patterns. Add one here."
    return None


def _stray_token(sparql: str, stop: int) -> Fault:
    start = min(stop, len(sparql.rstrip()))
    return start, "the query cannot be read up to here. Look for a misspelt keyword or a missing term."
