"""Cutting a corpus into tasks of about equal size."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.sources.corpora.discovery import CorpusPath, Format
from kbuild.support.files import COMPRESSION_SUFFIXES, open_bytes

UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")

_COMPRESSION_RATIO = 3.5
_MAX_STRIPES = 8


class Piece(NamedTuple):
    """One of ``shares`` equal shares of a file.

    Plain files are shared by ranges of bytes, and Parquet by row groups. A compressed file can only be
    read from its start, so each reader unpacks all of it and takes its own stripe of the blocks.
    """

    path: Path
    format: Format
    size: int
    """About how many bytes of text the share holds."""
    share: int = 0
    shares: int = 1


def plan_tasks(files: Sequence[CorpusPath], workers: int, smallest: int, largest: int) -> list[list[Piece]]:
    """Lists of pieces that hold every file once, as many as keep the workers equally busy."""
    sizes = [_text_size(file) for file in files]
    rounds = math.ceil(sum(sizes) / workers / largest) or 1
    target = max(math.ceil(sum(sizes) / workers / rounds), smallest)
    tasks: list[list[Piece]] = []
    room = 0
    for file, size in zip(files, sizes, strict=True):
        shares = _shares(file, math.ceil(size / target), workers)
        for share in range(shares):
            piece = Piece(*file, size // shares, share, shares)
            if not tasks or piece.size / 2 > room:
                tasks.append([])
                room = target
            tasks[-1].append(piece)
            room -= piece.size
    return tasks


def is_seekable(path: Path) -> bool:
    """Whether reading can start in the middle: the file is neither compressed nor UTF-16."""
    with open_bytes(path) as stream, path.open("rb") as raw:
        start = raw.read(16)
        return stream.read(16) == start and not start.startswith(UTF16_MARKS)


def _text_size(file: CorpusPath) -> int:
    packed = file.format is Format.PARQUET or file.path.suffix.lower() in COMPRESSION_SUFFIXES
    return round(file.path.stat().st_size * (_COMPRESSION_RATIO if packed else 1))


def _shares(file: CorpusPath, wanted: int, workers: int) -> int:
    if wanted < 2 or file.format in (Format.HTML, Format.MARKDOWN):
        return 1
    if file.format is Format.PARQUET or (file.format is not Format.WET and is_seekable(file.path)):
        return wanted
    return min(wanted, workers, _MAX_STRIPES)
