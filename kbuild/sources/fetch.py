"""Bringing the known sources into the cache: from the system's apt where it can, else from the publishers."""

import gzip
import logging
import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import requests
from filelock import FileLock

from kbuild import __version__
from kbuild.errors import KbuildError, MissingDataError
from kbuild.sources import catalog
from kbuild.support.files import open_bytes
from kbuild.support.manifest import checksum
from kbuild.support.progress import progress_bar

log = logging.getLogger(__name__)


class Download(NamedTuple):
    url: str
    sha256: str | None
    """None for a file that its publisher replaces often; its own compression checks are used instead."""
    size: int
    """In bytes, roughly. A server that sends far more is cut off."""


class Supply(NamedTuple):
    downloads: tuple[Download, ...]
    """Alternatives, tried in turn."""
    members: tuple[str, ...] = ()
    """The files to keep from an archive or package."""
    apt_packages: tuple[str, ...] = ()
    lines: bytes = b""
    """A pattern for the lines to keep from a file of JSON Lines."""


SUPPLIES = {
    "wordnet": Supply(
        downloads=(
            Download(
                "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip",
                "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
                11_000_000,
            ),
            Download(
                "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.bz2",
                "6c492d0c7b4a40e7674d088191d3aa11f373bb1da60762e098b8ee2dda96ef22",
                9_000_000,
            ),
        ),
        members=("data.*", "index.*", "*.exc", "cntlist.rev", "LICENSE"),
        apt_packages=("wordnet-base", "wordnet-sense-index"),
    ),
    "webster": Supply(
        downloads=(
            Download(
                "https://ftp.gnu.org/gnu/gcide/gcide-0.53.tar.xz",
                "d3acbd984de1ce022d5d139903887b36232e436e30eca2cb0fb1c058dd7f319f",
                15_000_000,
            ),
        ),
        members=("gcide.dict.dz", "CIDE.?"),
        apt_packages=("dict-gcide",),
    ),
    "fernald": Supply(
        downloads=(
            Download(
                "https://raw.githubusercontent.com/GITenberg/"
                "English-Synonyms-and-AntonymsWith-Notes-on-the-Correct-Use-of-Prepositions_28900/"
                "95cb60bf0ca2ff9784c7e79d3d68f4fea9d94629/28900-8.txt",
                "2202a6c47549d31cbe8e5864329f91cca358ee7c16c49c6cac018897961c0bf7",
                1_500_000,
            ),
        )
    ),
    "wiktionary": Supply(
        downloads=(Download("https://kaikki.org/dictionary/raw-wiktextract-data.jsonl.gz", None, 3 * 10**9),),
        # The dump has every language, and reading it all at each build would take many minutes.
        lines=rb'"lang_code": ?"en"',
    ),
}
_SIZE_MARGIN = 3
_APT_SECONDS = 180


class _FetchFailed(KbuildError):
    """One way of getting a source did not work; another may."""


def fetch(name: str, *, force: bool = False, timeout: float = 30) -> Path:
    """Bring a source unless it is here, and say where it is. ``timeout`` limits a server's silence."""
    if model := catalog.hub_model(name):
        return model.files(recheck=force)[-1].parent
    if not force and (found := catalog.find(name)):
        return found
    target = catalog.data_folder(name)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{name}.lock")):
            # Another process may have brought it while this one waited.
            if force or not catalog.find(name):
                _install(name, target, timeout)
    except OSError as error:
        raise KbuildError(
            f"Could not write {target}: {error.strerror or error}. "
            "Set KBUILD_CACHE to a folder that is writable and has free space."
        ) from error
    return catalog.require(name)


