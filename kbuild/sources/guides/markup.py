"""Markdown, plain text, HTML and XML as a flat run of headings, paragraphs and table rows."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from kbuild.errors import InputError
from kbuild.sources.entries import MARK_END, MARK_START, plain

TERM_LEVEL = 7
"""The level of a term in a definition list, below every heading."""

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"dt": TERM_LEVEL, "summary": TERM_LEVEL}
_TITLES = ("title", "head", "heading")
_TAGS = {
    "mark": "b strong i em u dfn code mark q emphasis hi mentioned term word w ns syn bold italic",
    "inline": "a span font abbr cite small big sub ins tt var ref xref link phrase quote ex wbr img br",
    "unread": "script style nav footer template noscript svg sup del s button teiheader",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_MARKING_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)|font-style: ?italic")
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_FRONT_MATTER = re.compile(r"\A--- *\n\w+:.*?\n--- *\n", re.DOTALL)
_TYPED_BULLET = re.compile(r"^([ \t]*)[•·▪◦‣–—][ \t]+", re.MULTILINE)
_ROW_LINE = "data-line"


class Block(NamedTuple):
    line: int
    text: str = ""
    """With the readers' marks, and with the line breaks that the author typed."""
    level: int = 0
    """A heading's, from 1; 0 for anything else."""
    cells: tuple[tuple[str, str], ...] = ()
    """A table row's texts, each after the name of its column."""


def markdown_blocks(path: Path, text: str) -> list[Block]:
    """Plain text is read as Markdown too: it is Markdown without the marks."""
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    tokens = _markdown().parse(_TYPED_BULLET.sub(r"\1- ", text))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet(_ROW_LINE, str(token.map[0] + 1))
    return html_blocks(path, _markdown().renderer.render(tokens, _markdown().options, {}))


def html_blocks(path: Path, text: str) -> list[Block]:
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True, encoding="utf-8")
    root = etree.fromstring(_XML_DECLARATION.sub("", text).encode(errors="replace") or b" ", parser)
    # The parser mends most faults, but drops the rest of the page at these.
    for error in parser.error_log.filter_from_fatals():
        if error.type_name != "ERR_DOCUMENT_EMPTY":
            raise InputError(path, "is nested too deeply or too large", "Close the tags that are left open")
    body = None if root is None else root.find("body")
    return [] if body is None else element_blocks(body)


def parse_xml(path: Path, text: str) -> Any:
    """Entities that the file itself defines are expanded; none reaches another file or a host."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    unmarked = _XML_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    try:
        return etree.fromstring(unmarked.encode(), parser)
    except etree.XMLSyntaxError as error:
        problem = f"is not well-formed XML ({error.msg.partition(', line')[0].partition(', use XML')[0]})"
        raise InputError(path, problem, "Correct it there", f"line {error.lineno}") from error


def tag_of(element: Any) -> str:
    """In lower case, without its namespace."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def element_blocks(root: Any) -> list[Block]:
    return [block for block in _blocks(root, 1) if block.cells or plain(block.text)]


def _blocks(element: Any, depth: int) -> Iterator[Block]:
    tag = tag_of(element)
    if tag == "table":
        yield from _rows(element)
        return
    level = _HEADING_LEVELS.get(tag) or (min(depth, TERM_LEVEL - 1) if tag in _TITLES else 0)
    line, pieces = _line(element), [_spaced(element.text, tag)]
    for child in element:
        role = _ROLES.get(tag_of(child))
        if role and not _holds_blocks(child):
            pieces.append(_inline(child))
        elif role != "unread":
            yield Block(line, "".join(pieces), level)
            yield from _blocks(child, depth + 1)
            line, pieces = _line(child), []
        pieces.append(_spaced(child.tail, tag))
    yield Block(line, "".join(pieces), level)


def _holds_blocks(element: Any) -> bool:
    """Some editors wrap a whole page in one inline element."""
    return any(tag_of(child) not in _ROLES for child in element if tag_of(child))


def _inline(element: Any) -> str:
    tag = tag_of(element)
    role = _ROLES.get(tag)
    if tag == "br" or role == "unread":
        return "\n" if tag == "br" else ""
    text = _spaced(element.text, tag) + "".join(
        _inline(child) + _spaced(child.tail, tag) for child in element
    )
    is_marked = role == "mark" or _MARKING_STYLE.search(element.get("style", ""))
    if is_marked and (core := text.strip()) and "\n" not in core:
        core_without_marks = core.replace(MARK_START, "").replace(MARK_END, "")
        return text.replace(core, MARK_START + core_without_marks + MARK_END)
    return text if role else f" {text} "


def _rows(table: Any) -> Iterator[Block]:
    names: list[str] = []
    for row in table.iter("{*}tr", "{*}row"):
        if next(row.iterancestors("{*}table")) is table:
            texts = [_inline(cell).strip() for cell in row]
            if names:
                yield Block(_line(row), cells=tuple(zip(names + [""] * len(texts), texts, strict=False)))
            elif len(texts) > 1:
                names = [plain(text) for text in texts]
                # The first row may be data: whoever reads the rows can tell.
                if not all(tag_of(cell) == "th" for cell in row):
                    yield Block(_line(row), cells=tuple(zip(names, texts, strict=True)))
            else:
                yield from (block for cell in row for block in _blocks(cell, 1))


def _spaced(text: str | None, tag: str) -> str:
    return (text or "") if tag == "pre" else (text or "").replace("\n", " ")


def _line(element: Any) -> int:
    """The line of the user's file; Markdown's lines are carried through its HTML."""
    stated = element.get(_ROW_LINE, "")
    return int(stated) if re.fullmatch("[0-9]{1,9}", stated) else element.sourceline or 1


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    # In a text file an indent starts a paragraph, not code, and "[1]: ..." defines no link.
    return (
        MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
        .enable("table")
        .disable(["code", "reference"])
    )
