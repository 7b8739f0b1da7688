"""Which files a user means, and what format each is in."""

import glob
import logging
import os
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import InputError
from kbuild.support.files import decode, format_suffix, open_bytes
from kbuild.support.manifest import MANIFEST
from kbuild.support.outputs import is_output

log = logging.getLogger(__name__)

TEXT_FIELDS = ("text", "content", "raw_content", "body", "contents", "article", "document", "sentence")
"""Where JSON Lines and Parquet hold a document, in order of preference."""


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "Markdown"
    HTML = "HTML"
    JSON_LINES = "JSON Lines"
    PARQUET = "Parquet"
    WET = "WET"


class CorpusPath(NamedTuple):
    path: Path
    format: Format


_SUFFIXES = {
    Format.TEXT: ".txt .text .rst",
    Format.MARKDOWN: ".md .markdown .mdx",
    Format.HTML: ".html .htm .xhtml",
    Format.JSON_LINES: ".jsonl .ndjson .jsonlines",
    Format.PARQUET: ".parquet .pq",
    Format.WET: ".wet",
}
_FORMAT_OF_SUFFIX = {suffix: format for format, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_OPENINGS = {
    Format.PARQUET: re.compile("PAR1"),
    Format.WET: re.compile(r"\s*WARC/\d"),
    Format.HTML: re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE),
    Format.JSON_LINES: re.compile(rf'\s*\{{(?=[^\n]*"({"|".join(TEXT_FIELDS)})"\s*:)', re.IGNORECASE),
}
_NOT_TEXT = re.compile(r"%PDF|\{\\rtf|PK\x03\x04|[^\0]*\0")
_FORMATS = "text, Markdown, HTML, JSON Lines, Parquet or WET"


def find_files(corpora: Sequence[str | Path]) -> list[CorpusPath]:
    """The files that paths, folders and globs name, each once."""
    found: dict[Path, CorpusPath] = {}
    for corpus in corpora:
        path = Path(corpus).expanduser()
        if path.is_file():
            files = {path: _format_of_named(path)}
        elif path.exists() and not path.is_dir():
            raise InputError(path, "is a pipe or a device", "Save the text to a file, and name that")
        else:
            files = _readable_files(path)
        for file, format in files.items():
            found.setdefault(file.resolve(), CorpusPath(file.absolute(), format))
    return list(found.values())


def _format_of_named(path: Path) -> Format:
    if format := _FORMAT_OF_SUFFIX.get(format_suffix(path)) or _sniff(path):
        return format
    raise InputError(path, "is in no format that can be mined", f"Save it as {_FORMATS}")


def _readable_files(path: Path) -> dict[Path, Format]:
    matches = [path] if path.is_dir() else list(map(Path, sorted(glob.glob(str(path), recursive=True))))  # noqa: PTH207
    if not matches:
        raise InputError(path, "no such file or folder", "Check the path")
    formats: dict[Path, Format | None] = {}
    for match in matches:
        if match != path and (_is_export(match) or _is_export(match.parent)):
            continue
        for file in _walk(match) if match.is_dir() else [match]:
            suffix = format_suffix(file)
            # A folder holds much besides its documents; a glob that spells out a suffix means those files.
            meant = suffix in ("", ".json") or (file == match and suffix == format_suffix(path))
            formats[file] = _FORMAT_OF_SUFFIX.get(suffix) or (_sniff(file) if meant else None)
    if skipped := [file.name for file, format in formats.items() if not format]:
        log.warning(
            "%s: left out %d file(s) that are not %s, such as %s", path, len(skipped), _FORMATS, skipped[0]
        )
    if len(skipped) == len(formats):
        raise InputError(path, f"holds no file of {_FORMATS}", "Convert the documents, or name the files")
    return {file: format for file, format in formats.items() if format}


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(error.filename, "cannot be listed", "Check its permissions") from error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name[0] != "." and not _is_export(Path(parent, name)))
        files = (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))
        # Counts are the one output that is also an input.
        yield from (
            file for file in files if file.is_file() and (file.suffix == ".parquet" or not is_output(file))
        )


def _is_export(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def _sniff(path: Path) -> Format | None:
    with open_bytes(path) as stream:
        start = stream.read(2**16)
    opening = decode(start) if start else ""
    for format, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return format
    return None if _NOT_TEXT.match(opening) or format_suffix(path) == ".json" else Format.TEXT
