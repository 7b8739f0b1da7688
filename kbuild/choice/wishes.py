"""What a writer wants of a word."""

from collections.abc import Sequence
from typing import NamedTuple

from kbuild.errors import KbuildError

QUALITIES = ("pejorative", "favorable", "loaded", "formal", "forceful", "concrete", "florid", "familiar")
BASES = ("inferred", "labelled", "stated")
PARTS_OF_SPEECH = {
    "n": "n",
    "v": "v",
    "a": "a",
    "r": "r",
    "noun": "n",
    "verb": "v",
    "adjective": "a",
    "adverb": "r",
    "adj": "a",
    "adv": "r",
}

OneOrMore = str | Sequence[str] | None


class Wishes(NamedTuple):
    names: tuple[str, ...]
    """As ``pick/rank.rq`` knows them: "least pejorative"."""
    implies: tuple[str, ...]
    avoids: tuple[str, ...]
    basis: str
    offensive: bool
    """Whether to show slurs and obscenities."""

    @property
    def wants_a_plain_word(self) -> bool:
        return "least pejorative" in self.names or "least loaded" in self.names


def read_wishes(
    least: OneOrMore = None,
    most: OneOrMore = None,
    implies: OneOrMore = None,
    avoids: OneOrMore = None,
    basis: str = "inferred",
    offensive: bool = False,
) -> Wishes:
    ends = {
        "least": [_quality(each) for each in _each(least)],
        "most": [_quality(each) for each in _each(most)],
    }
    if both := set(ends["least"]) & set(ends["most"]):
        raise KbuildError(f"A word cannot be both least and most {both.pop()}. Ask for one of the two.")
    names = tuple(
        dict.fromkeys(f"{end} {quality}" for end, qualities in ends.items() for quality in qualities)
    )
    basis = _one_of(BASES, basis, "a basis")
    return Wishes(names or ("nothing",), _each(implies), _each(avoids), basis, offensive)


def read_pos(pos: str | None) -> str | None:
    return None if pos is None else PARTS_OF_SPEECH[_one_of(tuple(PARTS_OF_SPEECH), pos, "a part of speech")]


def _quality(name: str) -> str:
    return _one_of(QUALITIES, name.lower().replace("favour", "favor"), "a quality")


def _one_of(known: tuple[str, ...], given: str, what: str) -> str:
    if (name := given.strip().lower()) not in known:
        raise KbuildError(f"{given!r} is not {what}. Use one of: {', '.join(known)}.")
    return name


def _each(given: OneOrMore) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())
