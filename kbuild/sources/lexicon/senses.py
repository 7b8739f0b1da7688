"""The lexicon's tables: ``senses/*.tsv``, ``offensive.tsv`` and ``forms.txt``."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import InputError
from kbuild.model import Dimension, Meaning
from kbuild.support.files import read_text

RATED = (
    Dimension.ATTITUDE,
    Dimension.FORMALITY,
    Dimension.FORCE,
    Dimension.CONCRETENESS,
    Dimension.FLORIDITY,
)
COLUMNS = ("word", "sense", *RATED, "usage", "near", "looser", "remark")

_TAG = re.compile(r"\d{8}-[nvasr]|[nvar]\d?")
_NAMED_SENSE = re.compile(r"(?:^|,) *([^,:]+?) *: *([^,]*)")
_RATING = re.compile(r"[1-8](?:\.\d)?|9|")
_EVERY_SENSE = "*"
_NONE = "-"


class Usage(StrEnum):
    """How a term for people stands today."""

    ORDINARY = ""
    GROUP = "group"
    DATED = "dated"
    DISPUTED = "disputed"


class Row(NamedTuple):
    spelling: str
    """The word with its capitals."""
    ratings: dict[Dimension, float]
    """From 1 to 9."""
    usage: Usage
    is_listed: bool
    """Whether the row gives the near-synonyms, which may be none. Other rows only rate a sense."""
    near: tuple[str, ...]
    """Closest first."""
    looser: tuple[str, ...]
    """Related words that change the meaning."""
    meant: dict[str, Meaning]
    """By listed word in lower case, its sense where the row names one."""
    remark: str
    place: tuple[Path, str]


@dataclass(frozen=True)
class Offences:
    """The slurs and obscenities."""

    senses: dict[str, list[str]]

    def __contains__(self, meaning: object) -> bool:
        assert isinstance(meaning, Meaning)
        tags = self.senses.get(meaning.word, ())
        return _EVERY_SENSE in tags or (meaning.synset or _NONE) in tags


def read_meaning(path: Path, place: str, word: str, tag: str) -> Meaning:
    if not word or not _TAG.fullmatch(tag):
        remedy = "Give a word, then a WordNet 3.0 id such as 02958343-n, or else n, v, a or r"
        raise InputError(path, f"{word!r} and {tag!r} name no sense", remedy, place)
    return Meaning(word.lower(), tag)


@cache
def read_rows(folder: Path) -> dict[Meaning, Row]:
    rows: dict[Meaning, Row] = {}
    for path in sorted(folder.glob("senses/*.tsv")):
        for place, (word, tag, *digits, usage, near, looser, remark) in _table(path, len(COLUMNS)):
            meaning = read_meaning(path, place, word, tag)
            if meaning in rows:
                raise InputError(path, f"has this sense of {word!r} twice", "Join the two rows", place)
            if not all(map(_RATING.fullmatch, digits)) or usage not in _USAGES:
                remedy = (
                    "Rate from 1 to 9, give group, dated or disputed as the usage, or leave the cell empty"
                )
                raise InputError(path, "has a bad rating or usage", remedy, place)
            ratings = {name: float(digit) for name, digit in zip(RATED, digits, strict=True) if digit}
            named = (read_meaning(path, place, *each) for each in _NAMED_SENSE.findall(f"{near},{looser}"))
            rows[meaning] = Row(
                spelling=word,
                ratings=ratings,
                usage=Usage(usage),
                is_listed=bool(near),
                near=_words(near),
                looser=_words(looser),
                meant={each.word: each for each in named},
                remark=remark,
                place=(path, place),
            )
    return rows


@cache
def read_offences(folder: Path) -> Offences:
    rows = _table(folder / "offensive.tsv", 3)
    return Offences({word.lower(): re.split(r",\s*", senses) for _, (word, senses, _) in rows})


def read_forms(folder: Path) -> frozenset[str]:
    return frozenset(filter(None, read_text(folder / "forms.txt").splitlines()))


_USAGES = frozenset(Usage)


def _table(path: Path, width: int) -> Iterator[tuple[str, list[str]]]:
    """The rows under the header. Empty cells at the end of a row can be left out."""
    for number, line in enumerate(read_text(path).splitlines()[1:], start=2):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) > width:
            raise InputError(path, "has more cells than the header", "Remove a tab", f"line {number}")
        if any(cells):
            yield f"line {number}", cells + [""] * (width - len(cells))


def _words(cell: str) -> tuple[str, ...]:
    return () if cell in ("", _NONE) else tuple(word.partition(":")[0].strip() for word in cell.split(","))
