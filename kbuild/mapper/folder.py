"""Replacing the export in a folder: whole or not at all, and never at the cost of a user's file."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from kbuild.errors import InputError
from kbuild.mapper.names import digest
from kbuild.mapper.void import VOID
from kbuild.support.manifest import INCOMING, MANIFEST, Manifest, checksum, parse_manifest
from kbuild.support.outputs import is_among, refuse_loss
from kbuild.support.paths import cache_folder


@contextmanager
def replacing_export(
    out: Path, base_iri: str, modules: dict[str, str], inputs: Collection[str | Path] = ()
) -> Iterator[Path]:
    """Give an empty folder whose files become the export in ``out`` if the block succeeds.

    ``modules`` is read after the block, which may fill it.
    """
    out = out.resolve()
    if out.exists() and not out.is_dir():
        raise InputError(out, "is a file", "Name a folder for the output")
    with FileLock(cache_folder("locks") / digest(out)):
        is_first = not out.exists()
        draft = out.with_name(f".{out.name}.kbuild-draft") if is_first else out / ".kbuild-draft"
        _move_into_place(out)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            yield draft
            refuse_to_overwrite(out, [path.name for path in draft.iterdir()], inputs)
            _keep_inputs(out, draft, inputs)
            files = {path.name: checksum(path) for path in sorted(draft.iterdir())}
            (draft / MANIFEST).write_text(Manifest(base_iri, modules, files).to_json(), "utf-8")
            draft.rename(out if is_first else out / INCOMING)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        _move_into_place(out)


def refuse_to_overwrite(out: Path, names: Collection[str], inputs: Collection[str | Path] = ()) -> None:
    written, command = _written_files(out) | _written_files(out / INCOMING), _writer(names)
    if written and _writer(written) != command:
        problem = f"was written by `kbuild {_writer(written)}`, and would be overwritten"
        raise InputError(out, problem, "Choose another --out")
    for name in names:
        if not (out / INCOMING / name).exists():
            refuse_loss(out / name, command, [written[name]] if name in written else [], inputs)


def _writer(names: Collection[str]) -> str:
    """The command that writes a folder with these files."""
    return "build" if VOID in names else "export"


def _keep_inputs(out: Path, draft: Path, inputs: Collection[str | Path]) -> None:
    """An earlier export's file goes when the new one lacks it, unless the new one was made from it."""
    written = _written_files(out)
    for name in written:
        if is_among(out / name, inputs) and _is_ours(out / name, written):
            shutil.copy2(out / name, draft / name)


def _move_into_place(out: Path) -> None:
    """Finish a replacement, this run's or a killed one's. The manifest goes last, so a kill is safe."""
    incoming = out / INCOMING
    if (incoming / MANIFEST).exists():
        old, new = _written_files(out), _written_files(incoming)
        for name in old.keys() - new.keys():
            if _is_ours(out / name, old):
                (out / name).unlink()
        for name in (*new, MANIFEST):
            if (incoming / name).exists():
                (incoming / name).replace(out / name)
    if incoming.exists():
        incoming.rmdir()


def _written_files(folder: Path) -> dict[str, str]:
    return parse_manifest(folder / MANIFEST).files if (folder / MANIFEST).exists() else {}


def _is_ours(path: Path, written: dict[str, str]) -> bool:
    return path.name in written and path.is_file() and written[path.name] == checksum(path)
