"""Regular expressions over tagged tokens. The top of ``grammar.toml`` explains how they are written.

Each token becomes two characters, one for its word and one for its tag, and Python's engine does the rest.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from kbuild.english.inflection import regular_forms
from kbuild.nuances.tokens import Tag, Token

_ELEMENT = re.compile(r"<[\w.-]+>|\[\w+|[!&]\(|\{[\d,]+\}|\w[\w'.-]*~?|\S")
_OPERATORS = {"(": "(?:", "]": ")", "!(": "(?!", "&(": "(?=", "_": "(?:..)", "^": "^", "$": "$"}
_UNNAMED_WORD = "~"
_FIRST_CODE = 0x100


class Span(NamedTuple):
    """Tokens from ``start`` up to, and not including, ``end``."""

    start: int
    end: int


class Match(NamedTuple):
    start: int
    end: int
    parts: dict[str, Span]
    """The named parts that matched at least one token."""


class Pattern:
    """Works on what ``PatternBook.encode`` returns. Positions count tokens."""

    def __init__(self, expression: str) -> None:
        self._expression = expression

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        # Compiling takes longer than reading a short guide, which never needs some of the patterns.
        return re.compile(self._expression)

    def match(self, code: str, start: int, end: int) -> Match | None:
        return _in_tokens(self._regex.match(code, 2 * start, 2 * end))

    def search(self, code: str, start: int, end: int) -> Match | None:
        return _in_tokens(self._regex.search(code, 2 * start, 2 * end))

    def find_all(self, code: str, start: int, end: int) -> list[Match]:
        return [
            found for each in self._regex.finditer(code, 2 * start, 2 * end) if (found := _in_tokens(each))
        ]


def _in_tokens(match: re.Match[str] | None) -> Match | None:
    if match is None:
        return None
    spans = ((name, match.span(name)) for name, text in match.groupdict().items() if text)
    parts = {name: Span(start // 2, end // 2) for name, (start, end) in spans}
    return Match(match.start() // 2, match.end() // 2, parts)


class PatternBook:
    """Patterns that share their named pieces. Compile them all before encoding any tokens."""

    def __init__(self, pieces: Mapping[str, str | Sequence[str]]) -> None:
        """A piece is a pattern, or a list of phrases of which any one will do."""
        self._pieces = pieces
        self._expressions = {tag.name: f"(?:.{tag})" for tag in Tag}
        self._codes: dict[str, str] = {}

    def compile(self, pattern: str) -> Pattern:
        return Pattern(self._translate(pattern))

    def encode(self, tokens: Iterable[Token]) -> str:
        return "".join(self._codes.get(token.text, _UNNAMED_WORD) + token.tag for token in tokens)

    def _translate(self, pattern: str) -> str:
        return "".join(map(self._element, _ELEMENT.findall(pattern)))

    def _element(self, element: str) -> str:
        if element in _OPERATORS:
            return _OPERATORS[element]
        if element[0] in "|)?*+{":
            return element
        if element[0] == "[":
            return f"(?P<{element[1:]}>"
        if element[0] == "<":
            return self._piece(element[1:-1])
        return self._any_word([element])

    def _piece(self, name: str) -> str:
        if name not in self._expressions:
            piece = self._pieces[name]
            if isinstance(piece, str):
                self._expressions[name] = f"(?:{self._translate(piece)})"
            else:
                # The longest phrase must come first, and single words run fastest as one set.
                phrases = sorted((each for each in piece if " " in each), key=lambda each: -each.count(" "))
                words = self._any_word([each for each in piece if " " not in each])
                self._expressions[name] = f"(?:{'|'.join([*map(self._translate, phrases), words])})"
        return self._expressions[name]

    def _any_word(self, words: Sequence[str]) -> str:
        forms = [word.removesuffix("~") for word in words]
        forms += [form for word in words if word.endswith("~") for form in regular_forms(word[:-1])]
        codes = "".join(self._codes.setdefault(form, chr(_FIRST_CODE + len(self._codes))) for form in forms)
        return f"(?:[{codes}].)" if codes else "(?!)"
