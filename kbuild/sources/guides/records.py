"""Records, each an entry or a note on one word, from tables, JSON and XML."""

import json
import re
from collections.abc import Container, Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from kbuild.errors import InputError
from kbuild.sources.entries import plain
from kbuild.sources.guides.fields import NAMING_PARTS, Record, column_named, joined, part_named
from kbuild.sources.guides.markup import element_blocks, markdown_blocks, tag_of
from kbuild.sources.tables import MAX_TITLE_LINES, Row, column_name, parse_table

_REMEDY = 'Give it "words", the near-synonyms, and "text", what tells them apart; or "avoid" and "prefer"'
_UNSAFE_CHARACTERS = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff]")
_NOT_BLANK = re.compile(r"\S")


def table_rows(path: Path, text: str) -> list[Row]:
    rows = _rows(path, text, r"[\t,;|]")
    if rows is None:
        raise InputError(path, "has no header row that names the words and their text", _REMEDY)
    return rows


def tabbed_rows(path: Path, text: str) -> list[Row] | None:
    """A spreadsheet saves its tab-separated "Unicode text" as .txt. None if the text is no such table."""
    return _rows(path, text, "\t")


def unread_columns(rows: list[Row]) -> list[str]:
    filled = dict.fromkeys(title for row in rows for title, cell in row.cells.items() if cell)
    return [title.replace("_", " ") or "one without a title" for title in filled if not column_named(title)]


def json_records(path: Path, text: str) -> Iterator[Record]:
    """Values one after another, as in JSON Lines, or just one."""
    decoder = json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while opening := _NOT_BLANK.search(text, end):
        line += text.count("\n", counted, opening.start())
        counted = opening.start()
        try:
            value, end = decoder.raw_decode(text, counted)
            yield from _json_records(path, line, value)
        except RecursionError as error:
            raise InputError(
                path, "is nested too deeply", "Write one flat object a line", f"line {line}"
            ) from error
        except ValueError as error:
            problem = f"is not valid JSON ({getattr(error, 'msg', 'a number is too long')})"
            raise InputError(
                path, problem, "Correct it there", f"line {getattr(error, 'lineno', line)}"
            ) from error


def xml_records(element: Any) -> list[Record]:
    """The elements that name some words and say something of them. A document of sections has none."""
    if part_named(tag_of(element)) == "text" and tag_of(element) not in ("body", "text", "content"):
        return []
    inner = {
        child: found for child in element if (len(child) or child.attrib) and (found := xml_records(child))
    }
    if inner:
        members = [record for found in inner.values() for record in found]
        is_whole_file = element.getparent() is None and tag_of(element) != "entry"
        if is_whole_file or len(members) == 1 or len(members) > len(inner):
            return members
        return joined(Record.of(element.sourceline, _xml_fields(element, skipped=inner)), members)
    fields = list(_xml_fields(element))
    record = Record.of(element.sourceline, fields)
    has_words = any(part_named(name) in NAMING_PARTS and name not in ("title", "head") for name, _ in fields)
    return [record] if record.parts["text"] and (has_words or tag_of(element) == "entry") else []


def _rows(path: Path, text: str, separator: str) -> list[Row] | None:
    """The rows under the first line that has a column of words, and one that says something of them."""
    for line in text.split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES]:
        titles = [column_name(cell.strip(' "')) for cell in re.split(separator, line[:1000])]
        parts = {title: part_named(column_named(title)) for title in titles}
        naming = [title for title in parts if parts[title] in NAMING_PARTS]
        telling = [title for title in parts if parts[title] in ("text", "prefer", "avoid")]
        required = next((pair for pair in product(naming, telling) if pair[0] != pair[1]), None)
        if required and (rows := parse_table(path, text, required)) is not None:
            return rows
    return None


def row_records(path: Path, rows: list[Row]) -> list[Record]:
    """Rows that each treat one word of the same group are one record."""
    groups: dict[tuple[str, ...], list[Record]] = {}
    name = ""
    for row in rows:
        record = _from_markdown(
            path, row.line, ((column_named(title), cell) for title, cell in row.cells.items())
        )
        # A spreadsheet often names a group only in its first row.
        name = plain(" ".join(record.parts["group"] or record.parts["heading"])).lower() or name
        if name and len(record.listed("words").words) == 1 and not record.advice.words:
            groups.setdefault((name, *record.parts["pos"]), []).append(record)
        else:
            name = ""
            groups["", str(row.line)] = [record]
    return [record for members in groups.values() for record in _group(members)]


def _group(members: list[Record]) -> list[Record]:
    if len(members) == 1:
        return members
    for member in members:
        member.parts["heading"] = []
    return joined(Record.of(members[0].line, ()), members, is_certain=True)


def _json_records(path: Path, line: int, value: Any) -> list[Record]:
    if isinstance(value, list):
        return [record for each in value for record in _json_records(path, line, each)]
    if not isinstance(value, dict):
        raise InputError(path, "holds something other than objects", _REMEDY, f"line {line}")
    nested = [
        name
        for name, inner in value.items()
        if isinstance(inner, list) and inner and all(map(_has_text, inner))
    ]
    own = {name: inner for name, inner in value.items() if name not in nested}
    record = _from_markdown(path, line, _json_fields(own))
    if nested:
        return joined(record, _json_records(path, line, [value[name] for name in nested]))
    if not any(record.parts[part] for part in (*NAMING_PARTS, "text")):
        raise InputError(path, "the record has no field that kbuild knows", _REMEDY, f"line {line}")
    return [record]


def _has_text(value: Any) -> bool:
    parts = set(map(part_named, value)) if isinstance(value, dict) else set()
    return "text" in parts and not parts.isdisjoint(NAMING_PARTS)


def _json_fields(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _json_fields(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _json_fields(inner, name)
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield name, _UNSAFE_CHARACTERS.sub(" ", str(value))


def _from_markdown(path: Path, line: int, fields: Iterable[tuple[str, str]]) -> Record:
    record = Record.of(line, fields)
    record.parts["text"] = [
        block.text for text in record.parts["text"] for block in markdown_blocks(path, text)
    ]
    return record


def _xml_fields(element: Any, skipped: Container[Any] = (), wrappers: int = 2) -> Iterator[tuple[str, str]]:
    yield from ((name.rpartition("}")[2], value) for name, value in element.attrib.items())
    if not skipped and any(
        (text or "").strip() for text in (element.text, *(child.tail for child in element))
    ):
        # The prose lies directly in the element, and its children are words that it marks.
        yield from (("text", block.text) for block in element_blocks(element))
        return
    for child in element:
        name = tag_of(child)
        if child in skipped:
            continue
        if part_named(name) == "text":
            yield from ((name, block.text) for block in element_blocks(child))
        elif not part_named(name):
            # An unknown element may just wrap the fields.
            yield from _xml_fields(child, wrappers=wrappers - 1) if wrappers and len(child) else ()
        else:
            yield name, ", ".join(" ".join(text.split()) for text in child.itertext() if text.strip())
