"""The 1913 passages of GCIDE, as laid out for the DICT server (``gcide.dict.dz``).

Later additions are under the GPL. Each passage ends in a tag that names its source, and only
those tagged as Webster's alone are kept.
"""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from kbuild.sources.entries import MARK_END, MARK_START


class Kind(IntEnum):
    DEFINITION = auto()
    QUOTATION = auto()
    SYNONYMS = auto()
    USAGE = auto()


class Passage(NamedTuple):
    kind: Kind
    text: str


class Article(NamedTuple):
    headword: str
    pos_label: str
    place: str
    passages: list[Passage]


_ARTICLE_START = re.compile(r"\n(?=[^\s\\][^\n\\]*\\)(?:(?<=\n\n)|(?<=Webster\]\n))")
_SOURCE_TAG = re.compile(
    r"\[(?:1913 Webster|Webster 1913|WordNet \d|PJC|Century Dict)[^\]\n]*\]?|\[[A-Z]{2,3}\]$", re.MULTILINE
)
_WEBSTER_TAGS = ("[1913 Webster]", "[Webster 1913 Suppl.]")
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303", ",": "\u0327"}
_SPECIAL_LETTER = re.compile(r"""\[(?:([-'`"^~,=.])([a-zA-Z]{1,2})|([a-zA-Z]{1,2})\^|([aoAO][eE]))\]""")
_POS_LABEL = re.compile(r"(?<![\w.])(p\. [ap]|n|v|a|adj|adv|prep|conj|interj|pron)\.")
_BRACES = str.maketrans("{}", MARK_START + MARK_END)
_DERIVED_WORDS = re.compile(r"""\s*-- ?\{[^{}]*["*`].*""")
_QUOTATION_INDENT = 9


def read_articles(text: str, *, synonyms_only: bool = False) -> Iterator[Article]:
    line = 1
    for block, following in pairwise([*_ARTICLE_START.split(text), ""]):
        wanted = not synonyms_only or "Syn:" in block or "Usage:" in block
        if wanted and "1913" in block and (article := _article(_without_stray(block, following), line)):
            yield article
        line += block.count("\n") + 1


def last_before_quotations(passages: list[Passage]) -> int | None:
    return next(
        (at for at in reversed(range(len(passages))) if passages[at].kind is not Kind.QUOTATION), None
    )


def _without_stray(block: str, following: str) -> str:
    """Where the next article has two headwords, the first also ends the article before it."""
    headword = following.partition(" \\")[0]
    return block.rstrip().removesuffix(f" {headword}") if headword else block


def _article(block: str, line: int) -> Article | None:
    head, body = _head_and_body(_SPECIAL_LETTER.sub(_letter, block))
    passages: list[Passage] = []
    start = 0
    tag = ""
    for found in _SOURCE_TAG.finditer(body):
        tag = found.group().rstrip()
        if tag in _WEBSTER_TAGS:
            _add_passages(body[start : found.start()], passages)
        start = found.end()
    if tag in _WEBSTER_TAGS:
        _add_passages(body[start:], passages)
    label = _POS_LABEL.search(re.sub(r"\\[^\\]*\\|\([^()]*\)|\[.*", " ", head, flags=re.DOTALL))
    headword = head.partition("\\")[0].strip()
    return Article(headword, label[0] if label else "", f"line {line}", passages) if passages else None


def _head_and_body(block: str) -> tuple[str, str]:
    """The head gives spelling, sound and origin. It ends with the first line that leaves no bracket open."""
    end = 0
    while (end := block.find("\n", end + 1)) > 0:
        head = block[:end]
        if block.startswith(("\n\n", "\n   1. "), end):
            break
        is_closed = head.count("[") <= head.count("]") and head.count("(") <= head.count(")")
        goes_on = head.endswith((",", ";", "\\", "&")) or re.match(
            r"\n\S|\n +(?:[\[({]|[a-z]+\.)", block[end : end + 12]
        )
        if is_closed and not goes_on:
            break
    else:
        return block, ""
    return block[:end], block[end:]


def _add_passages(text: str, passages: list[Passage]) -> None:
    for paragraph in text.split("\n\n"):
        words = _DERIVED_WORDS.sub("", " ".join(paragraph.split())).translate(_BRACES)
        if not words:
            continue
        indent = len(paragraph.lstrip("\n")) - len(paragraph.lstrip())
        earlier = last_before_quotations(passages)
        if words.startswith("Syn:"):
            passages.append(Passage(Kind.SYNONYMS, words[4:].strip()))
        elif words.startswith("Usage:"):
            passages.append(Passage(Kind.USAGE, words[6:].strip()))
        elif indent >= _QUOTATION_INDENT:
            passages.append(Passage(Kind.QUOTATION, words))
        elif earlier is not None and _goes_on(passages[earlier], words, indent):
            kind, note = passages[earlier]
            passages[earlier] = Passage(kind, f"{note} {words.lstrip('0123456789. ')}")
        elif not words.startswith(("Note:", MARK_START, "--")):
            passages.append(Passage(Kind.DEFINITION, words))


def _goes_on(earlier: Passage, words: str, indent: int) -> bool:
    """A note goes on after a quotation, on the line of its tag, or in numbered parts."""
    is_next_part = words[0].isdigit() and earlier.text.endswith((":", ";"))
    return earlier.kind is not Kind.DEFINITION and (indent == 1 or is_next_part) and "\\" not in words


def _letter(code: re.Match[str]) -> str:
    accent, letters = code[1], code[2] or code[3] or code[4]
    return unicodedata.normalize("NFC", letters + _ACCENTS.get(accent, ""))
