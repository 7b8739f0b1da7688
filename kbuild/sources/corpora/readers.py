"""One reader a format. Each gives blocks of valid UTF-8 with a blank line between documents."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from kbuild.errors import InputError
from kbuild.sources.corpora.discovery import TEXT_FIELDS, Format
from kbuild.sources.corpora.markup import html_prose, markdown_prose
from kbuild.sources.corpora.pieces import Piece
from kbuild.sources.corpora.streams import (
    BLOCK_BYTES,
    LINE_END,
    MAX_ENTRY_BYTES,
    SENTENCE_END,
    as_utf8,
    read_blocks,
    read_unpacked,
    too_long,
)
from kbuild.support.files import open_bytes, read_text

_TEXT_TYPE = re.compile("(dictionary<values=)?(large_)?(string|binary)")
_BOM = b"\xef\xbb\xbf"
_WET_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*WARC/\d[^\n]*\n((?:[^\r\n]+\r?\n){0,100})\r?\n")
_WET_FIELD = re.compile(rb"^([\w-]+):[ \t]*(\S*)", re.MULTILINE)
_GET_WET = "Download the crawl's WET file again"
_MAX_WET_HEADER = 2**16
_NAME_THE_FIELD = 'Put each document under the name "text"'


def read_piece(piece: Piece) -> Iterator[bytes]:
    return _READERS[piece.format](piece)


def _text(piece: Piece) -> Iterator[bytes]:
    return (as_utf8(block) for _, block in read_blocks(piece, SENTENCE_END))


def _markdown(piece: Piece) -> Iterator[bytes]:
    yield markdown_prose(read_text(piece.path, limit=MAX_ENTRY_BYTES)).encode()


def _html(piece: Piece) -> Iterator[bytes]:
    yield html_prose(piece.path, read_text(piece.path, limit=MAX_ENTRY_BYTES)).encode()


def _json_lines(piece: Piece) -> Iterator[bytes]:
    for position, block in read_blocks(piece, LINE_END):
        documents = []
        for number, line in enumerate(as_utf8(block).splitlines()):
            try:
                documents.append(_document(json.loads(line)) if line.strip(_BOM + b" \t") else "")
            except (ValueError, RecursionError) as error:
                place = f"line {_lines_before(piece.path, position) + number + 1}"
                problem = (
                    "nests too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", error)
                )
                remedy = 'Write one JSON object a line, with the document under "text"'
                raise InputError(
                    piece.path, f"is not a document in JSON ({problem})", remedy, place
                ) from None
        yield "\n\n".join(documents).encode(errors="replace")


def _document(record: object) -> str:
    if isinstance(record, dict):
        record = record[field] if (field := _text_field(record)) else False
    if record is None or isinstance(record, str):
        return record or ""
    raise ValueError("it has no text")


def _text_field(names: Iterable[str]) -> str | None:
    spelled = {name.strip().lower(): name for name in names}
    return next((spelled[field] for field in TEXT_FIELDS if field in spelled), None)


def _lines_before(path: Path, position: int) -> int:
    lines = 0
    for chunk in read_unpacked(path):
        lines += chunk.count(b"\n", 0, position)
        if (position := position - len(chunk)) <= 0:
            break
    return lines


def _parquet(piece: Piece) -> Iterator[bytes]:
    try:
        with pq.ParquetFile(_parquet_source(piece.path), buffer_size=2**20, pre_buffer=False) as file:
            column = _text_column(piece.path, file.schema_arrow)
            groups = range(piece.share, file.num_row_groups, piece.shares)
            batches = file.iter_batches(64, row_groups=groups, columns=[column], use_threads=False)
            cells = (
                cell for batch in batches for cell in batch[0].cast(pa.large_binary()).to_pylist() if cell
            )
            yield from _joined(piece.path, cells)
    except (pa.ArrowException, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise InputError(
            piece.path, f"is damaged, or not Parquet ({error})", "Download or save it again"
        ) from error


def _parquet_source(path: Path) -> Path | io.BytesIO:
    """Parquet is read from its end, so one that was compressed as a whole is unpacked into memory."""
    with path.open("rb") as raw:
        if raw.read(4) == b"PAR1":
            return path
    with open_bytes(path) as stream:
        data = stream.read(4 * MAX_ENTRY_BYTES)
        if stream.read(1):
            raise InputError(path, f"unpacks to over {len(data) // 2**20} MB", "Unpack it first")
    return io.BytesIO(data)


def _text_column(path: Path, schema: pa.Schema) -> str:
    texts = [field.name for field in schema if _TEXT_TYPE.match(str(field.type))]
    if column := _text_field(texts) or (texts[0] if len(texts) == 1 else None):
        return column
    raise InputError(path, f"has no column of text (it has {', '.join(schema.names[:10])})", _NAME_THE_FIELD)


def _wet(piece: Piece) -> Iterator[bytes]:
    return islice(_joined(piece.path, _wet_texts(piece.path)), piece.share, None, piece.shares)


def _wet_texts(path: Path) -> Iterator[bytes]:
    """The records that hold a page's text, except those that the crawl marks as not English."""
    chunks = read_unpacked(path)
    buffer, position = bytearray(), 0

    def fill(length: int) -> None:
        while len(buffer) < length and (chunk := next(chunks, None)) is not None:
            buffer.extend(chunk)

    while True:
        fill(_MAX_WET_HEADER)
        header = _WET_HEADER.match(buffer, 0, _MAX_WET_HEADER)
        if not header and not buffer.strip() and len(buffer) < _MAX_WET_HEADER:
            return
        fields = dict(_WET_FIELD.findall(bytes(header[1]).lower())) if header else {}
        length = fields.get(b"content-length", b"")
        if not header or not length.isdigit():
            raise InputError(path, "has no WARC header here", _GET_WET, f"byte {position}")
        if len(length) > 12 or int(length) > MAX_ENTRY_BYTES:
            raise too_long(path, position)
        if fields.get(b"warc-type") == b"response":
            raise InputError(path, "holds raw pages, not their text", _GET_WET)
        start, end = header.end(), header.end() + int(length)
        fill(end)
        if len(buffer) < end:
            raise InputError(path, "is cut short", _GET_WET, f"byte {position}")
        english = b"eng" in fields.get(b"warc-identified-content-language", b"eng")
        if english and fields.get(b"warc-type") == b"conversion":
            yield bytes(buffer[start:end])
        del buffer[:end]
        position += end


def _joined(path: Path, documents: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    size = 0
    for document in documents:
        if len(document) > MAX_ENTRY_BYTES:
            raise too_long(path)
        held.append(document)
        if (size := size + len(document) + 2) >= BLOCK_BYTES:
            yield as_utf8(b"\n\n".join(held))
            held, size = [], 0
    yield as_utf8(b"\n\n".join(held))


_READERS: dict[Format, Callable[[Piece], Iterator[bytes]]] = {
    Format.TEXT: _text,
    Format.MARKDOWN: _markdown,
    Format.HTML: _html,
    Format.JSON_LINES: _json_lines,
    Format.PARQUET: _parquet,
    Format.WET: _wet,
}
