"""The one rule for every output: replace only what the same command wrote and nobody has changed since,
and never an input.

An export's folder has the checksums in its manifest. For a single file they are in a hidden list beside it.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from kbuild.errors import InputError
from kbuild.support.files import refuse_special, replacing
from kbuild.support.manifest import MANIFEST, checksum, parse_manifest

RECEIPTS = ".kbuild-written"

Inputs = Iterable[str | PathLike[str] | None]


class Output:
    """A file that a command will write. Making one checks the rule, so do that before any long work.

    With ``extends``, the new content holds all of the old, so the file may be an input.
    """

    def __init__(self, path: Path, command: str, inputs: Inputs = (), *, extends: bool = False) -> None:
        self.path = path
        self._command = command
        self._inputs = () if extends else tuple(inputs)
        self._extended = [checksum(path)] if extends else []
        self.check()

    def check(self) -> None:
        refuse_special(self.path)
        if _is_in_export(self.path):
            raise InputError(self.path, "is part of a build, and would be overwritten", "Name another file")
        written = [digest for digest, command in _receipts(self.path) if command == self._command]
        refuse_loss(self.path, self._command, written + self._extended, self._inputs)

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Give a path to write to, which takes the file's place only if the block succeeds."""
        with replacing(self.path) as draft:
            yield draft
            self.check()
            # Earlier receipts stay, so a kill before the move loses nothing, and no lock is needed.
            if (digest := checksum(draft), self._command) not in _receipts(self.path):
                with draft.with_name(RECEIPTS).open("a", encoding="ascii") as receipts:
                    receipts.write(f"{digest}\t{self._command}\t{_name(self.path)}\n")

    def write_text(self, text: str) -> None:
        with self.writing() as draft:
            draft.write_text(text, "utf-8", newline="\n")


def refuse_loss(path: Path, command: str, written: Collection[str], inputs: Inputs = ()) -> None:
    """``written`` holds the checksums of what the command has written to ``path``."""
    if not path.exists():
        return
    if is_among(path, inputs):
        raise InputError(path, "is an input, and would be overwritten", "Name another output")
    if not path.is_file() or (path.stat().st_size and checksum(path) not in written):
        problem = "was changed after kbuild wrote it"
        if not written:
            problem = f"is not on record as written by `kbuild {command}`"
        raise InputError(
            path, f"{problem}, and would be overwritten", "Move or delete it, or name another output"
        )


def is_among(path: Path, inputs: Inputs) -> bool:
    return path.exists() and any(each and Path(each).exists() and path.samefile(each) for each in inputs)


def is_output(path: Path) -> bool:
    """Whether kbuild wrote a file. Reading a folder must skip those, or a build would read its own output."""
    receipts = dict(_receipts(path))
    return _is_in_export(path) or (bool(receipts) and checksum(path) in receipts)


def _is_in_export(path: Path) -> bool:
    try:
        return path.name in {MANIFEST, *parse_manifest(path.with_name(MANIFEST)).files}
    except (InputError, OSError):
        return False


def _receipts(path: Path) -> list[tuple[str, str]]:
    """The checksum and the command of each time that a file was written."""
    try:
        lines = path.resolve().with_name(RECEIPTS).read_text("ascii", "replace").splitlines()
    except OSError:
        return []
    rows = (line.split("\t") for line in lines)
    return [(row[0], row[1]) for row in rows if row[2:] == [_name(path)]]


def _name(path: Path) -> str:
    return quote(path.resolve().name, errors="surrogateescape")
