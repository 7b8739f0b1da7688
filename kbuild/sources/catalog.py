"""The sources that kbuild knows by name, and where they are on this machine."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kbuild.errors import KbuildError, MissingDataError
from kbuild.model import Source
from kbuild.support.hub import HubModel
from kbuild.support.paths import cache_home

WORDNET = Source(
    "wordnet",
    "WordNet 3.0",
    "WordNet 3.0 licence",
    "Princeton University",
    "https://wordnet.princeton.edu/",
    notice=(Path(__file__).parent / "notices" / "wordnet.txt").read_text("utf-8").strip(),
)
ILI = Source(
    "ili",
    "Collaborative Interlingual Index",
    "CC BY 4.0",
    "Global WordNet Association",
    "https://github.com/globalwordnet/cili",
)
WORDFREQ = Source(
    "wordfreq",
    "wordfreq",
    "CC BY-SA 4.0",
    "Robyn Speer",
    "https://github.com/rspeer/wordfreq",
    notice="wordfreq holds data from the SUBTLEX word lists of Marc Brysbaert and others, which are freely "
    "available, and from OpenSubtitles, Google Books Ngrams, the Leeds Internet Corpus, ParaCrawl "
    "and Wikipedia.",
)
WEBSTER = Source(
    "webster",
    "Webster's Revised Unabridged Dictionary (1913)",
    "public domain",
    "Noah Porter, editor; digitised by MICRA and the GCIDE project",
    "https://gcide.gnu.org.ua/",
)
FERNALD = Source(
    "fernald",
    "English Synonyms and Antonyms",
    "public domain",
    "James C. Fernald; digitised by Project Gutenberg",
    "https://www.gutenberg.org/ebooks/28900",
)
WIKTIONARY = Source(
    "wiktionary",
    "English Wiktionary",
    "CC BY-SA 4.0",
    "Wiktionary's editors",
    "https://en.wiktionary.org/",
)
MODEL = Source(
    "model",
    "all-MiniLM-L6-v2",
    "Apache-2.0",
    "Sentence Transformers; converted to ONNX by Xenova",
    "https://huggingface.co/Xenova/all-MiniLM-L6-v2",
)
CONTEXT_MODEL = Source(
    "context-model",
    "DistilRoBERTa",
    "Apache-2.0",
    "Hugging Face",
    "https://huggingface.co/distilbert/distilroberta-base",
)
SOURCES = {source.id: source for source in (WORDNET, WEBSTER, FERNALD, WIKTIONARY, MODEL, CONTEXT_MODEL)}
RESERVED_IDS = {
    *SOURCES,
    "corpus",
    "ili",
    "lexicon",
    "pattern",
    "scoring-model",
    "vader",
    "wikipedia-counts",
    "wikipedia-edits",
    "wordfreq",
}
"""Of the sources that a build may credit besides a user's dictionaries."""


@dataclass(frozen=True)
class _Sign:
    """How a source is recognised: by the name of a file, which is the source or lies in its folder."""

    patterns: tuple[str, ...]
    is_folder: bool = False
    system_folders: tuple[str, ...] = ()


_SIGNS = {
    "wordnet": _Sign(("index.sense", "wordnet.zip"), is_folder=True, system_folders=("/usr/share/wordnet",)),
    "webster": _Sign(("gcide.dict*", "CIDE.A"), is_folder=True, system_folders=("/usr/share/dictd",)),
    "fernald": _Sign(("fernald*.txt*", "28900*.txt", "pg28900.txt")),
    "wiktionary": _Sign(
        ("wiktionary*.jsonl*", "kaikki.org-dictionary-English*.jsonl*", "raw-wiktextract-data.jsonl*")
    ),
}
_SEARCH_DEPTH = 3


def source_named(name: str) -> Source:
    if name not in SOURCES:
        raise KbuildError(f"No source is named {name!r}. The known ones are {', '.join(SOURCES)}.")
    return SOURCES[name]


def data_folder(name: str) -> Path:
    """Where `kbuild data fetch` puts a source."""
    return cache_home() / "data" / name


def hub_model(name: str) -> HubModel | None:
    """None for a source that is no model."""
    if source_named(name) not in (MODEL, CONTEXT_MODEL):
        return None
    from kbuild.english.embeddings import MINILM
    from kbuild.english.roberta import ROBERTA

    return MINILM if name == MODEL.id else ROBERTA


def find(name: str) -> Path | None:
    """A known source's file or folder: from KBUILD_DATA, the cache, or the system, in that order."""
    if model := hub_model(name):
        return model.folder()
    sign = _SIGNS[name]
    for folder, depth in _places(name):
        for pattern in ("*/" * level + each for level in range(depth) for each in sign.patterns):
            for file in sorted(folder.glob(pattern)):
                if file.is_file():
                    return file.parent if sign.is_folder and file.suffix != ".zip" else file
    return None


def require(name: str) -> Path:
    if found := find(name):
        return found
    raise MissingDataError(
        f"{SOURCES[name].title} is not installed. Run `kbuild data fetch {name}`, "
        "or set KBUILD_DATA to a folder that holds it."
    )


def _places(name: str) -> Iterator[tuple[Path, int]]:
    """Folders to look in, each with the number of levels to search."""
    for folder in filter(None, os.environ.get("KBUILD_DATA", "").split(os.pathsep)):
        yield Path(folder).expanduser(), _SEARCH_DEPTH
    yield data_folder(name), 1
    for system_folder in _system_folders(name):
        yield system_folder, 1


def _system_folders(name: str) -> list[Path]:
    folders = [Path(folder) for folder in _SIGNS[name].system_folders]
    if name == WORDNET.id:
        folders += [root / below for root in _nltk_folders() for below in ("corpora/wordnet", "corpora")]
    return folders


def _nltk_folders() -> list[Path]:
    """NLTK's own search path, without the second that importing it takes."""
    chosen = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    parents = ["~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib", os.environ.get("APPDATA", "~")]
    parents += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    return [Path(folder).expanduser() for folder in (*chosen, *(f"{parent}/nltk_data" for parent in parents))]
