"""A writer's own sentences in text, Markdown or HTML, with the place of every word in the source."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

MARKUPS = ("text", "markdown", "html")

_BREAK = "\n\n"
_SOMETHING = " … "
"""Stands for code or a quotation, so that the words on either side do not become neighbours."""

_BLOCK_TAGS = """address article aside body button caption dd details div dl dt figcaption figure footer form
h[1-6] header hr label li main nav ol option p section summary table td th title tr ul"""
# Every repeat is bounded, or stops at what opens it, or runs to the end, so no text takes quadratic time.
_ATTRIBUTES = r"""(?:\s(?:[^<>"']|"[^"]{0,2000}"|'[^']{0,2000}')*+)?/?>"""
_HTML = [
    (r"<!--(?s:.*?)(?:-->|\Z)|<[!?][^<>]*>", ""),
    (r"<(?P<block>script|style|pre|template|svg|math|textarea)[\s>](?s:.*?)(?:</(?P=block)\s*>|\Z)", _BREAK),
    (r"<blockquote[\s>](?s:.*?)(?:</blockquote\s*>|\Z)", _BREAK),
    (r"<(?P<span>code|kbd|samp|var|tt|q|cite)[\s>](?s:.{0,5000}?)</(?P=span)\s*>", _SOMETHING),
    (rf"</?(?:{'|'.join(_BLOCK_TAGS.split())}){_ATTRIBUTES}", _BREAK),
    (rf"<(?:br|img){_ATTRIBUTES}", " "),
    (rf"</?[a-z][\w:-]*{_ATTRIBUTES}", ""),
    (r"&#?\w{2,31};", None),
    (r"\b(?:https?://|www\.|mailto:)[^\s<>\"”)]+", _SOMETHING),
    (r"\xad", ""),
]
_MARKDOWN = [
    (r"\A\ufeff?(?P<matter>---|\+\+\+) *\r?\n\w[\w-]* ?[:=](?:.*\n){1,200}?(?P=matter)", _BREAK),
    (r"^[ \t]*(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)[`~]*[ \t\r]*$|\Z)", _BREAK),
    (r"^[ \t]*>.*(?:\n[ \t]*[^\s#*`~-].*)*", _BREAK),
    (r"^ {0,3}\[[^\[\]\n^]+\]: .*", _BREAK),
    (r"^ {0,3}#{1,6}(?= )|^[ \t]*(?:[-*+]|\d{1,9}[.)])(?= )|\|", _BREAK),
    (r"(?<!`)(?P<ticks>`{1,4})(?!`)(?:.|\n(?!\s*\n)){1,2000}?(?<!`)(?P=ticks)(?!`)", _SOMETHING),
    (r"\](?:\((?:[^()\n]|\([^()\n]*\))*+\)|\[[^\[\]\n]*\])|\{[:#{%][^{}\n]*\}", ""),
    (r"\*+|(?<!\w)_++|_++(?!\w)|\[", ""),
]
_HEADING = re.compile(r"(?m)^ {0,3}#{1,6} .*(\n)")
_QUOTATION = re.compile(
    # One that goes on in the next paragraph has no closing mark. After a digit, the mark is inches.
    r"""“[^”]*”?|(?<!\d)"[^"]*"?|«[^«»]*»|„[^„“”]*[“”]"""
    r"""|(?<![\w.,!?])['‘](?!\d\d|(?:s|em|tis|n)\b)(?:[^'‘’]|(?<=\w)['’](?=\w))++['’](?!\w)"""
)
_PARAGRAPH = re.compile(r"\S(?:[^\n]++|\n(?![^\S\n]*\n))*+")
# A word keeps whatever makes it a file's name, an address or an identifier, and so is in no dictionary.
_TOKEN = re.compile(
    r"(?:--(?=\w)(?<!\S--)|[@#$/\\](?<!\w.))?\w+(?:(?:[-.@\\]|['’](?!s\b))\w+)*|['’]s\b|[^\w\s]"
)
_SENTENCE_ENDS = frozenset(".!?")
_ABBREVIATIONS = frozenset(
    ["mr", "mrs", "ms", "dr", "st", "mt", "prof", "gen", "sen", "rev", "vs", "e.g", "i.e"]
)
_MAX_SENTENCE_TOKENS = 150


class Sentence(NamedTuple):
    words: list[str]
    """With the punctuation."""
    starts: list[int]
    """Where each is in the prose."""

    def end(self, place: int) -> int:
        return self.starts[place] + len(self.words[place])


class Prose:
    def __init__(self, source: str, markup: str) -> None:
        self._source = source
        self._lines = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", source))]
        # Each piece of the prose, where it starts there, and where in the source.
        pieces, self._starts, self._origins, length = [], [], [], 0
        for origin, piece in _pieces(source, markup):
            pieces.append(piece)
            self._starts.append(length)
            self._origins.append(origin)
            length += len(piece)
        self.text = "".join(pieces)

    def sentences(self) -> Iterator[Sentence]:
        """Without their quotations."""
        for paragraph in _PARAGRAPH.finditer(self.text):
            own = _QUOTATION.sub(_blanked, paragraph[0])
            words, starts, offset = [], [], paragraph.start()
            for token in _TOKEN.finditer(own):
                words.append(token[0])
                starts.append(offset + token.start())
                if (token[0] in _SENTENCE_ENDS and not _is_abbreviated(words)) or (
                    len(words) == _MAX_SENTENCE_TOKENS
                ):
                    yield Sentence(words, starts)
                    words, starts = [], []
            if words:
                yield Sentence(words, starts)

    def place(self, start: int, end: int) -> tuple[int, int, str]:
        """The line, the column and the source's text for a stretch of the prose."""
        first, last = self._origin(start), self._origin(end - 1)
        line = bisect_right(self._lines, first)
        return line, first - self._lines[line - 1] + 1, self._source[first : last + 1]

    def _origin(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._origins[piece] + offset - self._starts[piece]


def _pieces(source: str, markup: str) -> Iterator[tuple[int, str]]:
    """Plain text is read as Markdown too, since people type its marks. There, an indent is not code."""
    rules = _HTML if markup == "html" else _MARKDOWN + _HTML
    text = _without_indented_code(source) if markup == "markdown" else source
    ends = set() if markup == "html" else {found.start(1) for found in _HEADING.finditer(text)}
    pattern = "|".join(f"(?P<rule{number}>{rule})" for number, (rule, _) in enumerate(rules))
    done = 0
    stand_in: str | None
    for found in re.finditer(rf"{pattern}|(?P<line>\r(?!\n)|\n)", text, re.MULTILINE | re.IGNORECASE):
        if found.lastgroup == "line":
            stand_in = _BREAK if found.start() in ends else " " if markup == "html" else "\n"
        else:
            stand_in = rules[int(str(found.lastgroup).removeprefix("rule"))][1]
        yield done, text[done : found.start()]
        yield found.start(), html.unescape(found[0]).replace("\xad", "") if stand_in is None else stand_in
        done = found.end()
    yield done, text[done:]


def _without_indented_code(source: str) -> str:
    """Only a parser can tell it from the paragraphs of a list's item."""
    if not re.search(r"(?m)^(?: {4}|\t)", source):
        return source
    from markdown_it import MarkdownIt

    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", source)
    for token in MarkdownIt().disable("inline").parse(source):
        if token.type == "code_block" and token.map:
            for number in range(*token.map):
                lines[number] = re.sub(r"\S", " ", lines[number])
    return "".join(lines)


def _blanked(quotation: re.Match[str]) -> str:
    """An ellipsis of the same length, which ends a sentence if the quotation does."""
    ending = "." if quotation[0][-2:-1] in _SENTENCE_ENDS else " "
    return ("…".ljust(len(quotation[0]) - 1) + ending)[: len(quotation[0])]


def _is_abbreviated(words: list[str]) -> bool:
    before = words[-2] if words[-1] == "." and len(words) > 1 else ""
    return before.lower() in _ABBREVIATIONS or (len(before) == 1 and before.isupper())
