"""What is made from an export's files to ask it quickly, and kept in the cache until those change."""

import logging
import shutil
from collections.abc import Callable, Collection, Sequence
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyoxigraph

from kbuild import __version__
from kbuild.store.blocks import Blocks, write_blocks
from kbuild.store.excerpt import Excerpt
from kbuild.support.manifest import read_manifest
from kbuild.support.paths import cache_folder, cache_home
from kbuild.support.rdf import open_rdf

# Below this, loading into memory takes about as long as opening what is on disk.
_SMALL_BYTES = 300_000
_ORIGIN = "origin"

_Opened = TypeVar("_Opened")

log = logging.getLogger(__name__)


class Layer(NamedTuple):
    location: Path
    files: dict[str, Path]
    """By module."""

    def paths(self, modules: Collection[str] | None) -> list[Path]:
        is_whole = modules is None or self.location.is_file()
        return [path for module, path in self.files.items() if is_whole or module in (modules or ())]

    @property
    def checksums(self) -> list[str]:
        return list(read_manifest(self.location).files.values()) if self.location.is_dir() else []


class _NotAsWrittenError(Exception):
    """A file that is not kbuild's own Turtle, in which blocks can be looked up."""


def open_index(layers: Sequence[Layer], modules: Collection[str] | None) -> pyoxigraph.Store:
    """A store with at least these modules, or with all."""
    paths = [path for layer in layers for path in layer.paths(modules)]
    if _are_small(paths):
        store = pyoxigraph.Store()
        for path in paths:
            with open_rdf(path) as (stream, syntax):
                store.load(stream, syntax)
        return store

    def make(folder: Path) -> None:
        from kbuild.store.filling import fill

        log.info("Indexing %s for first use", ", ".join(path.name for path in paths))
        store = pyoxigraph.Store(folder)
        fill(store, paths, [each for layer in layers for each in layer.checksums])
        store.optimize()

    def read(folder: Path) -> pyoxigraph.Store:
        return pyoxigraph.Store.read_only(str(folder))

    whole = _opened(_folder(cache_home() / "stores", layers, None), read)
    return _cached(layers, modules, make, read) if whole is None else whole


def open_excerpt(layers: Sequence[Layer], modules: Collection[str]) -> Excerpt | None:
    """None if a large file has been edited, or is not Turtle."""
    large, small = [], []
    for layer in layers:
        for path in layer.paths(modules):
            if _are_small([path]):
                small.append(path)
                continue
            try:
                large.append(_cached([layer], path.name, partial(_cut_up, layer, path), Blocks))
            except _NotAsWrittenError:
                return None
    return Excerpt(large, small)


def _cut_up(layer: Layer, path: Path, folder: Path) -> None:
    from kbuild.store.filling import own_turtle

    if (turtle := own_turtle(path, layer.checksums)) is None:
        raise _NotAsWrittenError
    write_blocks(turtle, folder)


def _are_small(paths: Sequence[Path]) -> bool:
    return sum(path.stat().st_size * (8 if path.suffix == ".gz" else 1) for path in paths) < _SMALL_BYTES


def _folder(cache: Path, layers: Sequence[Layer], part: object) -> Path:
    states = [
        (path.name, (state := path.stat()).st_size, state.st_mtime_ns, state.st_ino)
        for layer in layers
        for path in layer.files.values()
    ]
    version = _digest(__version__, pyoxigraph.__version__, states)
    return cache / _digest(_origin(layers)) / f"{version}-{_digest(part)}"


def _cached(
    layers: Sequence[Layer], part: object, make: Callable[[Path], None], read: Callable[[Path], _Opened]
) -> _Opened:
    if (existing := _opened(_folder(cache_home() / "stores", layers, part), read)) is not None:
        return existing
    from filelock import FileLock

    folder = _folder(cache_folder("stores"), layers, part)
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        # Another process may have made it while this one waited.
        if (existing := _opened(folder, read)) is not None:
            return existing
        draft = folder.with_suffix(".draft")
        (folder.parent / _ORIGIN).write_text(_origin(layers), "utf-8")
        _remove_outdated(folder, draft)
        try:
            make(draft)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return read(folder)


def _opened(folder: Path, read: Callable[[Path], _Opened]) -> _Opened | None:
    """None if the folder is missing or damaged."""
    try:
        return read(folder) if folder.is_dir() else None
    except (OSError, RuntimeError, ValueError):
        return None


def _remove_outdated(folder: Path, draft: Path) -> None:
    """Free the space of these exports' earlier versions, and of exports that are gone."""
    version = folder.name.partition("-")[0]
    for other in folder.parent.glob("*/"):
        if other in (folder, draft) or not other.name.startswith(version):
            shutil.rmtree(other, ignore_errors=True)
    for origin in list(folder.parents[1].glob(f"*/{_ORIGIN}")):
        if not all(Path(line).exists() for line in origin.read_text("utf-8").splitlines()):
            shutil.rmtree(origin.parent, ignore_errors=True)


def _origin(layers: Sequence[Layer]) -> str:
    return "\n".join(str(layer.location.resolve()) for layer in layers)


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()
