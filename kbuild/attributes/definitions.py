"""What definitions say that a thing has. They name the everyday parts that other prose takes for granted."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from kbuild.attributes.mining import mine

DEFINED = "defined"
"""The relation that the counts have."""

_DATA = Path(__file__).with_name("data")
_CUES = {
    name: re.compile(pattern.replace("\n", ""), re.IGNORECASE)
    for name, pattern in tomllib.loads((_DATA / "definitions.toml").read_text("utf-8")).items()
}


def mine_definitions(definitions: Iterable[tuple[str, str]], out: Path) -> None:
    """Count the parts in pairs of a noun and its definition. The sentences are left beside ``out``."""
    text = out.with_suffix(".txt")
    with text.open("w", encoding="utf-8") as file:
        for noun, definition in definitions:
            file.writelines(f"The {owner} has {part}.\n" for owner, part in _claims(noun, definition))
    mine([text], out, patterns=_DATA / "defined.toml")


def _claims(noun: str, definition: str) -> Iterator[tuple[str, str]]:
    for cue in _CUES["opens"].finditer(definition):
        if not _CUES["acts"].search(definition, max(0, cue.start() - 30), cue.start()):
            yield from ((noun, part) for part in _listed(definition[cue.end() :]))
    if whole := _CUES["part_of"].match(definition):
        for owner in _listed(definition[whole.end() :]):
            if len(words := re.sub("^an? ", "", owner).split()) == 1:
                yield words[0], f"a {noun}"


def _listed(text: str) -> list[str]:
    items = _CUES["divides"].split(_CUES["ends"].split(text, maxsplit=1)[0])
    return [item.strip() for item in items if item.strip()]
