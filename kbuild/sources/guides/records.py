"""Records, each an entry or a note on one word, from tables, JSON, YAML and XML."""

import json
import re
from collections.abc import Container, Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from kbuild.errors import InputError
from kbuild.sources.entries import plain
from kbuild.sources.guides.documents import markdown_blocks
from kbuild.sources.guides.fields import NAMING_PARTS, Record, column_named, joined, part_named
from kbuild.sources.guides.outline import element_blocks, tag_of
from kbuild.sources.tables import MAX_TITLE_LINES, Row, column_name, parse_table

LINE = object()

_MAX_YAML_VALUES = 1_000_000
_JSON_LINES = re.compile(r"\s*\{.*\n\s*\{")
_TOO_MANY_CELLS = "it has more cells than the header; put quotes around any that holds the separator"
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
            yield from data_records(path, line, value)
        except RecursionError as error:
            raise InputError(
                path, "is nested too deeply", "Write one flat object a line", f"line {line}"
            ) from error
        except ValueError as error:
            problem = f"is not valid JSON ({getattr(error, 'msg', 'a number is too long')})"
            if not _JSON_LINES.match(text):
                place = f"line {getattr(error, 'lineno', line)}"
                raise InputError(path, problem, "Correct it there", place) from error
            yield Record.of(line, ())._replace(fault=f"it {problem}")
            end = text.find("\n", counted) + 1 or len(text)


def yaml_data(path: Path, text: str) -> Any:
    """Every scalar is text, so that "no" and "off" stay words. Each mapping has its line under ``LINE``."""
    import yaml

    budget = iter(range(_MAX_YAML_VALUES))

    def data(node: Any) -> Any:
        if next(budget, None) is None:
            raise InputError(
                path, f"holds more than {_MAX_YAML_VALUES:,} values", "Split it into smaller files"
            )
        if isinstance(node, yaml.MappingNode):
            return {str(data(key)): data(value) for key, value in node.value} | {
                LINE: node.start_mark.line + 1
            }
        return [*map(data, node.value)] if isinstance(node, yaml.SequenceNode) else node.value

    try:
        documents = [data(node) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except (yaml.YAMLError, RecursionError) as error:
        place = f"line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        problem = getattr(error, "problem", "it is nested too deeply, or holds a control character")
        raise InputError(path, f"is not valid YAML ({problem})", "Correct it there", place) from error
    return documents[0] if len(documents) == 1 else documents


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
        telling = [title for title in parts if parts[title] in ("text", "prefer", "avoid", "status")]
        pairs = (pair for pair in product(naming, telling) if pair[0] != pair[1])
        is_ban_list = len(titles) == 1 and parts[titles[0]] == "avoid" and "," in separator
        required = titles if is_ban_list else next(pairs, None)
        if required and (rows := parse_table(path, text, required, keeps_bad_rows=True)) is not None:
            return rows
    return None


def row_records(path: Path, rows: list[Row]) -> list[Record]:
    """Rows that each treat one word of the same group are one record."""
    groups: dict[tuple[str, ...], list[Record]] = {}
    name = ""
    for row in rows:
        record = _from_markdown(
            path, row.line, ((column_named(title), cell) for title, cell in row.cells.items())
        )._replace(fault="" if row.cells else _TOO_MANY_CELLS)
        # A spreadsheet often names a group only in its first row.
        name = plain(" ".join(record.parts["group"] or record.parts["heading"])).lower() or name
        if (
            name
            and len(record.listed("words").words) == 1
            and not (record.parts["avoid"] or record.parts["prefer"])
        ):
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


def data_records(path: Path, line: int, value: Any) -> list[Record]:
    """The records in a value of JSON or YAML."""
    if isinstance(value, list):
        return [record for each in value for record in data_records(path, line, each)]
    if not isinstance(value, dict):
        return [Record.of(line, ())._replace(fault="it holds something other than objects")]
    line = value.get(LINE, line)
    nested = [
        name for name, inner in value.items() if isinstance(inner, list) and any(map(_is_record, inner))
    ]
    own = {name: inner for name, inner in value.items() if name not in nested}
    record = _from_markdown(path, line, _data_fields(own))
    if nested:
        return joined(record, data_records(path, line, [value[name] for name in nested]))
    if not any(record.parts[part] for part in (*NAMING_PARTS, "text")):
        return [record._replace(fault="the record has no field that kbuild knows")]
    return [record]


def _is_record(value: Any) -> bool:
    parts = {part_named(str(name)) for name in value} - {None} if isinstance(value, dict) else set()
    return len(parts) > 1 and not parts.isdisjoint(NAMING_PARTS)


def _data_fields(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            # retext-equality gives each word to avoid a category: "fireman: male".
            is_word = part_named(name) == "avoid" and not part_named(str(key))
            if key is not LINE:
                yield from _data_fields(key, name) if is_word else _data_fields(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _data_fields(inner, name)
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
