"""A module's Turtle as a file to look things up in, so that a question about a word reads only its part.

kbuild writes one block for each subject, in the subjects' order. So no index is needed beyond a few
landmarks, and a second, small file that leads from a word or an identifier to its subjects.
"""

import json
import mmap
import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

_LANDMARK_BYTES = 16_000
_HEADER = re.compile(rb"\n<[^>\n]+> a owl:Ontology")
_BLOCK_START = re.compile(rb"\n(\S+) ")
_DECLARATION = re.compile(rb" a owl:NamedIndividual, [\w:, ]+ ;\n ")
_SENSE_IRI = re.compile(r"\S+/sense/([^/\s]+)")
# In the blocks of each prefix: what a question can start from.
_KEYS = {
    b"word:": rb'(?:rdfs:label|skos:hiddenLabel) "([^\n]*)"@en',
    b"sense:": rb'kb:synset synset:(\S+)|kb:senseKey "([^\n]*)"',
    b"synset:": rb" (?:ili|wn30):([\w-]+)",
    b"distinction:": rb"(kb:discourages) ",
}
BANS = "kb:discourages"
"""The key of all the distinctions that discourage a word."""
STARTING = "STARTING:"
"""Followed by some letters, the key of all the words that start with them."""


class _SortedFile:
    """Blocks that each start a line with a name and a space, in the order of those names."""

    def __init__(self, path: Path, landmarks: tuple[list[str], list[int]]) -> None:
        with path.open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._names, self._offsets = landmarks
        if self._offsets[-1] != len(self._text):
            raise ValueError("cut short")

    def block(self, name: str) -> bytes:
        after = bisect_left(self._names, f"{name}\0")
        if not after:
            return b""
        start = self._text.find(f"\n{name} ".encode(), self._offsets[after - 1], self._offsets[after])
        return b"" if start < 0 else self._text[start : self._text.find(b" .\n", start) + 2]

    def blocks_starting(self, letters: str) -> bytes:
        first, last = (bisect_left(self._names, each) for each in (letters, f"{letters}\U0010ffff"))
        text = self._text[self._offsets[max(first - 1, 0)] : self._offsets[last]]
        return b"".join(re.findall(rb"\n%b.*" % re.escape(letters.encode()), text))


class Blocks:
    """Raises ``OSError`` or ``ValueError`` for a folder that is damaged."""

    def __init__(self, folder: Path) -> None:
        contents = json.loads((folder / "contents.json").read_bytes())
        self.prefixes: bytes = contents["prefixes"].encode()
        self._blocks, self._keys = (_SortedFile(folder / name, contents[name]) for name in ("blocks", "keys"))

    def block(self, subject: str) -> bytes:
        """Without its classes. Empty if the module does not describe the subject."""
        return _DECLARATION.sub(b"", self._blocks.block(subject), count=1)

    def subjects(self, key: str) -> list[str]:
        if sense := _SENSE_IRI.fullmatch(key):
            return [f"sense:{sense[1]}"]
        if key.startswith(STARTING):
            lines = self._keys.blocks_starting(_name(key.removeprefix(STARTING).encode()).decode())
            return re.findall(r" (word:\S+)", lines.decode())
        return self._keys.block(_name(key.encode()).decode()).decode().split()[1:-1]


def write_blocks(turtle: bytes, folder: Path) -> None:
    """``turtle`` is a module as kbuild wrote it."""
    header = _HEADER.search(turtle)
    assert header, "every module has one"
    subjects: dict[bytes, list[bytes]] = {}
    for key, subject in _keys(turtle, header.start()):
        subjects.setdefault(_name(key), []).append(subject)
    keys = b"".join(b"\n%b %b ." % (key, b" ".join(subjects[key])) for key in sorted(subjects)) + b"\n"
    folder.mkdir()
    (folder / "blocks").write_bytes(turtle)
    (folder / "keys").write_bytes(keys)
    contents = {
        "prefixes": b"".join(re.findall(rb"(?m)^@prefix .*\n", turtle[: header.start()])).decode(),
        "blocks": _landmarks(turtle, turtle.find(b" .\n", header.end())),
        "keys": _landmarks(keys, 0),
    }
    (folder / "contents.json").write_text(json.dumps(contents), "ascii")


def _keys(turtle: bytes, start: int) -> Iterator[tuple[bytes, bytes]]:
    for prefix, pattern in _KEYS.items():
        first = turtle.find(b"\n" + prefix, start)
        if first < 0:
            continue
        end = turtle.find(b" .\n", turtle.rfind(b"\n" + prefix))
        for found in re.compile(pattern).finditer(turtle, first, end):
            opening = turtle.rfind(b"\n" + prefix, 0, found.start()) + 1
            subject = turtle[opening : turtle.find(b" ", opening)]
            for key in found[found.lastindex or 0].split(b'", "'):
                yield key, subject


def _name(key: bytes) -> bytes:
    """Keys that differ only in blanks or escapes share a name, which costs no more than a needless block."""
    return b"_".join(key.replace(b"\\", b"").split()) or b"_"


def _landmarks(text: bytes, start: int) -> tuple[list[str], list[int]]:
    names, offsets = [], []
    while found := _BLOCK_START.search(text, start):
        names.append(found[1].decode())
        offsets.append(found.start())
        start = found.end() + _LANDMARK_BYTES
    return names, [*offsets, len(text)]
