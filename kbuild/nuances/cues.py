"""The cue file: reading it, adding a user's to the bundled one, and writing what was learned."""

import json
import re
import textwrap
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from kbuild.errors import InputError
from kbuild.support.files import read_toml

Cues = Mapping[str, Sequence[str]]
"""Phrases by the name of their list, such as ``frequency.always`` or ``force-low.adjectives``."""

TONE_LISTS = ("labels", "adjectives", "qualifiers", "nouns", "verbs")
IGNORED = "other.words"
UNSORTED = "other.unsorted"
_MAX_CUES = 5000
_PHRASE = re.compile(r"[^\W_][\w'-]*(?: [^\W_][\w'-]*){0,7}")


@cache
def bundled_cues() -> Cues:
    sections = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
    cues = {
        f"{section}.{name}": phrases for section, lists in sections.items() for name, phrases in lists.items()
    }
    tones = [section for section, lists in sections.items() if lists.keys() <= set(TONE_LISTS)]
    empty = [*(f"{tone}.{name}" for tone in tones for name in TONE_LISTS), UNSORTED]
    return cues | {name: [] for name in empty if name not in cues}


def read_cues(path: Path) -> Cues:
    """A user's cue file, checked against the lists that the bundled one has."""
    sections = read_toml(path, 'Write each list as name = ["word", "word"]')
    known = bundled_cues()
    cues: dict[str, list[str]] = {}
    for section, lists in sections.items():
        for key, phrases in lists.items() if isinstance(lists, dict) else [("", lists)]:
            name = f"{section}.{key}".lower()
            if name not in known:
                raise InputError(path, "no such list of cues", _name_choices(name, known), name.strip("."))
            cues.setdefault(name, []).extend(_phrases(path, name, phrases))
    if sum(map(len, cues.values())) > _MAX_CUES:
        raise InputError(path, f"holds more than {_MAX_CUES} cues", "Keep those that the dictionary uses")
    return cues


def _name_choices(name: str, known: Cues) -> str:
    section = name.partition(".")[0]
    if lists := [each.partition(".")[2] for each in known if each.startswith(f"{section}.")]:
        return f"Under [{section}], use {', '.join(lists)}"
    sections = dict.fromkeys(each.partition(".")[0] for each in known)
    return f"Put it under one of [{'], ['.join(sections)}]"


def _phrases(path: Path, name: str, phrases: object) -> list[str]:
    cleaned = []
    for phrase in phrases if isinstance(phrases, list) else [phrases]:
        cleaned.append(" ".join(str(phrase).lower().replace("’", "'").split()))
        if not isinstance(phrase, str) or not _PHRASE.fullmatch(cleaned[-1]):
            raise InputError(
                path, f"{phrase!r} is not a cue", "Write a word or a short phrase, in quotes", name
            )
    return cleaned


def merge_cues(cues: Cues, changes: Cues) -> Cues:
    """Add ``changes``. A phrase that they sort leaves the lists that it was in."""
    moved = {phrase for name, phrases in changes.items() if name != UNSORTED for phrase in phrases}
    return {
        name: [*(phrase for phrase in phrases if phrase not in moved), *changes.get(name, ())]
        for name, phrases in cues.items()
    }


def write_cues(cues: Cues, remark: str, notes: Mapping[str, str]) -> str:
    """The text of a cue file, with ``remark`` at its top and each phrase's note beside it."""
    lines = [f"# {line}" for paragraph in remark.split("\n") for line in textwrap.wrap(paragraph, 100)]
    for name in sorted(name for name in cues if cues[name] or name == IGNORED):
        section, _, key = name.partition(".")
        if f"[{section}]" not in lines:
            lines += ["", f"[{section}]"]
        lines.append(f"{key} = [")
        for phrase in cues[name]:
            note = f"  # {notes[phrase]}" if phrase in notes else ""
            lines.append(f"  {json.dumps(phrase, ensure_ascii=False)},{note}")
        lines.append("]")
    return "\n".join(lines) + "\n"
