"""Users' own dictionaries and style guides.

Documents become blocks (``markup``, ``paragraphs``) and then drafts of entries (``outline``). Tables, JSON
and XML become records (``records``) and then drafts (``fields``). ``drafts`` makes entries of both, with
what their "avoid X; prefer Y" implies (``advice``).
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from kbuild.errors import InputError
from kbuild.model import Entry, Problem, Source
from kbuild.sources import catalog
from kbuild.sources.defcluster import has_defclusters, read_defclusters
from kbuild.sources.entries import Dictionary, slug, with_unique_keys
from kbuild.sources.guides.drafts import Draft, entry_of
from kbuild.sources.guides.markup import element_blocks, html_blocks, markdown_blocks, parse_xml
from kbuild.sources.guides.outline import drafts_of_blocks
from kbuild.sources.guides.records import (
    json_records,
    row_records,
    tabbed_rows,
    table_rows,
    unread_columns,
    xml_records,
)
from kbuild.sources.tables import Row
from kbuild.support.files import format_suffix, read_text
from kbuild.support.outputs import is_output

MAX_FILE_BYTES = 32 * 2**20
MAX_LINE_CHARACTERS = 1_000_000

_FORMATS = {
    "text": ".md .markdown .txt .text .lisp .lsp .defcluster",
    "html": ".html .htm .xhtml",
    "xml": ".xml .tei",
    "table": ".csv .tsv .tab",
    "json": ".json .jsonl .ndjson",
}
_FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes.split()}
_OFFICE_SUFFIXES = (".doc", ".docx", ".odt", ".rtf", ".pdf", ".xls", ".xlsx", ".ods")
# Readers use control characters as marks, and XML allows none.
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\ufffe\uffff]")
_OTHER_LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")
_HOW_TO_WRITE = 'Start each entry with a line of its words, such as "cheap, frugal, stingy", above its text'


def read_guide_text(path: Path) -> str:
    if format_suffix(path) in _OFFICE_SUFFIXES:
        raise InputError(
            path, "is in a format that kbuild does not read", "Save it as HTML, plain text or CSV"
        )
    return read_text(path, limit=MAX_FILE_BYTES)


def read_guide(path: Path, text: str) -> Dictionary:
    """The entries in a file's text. The file's name gives the source's id."""
    source = _source(path)
    return _dictionary(path, source, list(_read(path, text, source)))


def read_guide_folder(folder: Path) -> Dictionary:
    """The files in and below a folder, as one dictionary."""
    source = _source(folder.resolve())
    found: list[Entry | Problem] = []
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden and not is_output(path):
            if format_suffix(path) in _FORMAT_OF_SUFFIX:
                read = list(_read(path, read_guide_text(path), source))
                found += [replace(each, place=f"{path.name}, {each.place}") for each in read]
                if not read:
                    found.append(Problem(source.id, path.name, "holds no entry"))
            elif format_suffix(path) in _OFFICE_SUFFIXES:
                found.append(
                    Problem(source.id, path.name, "was not read; save it as HTML, plain text or CSV")
                )
    return _dictionary(folder, source, found)


def _source(path: Path) -> Source:
    name = path.name.lower()
    suffix = format_suffix(path)
    identifier = slug(name[: name.rindex(suffix)] if suffix and not path.is_dir() else name) or "dictionary"
    # The ids of the known sources stand for their credits and licences.
    return Source(f"own-{identifier}" if identifier in catalog.RESERVED_IDS else identifier, path.name)


def _dictionary(path: Path, source: Source, found: list[Entry | Problem]) -> Dictionary:
    entries = with_unique_keys(each for each in found if isinstance(each, Entry))
    problems = tuple(each for each in found if isinstance(each, Problem))
    if not entries:
        why = f" ({problems[0].place}: {problems[0].message})" if problems else ""
        raise InputError(path, f"holds no entry{why}", _HOW_TO_WRITE)
    return Dictionary(source, entries, problems)


def _read(path: Path, text: str, source: Source) -> Iterator[Entry | Problem]:
    text = _CONTROLS.sub(" ", _OTHER_LINE_ENDS.sub("\n", text))
    if has_defclusters(text):
        return read_defclusters(path, text, source.id)
    kind = _FORMAT_OF_SUFFIX.get(format_suffix(path), "text")
    kind = _format_by_content(text) if kind == "text" else kind
    if kind in ("text", "table"):
        _check_line_lengths(path, text)
        rows = table_rows(path, text) if kind == "table" else tabbed_rows(path, text)
        if rows is not None:
            return _read_table(path, text, rows, source)
    return (entry_of(path, draft, source.id) for draft in _drafts(path, text, kind))


def _read_table(path: Path, text: str, rows: list[Row], source: Source) -> Iterator[Entry | Problem]:
    title_and_header = "\n".join(text.split("\n")[: rows[0].line - 1]) if rows else ""
    for record in row_records(path, rows):
        yield entry_of(path, replace(record.draft(), topic=title_and_header), source.id)
    if unread := unread_columns(rows):
        yield Problem(source.id, "header", f"these columns were not read: {', '.join(unread)}")


def _drafts(path: Path, text: str, kind: str) -> Iterable[Draft]:
    if kind == "xml":
        root = parse_xml(path, text)
        return [record.draft() for record in xml_records(root)] or drafts_of_blocks(element_blocks(root))
    if kind == "json":
        return (record.draft() for record in json_records(path, text))
    return drafts_of_blocks(html_blocks(path, text) if kind == "html" else markdown_blocks(path, text))


def _check_line_lengths(path: Path, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            problem = f"is longer than {MAX_LINE_CHARACTERS:,} characters"
            raise InputError(path, problem, "Break it into paragraphs", f"line {number}")


def _format_by_content(text: str) -> str:
    signs = {"html": r"<!doctype html|<html\b", "xml": r"<\?xml\b", "json": r'(?:\[\s*)?\{\s*"'}
    start = text[:1000].lstrip()
    return next((name for name, sign in signs.items() if re.match(sign, start, re.IGNORECASE)), "text")
