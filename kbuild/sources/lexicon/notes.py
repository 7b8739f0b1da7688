"""The lexicon's ``notes/*.txt``: what a few words share, and how each differs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import InputError
from kbuild.model import Distinction, DistinctionClass, Frequency, Meaning, PeripheralConcept, Strength
from kbuild.sources.lexicon.senses import read_meaning
from kbuild.support.files import read_text

STATEMENT = re.compile(
    r"(?:(always|usually|sometimes|seldom|never) )?(?:(strongly|faintly) )?"
    r"(denotes|implies|suggests) (\S+(?: \S+){0,3})"
)
GENERAL = "general"

_KINDS = {
    "denotes": DistinctionClass.DENOTATION,
    "implies": DistinctionClass.IMPLICATION,
    "suggests": DistinctionClass.SUGGESTION,
}
_STRENGTHS = {"strongly": Strength.HIGH, None: Strength.MEDIUM, "faintly": Strength.LOW}


class Note(NamedTuple):
    definition: str
    members: dict[Meaning, tuple[Distinction, ...]]
    place: tuple[Path, str]


def read_notes(folder: Path) -> list[Note]:
    return [note for path in sorted(folder.glob("notes/*.txt")) for note in _notes(path)]


def _notes(path: Path) -> Iterator[Note]:
    notes: list[Note] = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        place = f"line {number}"
        if not line.strip():
            continue
        if not line[0].isspace():
            notes.append(Note(line.strip(), {}, (path, place)))
            continue
        if not notes:
            raise InputError(path, "has a word before any definition", "Put a definition above it", place)
        word, tag, statements, *_ = [*line.strip().split("\t", 2), "", ""]
        meaning = read_meaning(path, place, word, tag)
        parts = filter(None, map(str.strip, statements.split(";")))
        notes[-1].members[meaning] = tuple(_distinction(meaning.word, each, path, place) for each in parts)
    yield from notes


def _distinction(word: str, statement: str, path: Path, place: str) -> Distinction:
    if statement == GENERAL:
        return Distinction(word, DistinctionClass.GENERALITY, strength=Strength.HIGH)
    if not (found := STATEMENT.fullmatch(statement)):
        remedy = (
            'Write "general", or one like "sometimes implies haste", with a concept of four words at most'
        )
        raise InputError(path, f"{statement!r} is no statement", remedy, place)
    frequency, strength, verb, concept = found.groups()
    return Distinction(
        word,
        _KINDS[verb],
        Frequency(frequency or Frequency.USUALLY),
        _STRENGTHS[strength],
        concept=PeripheralConcept(concept),
    )
