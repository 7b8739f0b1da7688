"""Definitions that explain one word by another, as "a clumsy mistake" does."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kbuild.model import Pos
from kbuild.sources import webster as websters
from kbuild.sources.catalog import WEBSTER, WIKTIONARY
from kbuild.sources.wiktionary import read_wiktionary

CUES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

_OUT_OF_USE = frozenset(CUES["out_of_use"])
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_JOINT = r",? (?:and|or) |, "
_BARE_WORD = re.compile(r"(?:to |an? )?([a-z-]+(?: [a-z-]+)?)")
_SHAPES = {
    pos: [
        (
            modifier,
            re.compile(
                shape.replace("KIND", r"(?P<kind>[a-z-]+)(?: or [a-z-]+)?").replace(
                    "MODIFIERS", rf"(?P<modifiers>[a-z-]+(?:(?:{_JOINT})[a-z-]+){{0,2}})"
                )
            ),
        )
        for modifier, shapes in CUES["shapes"].get(pos, {}).items()
        for shape in shapes
    ]
    for pos in Pos
}


class Definition(NamedTuple):
    source: str
    gloss: str


Definitions = dict[tuple[str, Pos], list[Definition]]
"""The current senses of lower-case words, in their dictionaries' order."""


class Narrowing(NamedTuple):
    """What a definition adds to a wider word."""

    kind: str
    modifiers: list[str]
    modifier_pos: Pos
    are_alternatives: bool


def read_definitions(webster: Path | None, wiktionary: Path | None) -> Definitions:
    found: Definitions = defaultdict(list)
    for entry in read_wiktionary(wiktionary) if wiktionary else ():
        for sense in entry.senses if entry.word.islower() else ():
            if not (sense.form_of or sense.spelling_of) and _OUT_OF_USE.isdisjoint(sense.labels):
                gloss = "; ".join([sense.gloss, *sense.synonyms])
                found[entry.word, entry.pos].append(Definition(WIKTIONARY.id, gloss))
    for each in websters.definitions(webster) if webster else ():
        if each.pos and not each.field and _OUT_OF_USE.isdisjoint(each.labels):
            found[each.headword.lower(), each.pos].append(Definition(WEBSTER.id, each.gloss))
    return dict(found)


def equivalents(gloss: str) -> list[str]:
    """The words that make up a clause by themselves: "to *leave*; to *quit*"."""
    words: list[str] = []
    for clause in _clauses(gloss):
        parts = [_BARE_WORD.fullmatch(part) for part in re.split(_JOINT, clause)]
        if all(parts) and " and " not in clause:
            words += [part[1] for part in parts if part]
    return words


def narrowings(gloss: str, pos: Pos) -> Iterator[Narrowing]:
    for clause in _clauses(gloss):
        for modifier, shape in _SHAPES[pos]:
            if found := shape.fullmatch(clause):
                modifiers = re.split(_JOINT, found["modifiers"])
                yield Narrowing(found["kind"], modifiers, Pos[modifier.upper()], " or " in found["modifiers"])


def _clauses(gloss: str) -> list[str]:
    return [" ".join(clause.split()) for clause in re.split("[;.:]", _ASIDE.sub("", gloss.lower()))]