def _install(name: str, target: Path, timeout: float) -> None:
    supply = SUPPLIES[name]
    ways: list[Callable[[Path, Path], None]] = [
        partial(_from_publisher, download, supply, timeout) for download in supply.downloads
    ]
    if supply.apt_packages and shutil.which("apt-get") and shutil.which("dpkg-deb"):
        ways.insert(0, partial(_from_apt, supply))
    scratch = target.absolute().with_name(f".{name}.part")
    failures = []
    for way in ways:
        shutil.rmtree(scratch, ignore_errors=True)
        (files := scratch / "files").mkdir(parents=True)
        try:
            way(scratch, files)
            if target.exists():
                target.rename(scratch / "replaced")
            files.rename(target)
            return
        except KbuildError as error:
            failures.append(str(error))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    raise MissingDataError(
        f"Could not fetch {name} ({'; '.join(failures)}). Check the connection and try again, "
        "or download it elsewhere and set KBUILD_DATA to its folder."
    )


def _from_apt(supply: Supply, scratch: Path, files: Path) -> None:
    log.info("Taking %s from apt", " and ".join(supply.apt_packages))
    try:
        _run(["apt-get", "download", *supply.apt_packages], scratch)
    except _FetchFailed:
        # The system's package lists are missing or old, and only root may renew them.
        (scratch / "lists" / "partial").mkdir(parents=True)
        private = ["apt-get", "-o", f"Dir::State::Lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch}"]
        _run([*private, "-o", "Acquire::Languages=none", "update"], scratch)
        _run([*private, "download", *supply.apt_packages], scratch)
    for package in sorted(scratch.glob("*.deb")):
        _run(["dpkg-deb", "--extract", str(package), "unpacked"], scratch)
    for file in (scratch / "unpacked").rglob("*"):
        if file.is_file() and not file.is_symlink() and _is_wanted(file.name, supply.members):
            file.replace(files / file.name)
    if not any(files.iterdir()):
        raise _FetchFailed("apt's packages do not hold the data")


def _run(command: list[str], folder: Path) -> None:
    try:
        subprocess.run(
            command,
            cwd=folder,
            env=os.environ | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_APT_SECONDS,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        last_line = error.stderr.strip().rpartition("\n")[2]
        raise _FetchFailed(f"{command[0]}: {last_line}") from error
    except subprocess.TimeoutExpired as error:
        raise _FetchFailed(f"{command[0]} did not finish") from error


def _from_publisher(download: Download, supply: Supply, timeout: float, scratch: Path, files: Path) -> None:
    path = scratch / download.url.rpartition("/")[2]
    with path.open("wb") as file:
        file.writelines(_blocks(download, timeout))
    if download.sha256 not in (None, checksum(path)):
        raise _FetchFailed(f"{download.url} has the wrong checksum, so it is damaged or has changed")
    if supply.members:
        for member, content in _archive_members(path):
            # Only the last part of a name is used, so nothing lands outside the folder.
            if _is_wanted(base := PurePosixPath(member).name, supply.members):
                (files / base).write_bytes(content.read())
    elif supply.lines:
        with open_bytes(path) as lines, gzip.open(files / path.name, "wb", compresslevel=3) as kept:
            kept.writelines(filter(re.compile(supply.lines).search, lines))
    else:
        path.rename(files / path.name)


def _blocks(download: Download, timeout: float) -> Iterator[bytes]:
    headers = {"User-Agent": f"kbuild/{__version__}", "Accept-Encoding": "identity"}
    received = 0
    try:
        with requests.get(download.url, headers=headers, timeout=timeout, stream=True) as response:
            response.raise_for_status()
            log.info("Downloading %s", download.url)
            with progress_bar(download.url.rpartition("/")[2], response.raw.length_remaining, "B") as bar:
                for block in response.iter_content(2**16):
                    if (received := received + len(block)) > _SIZE_MARGIN * download.size:
                        raise _FetchFailed(f"{download.url} is far larger than it should be")
                    bar.update(len(block))
                    yield block
    except requests.RequestException as error:
        cause = type(error).__name__ if error.response is None else error.response.reason
        raise _FetchFailed(f"{download.url}: {cause}") from error


def _archive_members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            yield from ((name, archive.open(name)) for name in archive.namelist() if not name.endswith("/"))
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield member.name, stream


def _is_wanted(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
