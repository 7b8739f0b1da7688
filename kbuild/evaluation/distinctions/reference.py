"""A table of labelled distinctions, and the dictionary entries that it is about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from kbuild.errors import InputError
from kbuild.model import Distinction, DistinctionClass, Entry, Frequency, Strength
from kbuild.sources.tables import Row, read_choice, read_table

Reference = Mapping[str, Sequence[Distinction]]
"""Labelled distinctions by the heading, or the key, of their entry."""

_MAX_ROWS_AN_ENTRY = 2000


def read_reference(path: Path) -> Reference:
    """Needs the columns entry, word and class. A missing frequency or strength takes its default."""
    reference = defaultdict(list)
    for row in read_table(path, ["entry", "word", "class"]):
        entry = row.text("entry").lower()
        reference[entry].append(_distinction(path, row))
        if len(reference[entry]) > _MAX_ROWS_AN_ENTRY:
            problem = f"has more than {_MAX_ROWS_AN_ENTRY} rows for one entry"
            raise InputError(path, problem, "Check the entry column", f"line {row.line}")
    if not reference:
        raise InputError(path, "has no rows", "Add a row for each statement of the entries to measure")
    return dict(reference)


def _distinction(path: Path, row: Row) -> Distinction:
    word, kind = row.text("word").lower(), read_choice(path, row, "class", DistinctionClass)
    if not (row.text("entry") and word and kind):
        raise InputError(path, "has no entry, word or class", "Fill in all three", f"line {row.line}")
    frequency = read_choice(path, row, "frequency", Frequency) or Frequency.USUALLY
    strength = read_choice(path, row, "strength", Strength) or Strength.MEDIUM
    if not kind.is_denotational:
        return Distinction(word, kind, frequency if kind.is_attitude else None, strength)
    if not row.text("concept"):
        raise InputError(
            path, f"the {kind} has no concept", "Give its phrase under `concept`", f"line {row.line}"
        )
    return Distinction(word, kind, frequency, strength, row.text("concept"))


def locate(reference: Reference, entries: Sequence[Entry]) -> dict[str, int]:
    """The position of each labelled entry that is there. Of two with one heading, the words decide."""
    named = defaultdict(list)
    for position, entry in enumerate(entries):
        for name in {entry.heading, entry.key}:
            named[name].append(position)
    return {
        name: max(named[name], key=lambda position: _fit(rows, entries[position]))
        for name, rows in reference.items()
        if name in named
    }


def coverage(reference: Reference, entries: Sequence[Entry]) -> int:
    """How much of a reference a dictionary accounts for."""
    return sum(
        _fit(reference[name], entries[position]) for name, position in locate(reference, entries).items()
    )


def _fit(rows: Iterable[Distinction], entry: Entry) -> int:
    return sum((row.word in entry.words) + bool(row.phrase and row.phrase in entry.text) for row in rows)
