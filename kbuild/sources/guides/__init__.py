"""Users' own dictionaries, style guides and term lists.

A document (``documents``, ``office``) becomes an ``outline``, which ``paragraphs`` and ``layouts`` cut into
drafts, with their ``bullets`` completed. Tables and data become ``records``, whose ``fields`` make drafts,
as do ``rule_files``. A draft's sentences are read for ``advice`` and sorted into ``topics``. ``settling``
decides what is sure enough to state, and ``drafts`` makes the entries.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from kbuild.errors import InputError
from kbuild.model import Entry, Problem, Source
from kbuild.sources import catalog
from kbuild.sources.defcluster import has_defclusters, read_defclusters
from kbuild.sources.entries import Dictionary, slug
from kbuild.sources.guides import documents, office, records, rule_files
from kbuild.sources.guides.drafts import Draft, entries_of
from kbuild.sources.guides.layouts import drafts_of_blocks
from kbuild.sources.guides.outline import Block, element_blocks
from kbuild.sources.tables import Row
from kbuild.support.files import format_suffix, read_text
from kbuild.support.outputs import is_output

MAX_FILE_BYTES = 32 * 2**20
MAX_LINE_CHARACTERS = 1_000_000

_FORMATS = {
    "text": ".md .markdown .mdx .txt .text .lisp .lsp .defcluster",
    "html": ".html .htm .xhtml .docx",
    "rst": ".rst",
    "asciidoc": ".adoc .asciidoc",
    "xml": ".xml .tei .tbx",
    "table": ".csv .tsv .tab",
    "workbook": ".xlsx .xlsm",
    "json": ".json .jsonl .ndjson",
    "yaml": ".yaml .yml",
}
_FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes.split()}
_UNREAD_SUFFIXES = (".doc", ".odt", ".rtf", ".pdf", ".xls", ".ods")
_BLOCKS = {"html": documents.html_blocks, "rst": documents.rst_blocks, "asciidoc": documents.asciidoc_blocks}
# Readers use control characters as marks, and XML allows none.
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\ufffe\uffff]")
_OTHER_LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")
_FRONT_MATTER = re.compile(r"\A(--- *\n(?:\s*#.*\n)*\s*[\w.-]+:(?s:.*?)\n)--- *$", re.MULTILINE)
_SAVE_AS = "Save it as .docx, .xlsx, HTML, plain text or CSV"
_HOW_TO_WRITE = (
    'Start each entry with a line of its words, such as "cheap, frugal, stingy", above its text; '
    'or write advice such as "Avoid mob; prefer crowd", or a table with the columns "avoid" and "prefer"'
)


def read_guide_text(path: Path) -> str:
    """Empty for a workbook, whose sheets are read one by one."""
    suffix = format_suffix(path)
    if suffix in _UNREAD_SUFFIXES:
        raise InputError(path, "is in a format that kbuild does not read", _SAVE_AS)
    if _FORMAT_OF_SUFFIX.get(suffix) == "workbook":
        return ""
    return office.word_html(path) if suffix == ".docx" else read_text(path, limit=MAX_FILE_BYTES)


def read_guide(path: Path, text: str) -> Dictionary:
    """The entries in a file's text. The file's name gives the source's id."""
    source = _source(path)
    return _dictionary(path, source, list(_read(path, text, source)))


def read_guide_folder(folder: Path) -> Dictionary:
    """The files in and below a folder, as one dictionary. One that cannot be read is reported."""
    source = _source(folder.resolve())
    found: list[Entry | Problem] = []
    for path in _own_files(folder):
        name = path.relative_to(folder).as_posix()
        if format_suffix(path) not in _FORMAT_OF_SUFFIX:
            found.append(Problem(source.id, name, f"is in a format that kbuild does not read. {_SAVE_AS}"))
            continue
        try:
            read = list(_read(path, read_guide_text(path), source))
        except InputError as error:
            found.append(_problem(source, name, error))
        else:
            found += _within(path.name, read) or [Problem(source.id, name, "holds no entry")]
    return _dictionary(folder, source, found)


