"""Finding GCIDE's files, and keeping their parse, which takes seconds."""

from collections.abc import Iterator
from pathlib import Path

from kbuild.errors import InputError
from kbuild.sources import gcide, gcide_markup
from kbuild.sources.gcide import Article, Kind, Passage
from kbuild.support.caching import read_json, versioned_folder, write_json
from kbuild.support.files import read_text

_KINDS = {kind.value: kind for kind in Kind}


def gcide_files(path: Path) -> list[Path]:
    """The files of GCIDE at a path; none if it holds something else."""
    candidates = sorted(path.iterdir()) if path.is_dir() else [path]
    laid_out = [file for file in candidates if file.name.lower().startswith("gcide.dict")]
    return laid_out[:1] or [file for file in candidates if file.match("CIDE.[A-Z]")]


def cached_articles(path: Path, *, synonyms_only: bool = False) -> list[Article]:
    """The articles of 1913. ``synonyms_only`` keeps just those that list synonyms, and is much quicker."""
    files = gcide_files(path)
    if not files or not files[0].is_file():
        raise InputError(path, "is not GCIDE", "Run `kbuild data fetch --force webster`")
    folder = versioned_folder("gcide", code=["sources/gcide*.py"], inputs=files)
    cached = folder / ("synonyms.json" if synonyms_only else "articles.json")
    rows = read_json(cached)
    if rows is None:
        articles = [article for file in files for article in _parse(file, synonyms_only)]
        write_json(cached, articles)
        return articles
    return [
        Article(headword, pos_label, place, [Passage(_KINDS[kind], text) for kind, text in passages])
        for headword, pos_label, place, passages in rows
    ]


def _parse(file: Path, synonyms_only: bool) -> Iterator[Article]:
    if file.name.startswith("CIDE."):
        return gcide_markup.read_articles(read_text(file), file.name, synonyms_only=synonyms_only)
    return gcide.read_articles(read_text(file), synonyms_only=synonyms_only)
