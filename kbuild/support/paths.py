"""Where the bundled files and the user's cache are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries these folders inside the package; a checkout has them beside it.
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

ONTOLOGY = _BUNDLED / "ontology"
QUERIES = _BUNDLED / "queries"
RELEASE = _BUNDLED / "exports"


def cache_home() -> Path:
    """The user's cache, which may not exist or be writable. KBUILD_CACHE moves it."""
    if chosen := os.environ.get("KBUILD_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("kbuild")


def cache_folder(name: str) -> Path:
    """A writable folder for things that can be made again; a temporary one if the cache is read-only."""
    folder = cache_home() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    except OSError:
        pass
    from kbuild.support.files import stand_in_cache

    folder = stand_in_cache() / name
    folder.mkdir(exist_ok=True)
    return folder
