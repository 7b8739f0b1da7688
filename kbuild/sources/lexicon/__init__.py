"""kbuild's own lexicon. ``lexicon/README.md`` is its datasheet."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kbuild.model import Meaning, Source
from kbuild.sources.lexicon.notes import Note, read_notes
from kbuild.sources.lexicon.senses import Offences, Row, Usage, read_forms, read_offences, read_rows
from kbuild.support.paths import ONTOLOGY

__all__ = ["FOLDER", "SOURCE", "Lexicon", "group_names", "offensive_words", "read_lexicon", "read_offences"]

FOLDER = ONTOLOGY.with_name("lexicon")
SOURCE = Source("lexicon", "kbuild's lexicon (model-labelled)", "CC BY-SA 4.0", "written by a language model")


@dataclass(frozen=True)
class Lexicon:
    rows: dict[Meaning, Row]
    """A word's usual sense comes first."""
    notes: list[Note]
    offences: Offences
    forms: frozenset[str]
    """Words that are only names or inflections in ordinary use, whatever senses WordNet has."""


@cache
def read_lexicon(folder: Path = FOLDER) -> Lexicon:
    return Lexicon(read_rows(folder), read_notes(folder), read_offences(folder), read_forms(folder))


def offensive_words(folder: Path = FOLDER) -> set[str]:
    """The words that offend in any sense, or in their usual one."""
    offences, usual = read_offences(folder), dict[str, Meaning]()
    for meaning in read_rows(folder):
        usual.setdefault(meaning.word, meaning)
    return {word for word in offences.senses if word not in usual or usual[word] in offences}


def group_names(folder: Path = FOLDER) -> set[str]:
    """The words whose usual sense names a group of people, plainly or not."""
    usual = {meaning.word: row for meaning, row in reversed(read_rows(folder).items())}
    return {word for word, row in usual.items() if row.usage is not Usage.ORDINARY}
