"""A file's bytes in blocks that end where a sentence or a line ends."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa

from kbuild.errors import InputError
from kbuild.sources.corpora.pieces import UTF16_MARKS, Piece, is_seekable
from kbuild.support.files import decode, open_bytes

BLOCK_BYTES = 2**19
MAX_ENTRY_BYTES = 64 * 2**20
"""The most that is read as one: a sentence, a line of JSON, a record, a page."""
MAX_EXPANSION = 500
"""How many times its size a file may unpack to, once it is past ``ALWAYS_UNPACKED``."""
ALWAYS_UNPACKED = 2**30

LINE_END = re.compile(rb"\n|\r(?=[^\n])")
# Within a line, only far from its end: the miner looks at a line's width to tell whether it was wrapped.
SENTENCE_END = re.compile(rb"[.!?](?:\n|\r\n|\r(?=[^\n])| (?=[^\r\n]{640}))|\n\r?\n")
_LONGEST_SENTENCE = 2**20
"""Text that has no punctuation for so long is cut at any line end."""
_LINE_WITH_ACCENTS = re.compile(rb"^[^\x80-\xff\n]*[\x80-\xff].*", re.MULTILINE)


def read_blocks(piece: Piece, end: re.Pattern[bytes]) -> Iterator[tuple[int, bytes]]:
    """The piece's blocks, each after its position in the unpacked file."""
    if piece.shares > 1 and is_seekable(piece.path):
        size = piece.path.stat().st_size
        first, last = (
            _next_end(piece.path, size * n // piece.shares, end) for n in (piece.share, piece.share + 1)
        )
        return _cut(piece.path, _read_range(piece.path, first, last), end, first)
    return islice(_cut(piece.path, read_unpacked(piece.path), end, 0), piece.share, None, piece.shares)


def read_unpacked(path: Path) -> Iterator[bytes]:
    """The whole file, a little at a time. UTF-16 becomes UTF-8, since it cannot be searched as bytes."""
    with open_bytes(path) as stream:
        allowed = max(ALWAYS_UNPACKED, MAX_EXPANSION * path.stat().st_size)
        data = stream.read(BLOCK_BYTES)
        utf16 = codecs.getincrementaldecoder("utf-16")("replace") if data.startswith(UTF16_MARKS) else None
        while data:
            if (allowed := allowed - len(data)) < 0:
                problem = f"unpacks to over {MAX_EXPANSION} times its size"
                raise InputError(path, problem, "If that is as it should be, unpack it first")
            yield utf16.decode(data).encode() if utf16 else data
            data = stream.read(BLOCK_BYTES)


def as_utf8(block: bytes) -> bytes:
    """Other encodings are decoded line by line, so that the result does not depend on the block's ends."""
    try:
        # Arrow checks the bytes where they lie; decoding them would copy every block twice.
        offsets = pa.array([0, len(block)], pa.int32()).buffers()[1]
        pa.StringArray.from_buffers(1, offsets, pa.py_buffer(block)).validate(full=True)
    except pa.ArrowInvalid:
        return _LINE_WITH_ACCENTS.sub(lambda line: decode(line[0]).encode(), block)
    return block


def too_long(path: Path, position: int | None = None) -> InputError:
    problem = f"has a line or record of over {MAX_ENTRY_BYTES // 2**20} MB"
    place = "" if position is None else f"byte {position}"
    return InputError(path, problem, "Split it into shorter ones", place)


def _cut(
    path: Path, chunks: Iterable[bytes], end: re.Pattern[bytes], position: int
) -> Iterator[tuple[int, bytes]]:
    held: list[bytes] = []
    for chunk in chunks:
        if b"\0" in chunk:
            raise InputError(
                path, "holds NUL characters, so it is not a text file", "Save it as text in UTF-8"
            )
        found = end.search(chunk, max(len(chunk) - 2**13, 0)) or end.search(chunk)
        if not found and sum(map(len, held)) > _LONGEST_SENTENCE:
            found = LINE_END.search(chunk)
        if found:
            block = b"".join([*held, memoryview(chunk)[: found.end()]])
            yield position, block
            held, position = [chunk[found.end() :]], position + len(block)
        else:
            held.append(chunk)
            if sum(map(len, held)) > MAX_ENTRY_BYTES:
                raise too_long(path, position)
    if rest := b"".join(held):
        yield position, rest


def _next_end(path: Path, position: int, end: re.Pattern[bytes]) -> int:
    """Where the share that nominally starts at ``position`` does start."""
    if position == 0:
        return 0
    with path.open("rb") as file:
        for reach in (2**14, _LONGEST_SENTENCE, MAX_ENTRY_BYTES):
            file.seek(position)
            ahead = file.read(reach)
            line = LINE_END.search(ahead) if reach == MAX_ENTRY_BYTES else None
            if found := end.search(ahead, 0, line.end() if line else reach) or line:
                return position + found.end()
            if len(ahead) < reach:
                return position + len(ahead)
    raise too_long(path, position)


def _read_range(path: Path, first: int, last: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(first)
        for position in range(first, last, BLOCK_BYTES):
            yield file.read(min(BLOCK_BYTES, last - position))
