"""The outline that every document is brought to: a flat run of headings, paragraphs and table rows."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from kbuild.sources.entries import MARK_START, mark, plain

LINE_ATTRIBUTE = "data-line"
"""Carries the line of the user's file through a conversion."""
TERM_LEVEL = 7
"""The level of a term in a definition list, below every heading."""

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"dt": TERM_LEVEL, "summary": TERM_LEVEL}
_MAX_MARKED = 400
_TITLES = ("title", "head", "heading")
_TAGS = {
    "mark": "b strong i em u dfn code mark q emphasis hi mentioned term word w ns syn bold italic",
    "inline": "a span font abbr cite small big sub ins tt var ref xref link phrase quote ex wbr img br",
    "unread": "script style nav footer template noscript svg sup del s strike button teiheader",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_MARKING_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)|font-style: ?italic")
_UNREAD_STYLE = re.compile(r"line-through|display: ?none|\bpage-?num|headerlink|material-icons")


class Block(NamedTuple):
    line: int
    text: str = ""
    """With the readers' marks, and with the line breaks that the author typed."""
    level: int = 0
    """A heading's, from 1; 0 for anything else."""
    cells: tuple[tuple[str, str], ...] = ()
    """A table row's texts, each after the name of its column."""
    is_item: bool = False
    """Whether it is in a bulleted or numbered list."""


def tag_of(element: Any) -> str:
    """In lower case, without its namespace."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def element_blocks(root: Any) -> list[Block]:
    return [block for block in _blocks(root, 1) if block.cells or plain(block.text)]


def _blocks(element: Any, depth: int, is_item: bool = False) -> Iterator[Block]:
    tag = tag_of(element)
    is_item = is_item or tag in ("li", "listitem")
    if tag == "table":
        yield from _rows(element)
        return
    level = _HEADING_LEVELS.get(tag) or (min(depth, TERM_LEVEL - 1) if tag in _TITLES else 0)
    line, pieces = _line(element), [_spaced(element.text, tag)]
    for child in element:
        role = _role(child)
        if role and not _holds_blocks(child):
            pieces.append(_inline(child))
        elif role != "unread":
            yield Block(line, "".join(pieces), level, is_item=is_item)
            yield from _blocks(child, depth + 1, is_item)
            line, pieces = _line(child), []
        pieces.append(_spaced(child.tail, tag))
    yield Block(line, "".join(pieces), level, is_item=is_item)


def _role(element: Any) -> str | None:
    is_unread = _UNREAD_STYLE.search(f"{element.get('style')} {element.get('class')}")
    return "unread" if is_unread else _ROLES.get(tag_of(element))


def _holds_blocks(element: Any) -> bool:
    """Some editors wrap a whole page in one inline element."""
    return any(tag_of(child) not in _ROLES for child in element if tag_of(child))


def _inline(element: Any) -> str:
    tag = tag_of(element)
    role = _role(element)
    if tag == "br" or role == "unread":
        return "\n" if tag == "br" else ""
    text = _spaced(element.text, tag) + "".join(
        _inline(child) + _spaced(child.tail, tag) for child in element
    )
    is_marked = role == "mark" or _MARKING_STYLE.search(element.get("style", ""))
    # Of a sentence in bold with a word in italics, the word is what is marked.
    if is_marked and (core := text.strip()) and MARK_START not in core and (tag != "b" or "\n" not in core):
        return text.replace(core, mark(core.replace("\n", " "))) if len(core) < _MAX_MARKED else text
    return text if role else f"\n{text}\n"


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
    stated = element.get(LINE_ATTRIBUTE, "")
    return int(stated) if re.fullmatch("[0-9]{1,9}", stated) else element.sourceline or 1
