"""Folders in the cache for costly results, named after everything that a result was made from."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kbuild.support.files import replacing
from kbuild.support.paths import cache_folder

_PACKAGE = Path(__file__).parents[1]
_VERSIONS_KEPT = 6


def versioned_folder(
    topic: str,
    *,
    code: Iterable[str],
    inputs: Iterable[Path | None] = (),
    libraries: Iterable[str] = (),
    settings: object = None,
) -> Path:
    """The folder for one version of a result. Those used least lately are removed.

    ``code`` holds patterns of the package's files, which count by their content. ``inputs`` can be
    gigabytes, and count by their place, size and time.
    """
    files = [file for pattern in code for file in sorted(_PACKAGE.glob(pattern)) if file.is_file()]
    key = hashlib.sha256(b"".join(file.read_bytes() for file in files))
    key.update(
        repr(([path and _stamps(path) for path in inputs], [*map(version, libraries)], settings)).encode()
    )
    folder = cache_folder(topic) / key.hexdigest()[:24]
    folder.mkdir(exist_ok=True)
    folder.touch()
    for stale in sorted(folder.parent.glob("*/"), key=_last_use, reverse=True)[_VERSIONS_KEPT:]:
        shutil.rmtree(stale, ignore_errors=True)
    return folder


def read_json(path: Path) -> Any:
    """None if the file is missing or damaged."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None


def write_json(path: Path, value: object) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(value, separators=(",", ":")), "ascii")


def _stamps(path: Path) -> list[tuple[str, int, int]]:
    files = sorted(path.iterdir()) if path.is_dir() else [path] if path.exists() else []
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _last_use(folder: Path) -> float:
    try:
        return folder.stat().st_mtime
    except FileNotFoundError:  # Another process has just removed it.
        return 0.0