def _own_files(folder: Path) -> list[Path]:
    """All but hidden files, and those that kbuild wrote."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and not is_output(path))
    return [
        path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _problem(source: Source, name: str, error: InputError) -> Problem:
    _, problem, remedy, place = error.args
    return Problem(source.id, ", ".join(filter(None, (name, place))), f"{problem}. {remedy}")


def _within(name: str, found: Iterable[Entry | Problem]) -> list[Entry | Problem]:
    return [replace(each, place=f"{name}, {each.place}") for each in found]


def _source(path: Path) -> Source:
    name = path.name.lower()
    suffix = format_suffix(path)
    identifier = slug(name[: name.rindex(suffix)] if suffix and not path.is_dir() else name) or "dictionary"
    # The ids of the known sources stand for their credits and licences.
    return Source(f"own-{identifier}" if identifier in catalog.RESERVED_IDS else identifier, path.name)


def _dictionary(path: Path, source: Source, found: list[Entry | Problem]) -> Dictionary:
    entries = _with_own_keys([each for each in found if isinstance(each, Entry)])
    problems = tuple(each for each in found if isinstance(each, Problem))
    if not entries:
        why = f" ({problems[0].place}: {problems[0].message})" if problems else ""
        raise InputError(path, f"holds no entry{why}", _HOW_TO_WRITE)
    return Dictionary(source, entries, problems)


def _with_own_keys(entries: list[Entry]) -> tuple[Entry, ...]:
    """Of entries that would share a key, none gets it: their order must not decide who has which IRI."""
    for fields in (("words", "pos"), ("text", "given")):
        times = Counter(entry.key for entry in entries)
        for at, entry in enumerate(entries):
            if times[entry.key] > 1:
                content = repr([getattr(entry, name) for name in fields]).encode()
                entries[at] = replace(entry, key=f"{entry.key}-{blake2b(content, digest_size=4).hexdigest()}")
    return tuple({entry.key: entry for entry in entries}.values())


def _read(path: Path, text: str, source: Source) -> Iterator[Entry | Problem]:
    kind = _FORMAT_OF_SUFFIX.get(format_suffix(path), "text")
    if kind != "workbook":
        yield from _read_text(path, text, kind, source)
        return
    for title, sheet in office.sheet_texts(path).items():
        try:
            yield from _within(f"sheet {title}", _read_text(path, sheet, "table", source))
        except InputError as error:
            yield _problem(source, f"sheet {title}", error)


def _read_text(path: Path, text: str, kind: str, source: Source) -> Iterator[Entry | Problem]:
    text = _CONTROLS.sub(" ", _OTHER_LINE_ENDS.sub("\n", text))
    if has_defclusters(text):
        return read_defclusters(path, text, source.id)
    kind = _format_by_content(text) if kind == "text" else kind
    if kind in ("text", "table", "asciidoc"):
        _check_line_lengths(path, text)
        rows = records.table_rows(path, text) if kind == "table" else records.tabbed_rows(path, text)
        if rows is not None:
            return _read_table(path, text, rows, source)
    return (each for draft in _drafts(path, text, kind) for each in entries_of(draft, source.id))


def _read_table(path: Path, text: str, rows: list[Row], source: Source) -> Iterator[Entry | Problem]:
    title_and_header = "\n".join(text.split("\n")[: rows[0].line - 1]) if rows else ""
    for record in records.row_records(path, rows):
        yield from entries_of(replace(record.draft(), titles=title_and_header), source.id)
    if unread := records.unread_columns(rows):
        yield Problem(source.id, "header", f"these columns were not read: {', '.join(unread)}")


def _drafts(path: Path, text: str, kind: str) -> Iterable[Draft]:
    if kind == "xml":
        root = documents.parse_xml(path, text)
        if rule_files.is_termbase(root):
            return rule_files.termbase_drafts(root)
        return [each.draft() for each in records.xml_records(root)] or drafts_of_blocks(element_blocks(root))
    if kind == "json":
        return (record.draft() for record in records.json_records(path, text))
    if kind == "yaml":
        data = records.yaml_data(path, text)
        if isinstance(data, dict) and "extends" in data:
            return rule_files.vale_drafts(data, text)
        return (record.draft() for record in records.data_records(path, 1, rule_files.with_woke_terms(data)))
    return drafts_of_blocks(_BLOCKS[kind](path, text)) if kind in _BLOCKS else _markdown_drafts(path, text)


def _markdown_drafts(path: Path, text: str) -> Iterator[Draft]:
    """Front matter is an entry if it names a term. Its title stands above the text."""
    fields = {}
    if matter := _FRONT_MATTER.match(text):
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
        try:
            fields = records.yaml_data(path, matter[1])
        except InputError as error:
            yield Draft(1, fault=f"the front matter {error.args[1]}")
    fields = fields if isinstance(fields, dict) else {}
    title = str(fields.pop("title", ""))
    for record in records.data_records(path, 1, fields):
        if record.parts["prefer"] and not record.parts["heading"]:
            record.parts["heading"].append(title)
        if record.parts["words"] or record.parts["avoid"] or record.parts["prefer"]:
            yield record.draft()
    blocks = documents.markdown_blocks(path, text)
    is_titled = blocks and blocks[0].level
    yield from drafts_of_blocks(blocks if is_titled or not title else [Block(1, title, 1), *blocks], title)


def _check_line_lengths(path: Path, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            problem = f"is longer than {MAX_LINE_CHARACTERS:,} characters"
            raise InputError(path, problem, "Break it into paragraphs", f"line {number}")


def _format_by_content(text: str) -> str:
    signs = {"html": r"<!doctype html|<html\b", "xml": r"<\?xml\b", "json": r'(?:\[\s*)?\{\s*"'}
    start = text[:1000].lstrip()
    return next((name for name, sign in signs.items() if re.match(sign, start, re.IGNORECASE)), "text")
