"""Oxigraph stores made from an export's files, and kept in the cache until those change."""

import logging
import shutil
from hashlib import blake2b
from pathlib import Path

import pyoxigraph

from kbuild import __version__
from kbuild.support.manifest import read_manifest
from kbuild.support.paths import cache_folder, cache_home
from kbuild.support.rdf import open_rdf

# Below this, loading into memory takes about as long as opening a store on disk.
_SMALL_BYTES = 300_000
_ORIGIN = "origin"

log = logging.getLogger(__name__)


def open_index(location: Path, files: dict[str, Path], wanted: tuple[str, ...] | None) -> pyoxigraph.Store:
    """A store with the whole export at ``location``, or with what kbuild's questions need of some modules."""
    paths = [files[module] for module in (files if wanted is None else wanted)]
    if sum(path.stat().st_size * (8 if path.suffix == ".gz" else 1) for path in paths) < _SMALL_BYTES:
        store = pyoxigraph.Store()
        for path in paths:
            with open_rdf(path) as (stream, syntax):
                store.load(stream, syntax)
        return store
    states = [
        (path.name, (state := path.stat()).st_size, state.st_mtime_ns, state.st_ino)
        for path in files.values()
    ]
    export, version = _digest(str(location.resolve())), _digest(__version__, pyoxigraph.__version__, states)
    for modules in (wanted, None):
        existing = _opened(cache_home() / "stores" / export / f"{version}-{_digest(modules)}")
        if existing is not None:
            return existing
    folder = cache_folder("stores") / export / f"{version}-{_digest(wanted)}"
    return _create(folder, location, paths, lean=wanted is not None)


def _opened(folder: Path) -> pyoxigraph.Store | None:
    """The store in a folder, or None if it is missing or damaged."""
    try:
        return pyoxigraph.Store.read_only(str(folder)) if folder.is_dir() else None
    except (OSError, RuntimeError):
        return None


def _create(folder: Path, location: Path, paths: list[Path], *, lean: bool) -> pyoxigraph.Store:
    from filelock import FileLock

    log.info("Indexing %s for first use", ", ".join(path.name for path in paths))
    with FileLock(folder.parents[1] / "lock"):
        # Another process may have made it while this one waited.
        if (existing := _opened(folder)) is not None:
            return existing
        _remove_outdated(folder)
        folder.parent.mkdir(exist_ok=True)
        (folder.parent / _ORIGIN).write_text(str(location.resolve()), "utf-8")
        draft = folder.with_name("draft")
        try:
            _fill(draft, location, paths, lean)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return pyoxigraph.Store.read_only(str(folder))


def _fill(folder: Path, location: Path, paths: list[Path], lean: bool) -> None:
    from kbuild.store.filling import fill

    store = pyoxigraph.Store(folder)
    fill(store, paths, read_manifest(location).files.values() if location.is_dir() else (), lean=lean)
    # Merging the pieces nearly halves the time of a query, and takes longer than the first pick may wait.
    if lean:
        store.flush()
    else:
        store.optimize()


def _remove_outdated(folder: Path) -> None:
    """Free the space of this export's earlier versions, and of exports that are gone."""
    version = folder.name.partition("-")[0]
    for other in folder.parent.glob("*/"):
        if other == folder or not other.name.startswith(version):
            shutil.rmtree(other, ignore_errors=True)
    for origin in list(folder.parents[1].glob(f"*/{_ORIGIN}")):
        if not Path(origin.read_text("utf-8")).exists():
            shutil.rmtree(origin.parent, ignore_errors=True)


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()
