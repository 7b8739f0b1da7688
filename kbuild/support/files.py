"""Reading users' files, and writing files whole or not at all."""

import atexit
import logging
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from kbuild.errors import InputError

MAX_TEXT_BYTES = 256 * 2**20
MAX_TOML_BYTES = 2**20
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".dz")

log = logging.getLogger(__name__)


def format_suffix(path: Path) -> str:
    """The suffix that names a file's format: ``.jsonl`` for ``Words.JSONL.gz``."""
    compressed = path.suffix.lower() in COMPRESSION_SUFFIXES
    return Path(path.stem if compressed else path.name).suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Stream a file's bytes, decompressed if need be. Failures to read become an ``InputError``."""
    from xopen import xopen

    try:
        stream = xopen(path, "rb", threads=0)
    except OSError as error:
        problem = (error.strerror or str(error)).lower()
        raise InputError(path, problem, "Check the path, and that it is a file that you may read") from error
    with stream:
        try:
            yield stream
        except Exception as error:
            if not _is_damage(error):
                raise
            raise InputError(path, f"damaged or cut short ({error})", "Download or save it again") from error


def _is_damage(error: Exception) -> bool:
    """Whether a decompressor raised it. Their classes depend on the platform and the version of Python."""
    if isinstance(error, OSError):
        return error.errno is None
    return isinstance(error, EOFError) or type(error).__name__ in (
        "error",
        "LZMAError",
        "ZstdError",
        "IsalError",
    )


def decode(data: bytes) -> str:
    """Text from UTF-8, Windows-1252, or UTF-16 with its byte-order mark."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: Path, *, limit: int = MAX_TEXT_BYTES) -> str:
    """A whole text file, with composed accents and ``\\n`` line ends."""
    with open_bytes(path) as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(path, f"holds more than {limit // 2**20} MB of text", "Split it into smaller files")
    text = decode(data) if data else ""
    if "\0" in text:
        raise InputError(path, "is not a text file", "Save it as plain text in UTF-8")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, remedy: str) -> dict[str, Any]:
    import tomllib

    # Word processors curl the quotes around a value, and put in spaces that do not break.
    text = read_text(path, limit=MAX_TOML_BYTES).replace("\xa0", " ")
    text = re.sub(r'("[^"\n]*")|[“”]([^“”"\n]*)[“”]', lambda found: found[1] or f'"{found[2]}"', text)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(path, f"is not TOML: {error}", remedy) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of ``path`` only if the block succeeds."""
    refuse_special(path)
    target = path.resolve()
    draft = target.with_name(f".{os.getpid()}.part.{path.name}")
    with naming_failures(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(target)
        finally:
            if draft.exists():
                draft.unlink()


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """A write to a full disk names no file, and one to a draft names a file that the user never chose."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.filename is None or Path(error.filename).name.startswith(".")):
            error.filename = str(path)
        raise


def refuse_special(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(path, "is a folder, a pipe or a device", "Name a file to write")


@cache
def stand_in_cache() -> Path:
    """A private folder that lasts as long as this process."""
    log.warning("The cache is not writable, so every run starts cold. Set KBUILD_CACHE to a folder that is.")
    folder = tempfile.mkdtemp(prefix="kbuild-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
