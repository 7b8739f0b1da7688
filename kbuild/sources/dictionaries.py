"""Any dictionary that kbuild can read, by its path or its known name."""

from collections.abc import Iterator
from pathlib import Path

from kbuild.errors import InputError
from kbuild.sources import catalog, webster
from kbuild.sources.entries import Dictionary
from kbuild.sources.fernald import is_fernald, read_fernald
from kbuild.sources.gcide_cache import gcide_files
from kbuild.sources.guides import read_guide, read_guide_folder, read_guide_text
from kbuild.sources.wiktionary import is_wiktionary

__all__ = ["KNOWN_DICTIONARIES", "Dictionary", "dictionary_prose", "read_dictionary"]

KNOWN_DICTIONARIES = (catalog.WEBSTER.id, catalog.FERNALD.id)


def read_dictionary(path_or_known_name: str | Path) -> Dictionary:
    path = _located(path_or_known_name)
    if gcide_files(path):
        return webster.read_webster(path)
    if path.is_dir():
        return read_guide_folder(path)
    if is_wiktionary(path):
        raise InputError(path, "is from Wiktionary, which compares no words", "Give it to `kbuild build`")
    text = read_guide_text(path)
    return read_fernald(text) if is_fernald(text) else read_guide(path, text)


def dictionary_prose(path_or_known_name: str | Path) -> Iterator[str]:
    """A dictionary's definitions, examples and notes, which serve as a corpus when none is named."""
    path = _located(path_or_known_name)
    if gcide_files(path):
        for definition in webster.definitions(path):
            yield " ".join(f"{text}." for text in (definition.gloss, *definition.examples))
    yield from (entry.text for entry in read_dictionary(path).entries if entry.text)


def _located(path_or_known_name: str | Path) -> Path:
    path = Path(path_or_known_name)
    name = str(path_or_known_name).lower()
    return catalog.require(name) if name in KNOWN_DICTIONARIES and not path.is_file() else path
