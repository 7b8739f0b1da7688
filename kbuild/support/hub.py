"""Models from the Hugging Face hub, each pinned to one revision and checked against its checksums."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from kbuild.errors import MissingDataError
from kbuild.support.manifest import checksum
from kbuild.support.paths import cache_folder

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str
    """A commit's full hash."""
    checksums: dict[str, str]
    """The SHA-256 of each file that is needed, by its name."""
    variable: str
    """The environment variable with which a user names a folder that holds those files."""

    def folder(self) -> Path | None:
        """Where the model is on this machine. Nothing is downloaded or checked."""
        if chosen := os.environ.get(self.variable):
            return Path(chosen) if all(Path(chosen, name).is_file() for name in self.checksums) else None
        from huggingface_hub import try_to_load_from_cache

        for name in self.checksums:
            path = try_to_load_from_cache(self.repository, name, revision=self.revision)
            if not isinstance(path, str):
                return None
        return Path(str(path)).parents[name.count("/")]

    def files(self, *, recheck: bool = False) -> list[Path]:
        """The files, in the order of ``checksums``. One that is missing or damaged is downloaded."""
        folder = self.folder()
        return [
            folder / name if folder and self._is_sound(folder / name, name, recheck) else self._download(name)
            for name in self.checksums
        ]

    def _is_sound(self, path: Path, name: str, recheck: bool) -> bool:
        """Hashing takes longer than loading, so a file is hashed again only when it has changed."""
        note = cache_folder("models") / self.checksums[name]
        stamp = f"{path.resolve()} {path.stat().st_size} {path.stat().st_mtime_ns}".encode()
        if not recheck and note.exists() and note.read_bytes() == stamp:
            return True
        is_sound = checksum(path) == self.checksums[name]
        note.write_bytes(stamp if is_sound else b"")
        return is_sound

    def _download(self, name: str) -> Path:
        wanted = f"{' and '.join(self.checksums)} of {self.repository}, revision {self.revision}"
        if chosen := os.environ.get(self.variable):
            raise MissingDataError(
                f"{self.variable} is {chosen}, where a file is missing or has the wrong checksum. "
                f"Put {wanted} there, or unset it."
            )
        from huggingface_hub import hf_hub_download

        log.info("Downloading %s of %s", name, self.repository)
        cause = "wrong checksum"
        try:
            for again in (False, True):  # The hub's cache may hold a damaged copy.
                path = Path(
                    hf_hub_download(self.repository, name, revision=self.revision, force_download=again)
                )
                if self._is_sound(path, name, recheck=True):
                    return path
        except Exception as error:  # The hub's client passes on the errors of whichever HTTP library it uses.
            cause = type(error).__name__
        raise MissingDataError(
            f"{name} of {self.repository} is missing or damaged, and could not be downloaded ({cause}). "
            f"Check the connection, or set {self.variable} to a folder that holds {wanted}."
        )
