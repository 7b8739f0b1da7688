"""The 1913 passages of GCIDE in GNU's own markup: the files CIDE.A to CIDE.Z.

It resembles SGML, but no parser takes it: a special character is an unclosed tag, such as ``<eacute/``.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import pairwise

from kbuild.sources.entries import mark
from kbuild.sources.gcide import Article, Kind, Passage, last_before_quotations

_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_COMMENT = re.compile(r"<!?--.*?--!?>", re.DOTALL)
_SOURCES = re.compile(r"<source>([^<]*)</source>")
_WEBSTER_SOURCES = (["1913 Webster"], ["Webster 1913 Suppl."])
_HEADWORD = re.compile(r"<hw>(.*?)</hw>", re.DOTALL)
_POS_LABEL = re.compile(r"<pos>([^<]*)</pos>")
_PASSAGE = re.compile(
    r"(?:<fld>(?P<field>[^<]*)</fld>\s*)?<def>(?P<definition>.*?)</def>(?P<labels>(?:\s*<mark>.*?</mark>)*)"
    r"|<(?P<tag>q|syn|usage)>(?P<text>.*?)(?:</(?P=tag)>|(?=<usage>)|\[<source>|\Z)",
    re.DOTALL,
)
_KINDS = {"q": Kind.QUOTATION, "syn": Kind.SYNONYMS, "usage": Kind.USAGE}
_LIST_LABEL = re.compile(r"Syn\.? ?-*")
_LINK = re.compile(r"<er>(.*?)</er>", re.DOTALL)
_AUTHOR = re.compile(r"<q?au>(.*?)</q?au>", re.DOTALL)
_CHARACTER = re.compile(r"<([\w?]+)/")
_TAG = re.compile(r"</?\w[^<>]*>")
_OWN_CHARACTERS = {"br": " ", "ldquo": '"', "rdquo": '"', "ae": "ae", "oe": "oe", "AE": "Ae", "OE": "Oe"}
_MARKED_VOWEL = re.compile(r"([aeiouy]{1,2})(um|cir|mac|cr|dot|sl|til|it|dd)", re.IGNORECASE)
_ACCENTS = {"um": "\u0308", "cir": "\u0302"}


def read_articles(text: str, file_name: str, *, synonyms_only: bool = False) -> Iterator[Article]:
    for article in _articles(text, file_name):
        if any(not synonyms_only or kind in (Kind.SYNONYMS, Kind.USAGE) for kind, _ in article.passages):
            yield article


def _articles(text: str, file_name: str) -> Iterator[Article]:
    paragraphs = [(each.start(), _COMMENT.sub("", each[1])) for each in _PARAGRAPH.finditer(text)]
    heads = {at: head for at, (_, markup) in enumerate(paragraphs) if (head := _HEADWORD.search(markup))}
    line, counted = 1, 0
    for first, end in pairwise([*heads, len(paragraphs)]):
        start, markup = paragraphs[first]
        line, counted = line + text.count("\n", counted, start), start
        label = _POS_LABEL.search(markup)
        word = re.sub('["*`]', "", _text(heads[first][1]))
        passages = _passages_of_1913(markup for _, markup in paragraphs[first:end])
        yield Article(word, label[1] if label else "", f"{file_name} line {line}", passages)


def _passages_of_1913(paragraphs: Iterable[str]) -> list[Passage]:
    """A source tag also covers the untagged paragraphs before it, and the last tag those after it."""
    passages: list[Passage] = []
    untagged: list[Passage] = []
    in_note = is_webster = False
    for markup in paragraphs:
        # A note can run through several paragraphs, with quotations between them.
        if in_note and not _PASSAGE.search(markup):
            markup = f"<usage>{markup}"
        if "usage>" in markup:
            in_note = markup.rfind("<usage>") > markup.rfind("</usage>")
        untagged += map(_passage, _PASSAGE.finditer(markup))
        if sources := _SOURCES.findall(markup):
            is_webster = sources in _WEBSTER_SOURCES
            _add_passages(untagged if is_webster else [], passages)
            untagged = []
    _add_passages(untagged if is_webster else [], passages)
    return passages


def _add_passages(new: list[Passage], passages: list[Passage]) -> None:
    for passage in new:
        at = last_before_quotations(passages)
        # A note that quotations interrupt goes on after them.
        if passage.kind is Kind.USAGE and at is not None and passages[at].kind is Kind.USAGE:
            passages[at] = Passage(Kind.USAGE, f"{passages[at].text} {passage.text}".strip())
        else:
            passages.append(passage)


def _passage(found: re.Match[str]) -> Passage:
    if found["tag"]:
        text = _text(found["text"])
        return Passage(_KINDS[found["tag"]], _LIST_LABEL.sub("", text, 1) if text.startswith("Syn") else text)
    return Passage(Kind.DEFINITION, _text(f"{found['field'] or ''} {found['definition']} {found['labels']}"))


def _text(markup: str) -> str:
    markup = _AUTHOR.sub(r"--\1", _LINK.sub(lambda link: mark(link[1]), markup))
    return " ".join(_TAG.sub("", _CHARACTER.sub(_character, markup)).split())


def _character(code: re.Match[str]) -> str:
    name = code[1]
    if known := _OWN_CHARACTERS.get(name) or html5.get(f"{name};"):
        return known
    vowel = _MARKED_VOWEL.fullmatch(name)
    return unicodedata.normalize("NFC", vowel[1] + _ACCENTS.get(vowel[2], "")) if vowel else ""
