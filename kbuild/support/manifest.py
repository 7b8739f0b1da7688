"""The list of what an export folder holds. The building side writes it, and the asking side reads it."""

import hashlib
import json
from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import InputError, KbuildError
from kbuild.support.paths import RELEASE

MANIFEST = "kbuild.json"
FORMAT_VERSION = 1
RELEASE_NAME = "release"
"""The name of the bundled knowledge base."""
INCOMING = ".kbuild-incoming"
"""Holds a complete new export while its files are being moved into place."""


class Manifest(NamedTuple):
    base_iri: str
    modules: dict[str, str]
    """The file to read for each module."""
    files: dict[str, str]
    """The SHA-256 of every file that kbuild wrote."""

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT_VERSION, **self._asdict()}, indent=2) + "\n"


def export_path(name: str | PathLike[str]) -> Path:
    """A folder of your own that is called release is named as ``./release``."""
    return RELEASE if name == RELEASE_NAME else Path(name)


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def current_file(folder: Path, name: str) -> Path:
    """Where a file of an export is, even if the run that wrote it was killed while moving it."""
    incoming = folder / INCOMING / name
    return incoming if incoming.exists() else folder / name


def read_manifest(folder: Path) -> Manifest:
    path = current_file(folder, MANIFEST)
    if not path.exists():
        problem = f"holds no {MANIFEST}" if folder.is_dir() else "no such folder"
        raise InputError(folder, problem, "Name a folder that `kbuild build --out` wrote")
    return parse_manifest(path)


def parse_manifest(path: Path) -> Manifest:
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT_VERSION:
            raise InputError(path, f"is in format {fields['format']}, from a later kbuild", "Upgrade kbuild")
        manifest = Manifest(str(fields["base_iri"]), dict(fields["modules"]), dict(fields["files"]))
        if any(Path(name).name != name for name in (*manifest.files, *manifest.modules.values())):
            raise ValueError("a file outside the folder")
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(path, f"is damaged ({error})", "Build into an empty folder") from error
    return manifest


def module_files(location: Path) -> dict[str, Path]:
    """The file of each module of an export folder. A single RDF file is its own only module."""
    if location.is_file():
        return {location.name: location}
    files = {module: current_file(location, name) for module, name in read_manifest(location).modules.items()}
    for path in files.values():
        if not path.is_file():
            raise InputError(path, f"is listed in {MANIFEST} but missing", "Restore it, or build again")
    return files


def chosen_modules(files: dict[str, Path], names: Collection[str]) -> dict[str, Path]:
    """The files of the named modules; of all, if none is named."""
    if unknown := [name for name in names if name not in files]:
        raise KbuildError(f"There is no module {unknown[0]!r}. Choose from: {', '.join(files)}.")
    return {name: path for name, path in files.items() if not names or name in names}
