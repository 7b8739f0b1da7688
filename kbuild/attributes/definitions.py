"""What definitions say that a thing has. They name the everyday parts that other prose takes for granted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kbuild.attributes.data import DATA, table
from kbuild.attributes.mining import mine
from kbuild.attributes.mining.lexicon import base_form, load_lexicon

_CUES = {name: re.compile(cue.replace("\n", ""), re.IGNORECASE) for name, cue in table("definitions").items()}


def mine_definitions(definitions: Sequence[tuple[str, str]], folder: Path) -> list[Path]:
    """Count pairs of a noun and its definition: as prose, and for the parts that they give the noun."""
    known = set(load_lexicon()["word"].to_pylist())
    claims = (
        f"The {owner} has {part}"
        for noun, definition in definitions
        # The miner would take "boatswain's chair" for a chair, and "trumpets", a plant, for trumpets.
        if noun in known and base_form(noun) == noun
        for owner, part in _claims(noun, definition)
    )
    prose = dict.fromkeys(definition for _, definition in definitions)
    return [
        _mined(prose, folder / "prose.txt", None),
        _mined(claims, folder / "claims.txt", DATA / "defined.toml"),
    ]


def _mined(sentences: Iterable[str], text: Path, patterns: Path | None) -> Path:
    text.write_text("".join(f"{sentence}.\n" for sentence in sentences), "utf-8")
    mine([text], counts := text.with_suffix(".parquet"), patterns=patterns)
    return counts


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
