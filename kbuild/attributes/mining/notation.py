"""The paper's notation for a pattern, such as ``the * of the C [is|was]``."""

import itertools
import math
import re
from typing import NamedTuple

from kbuild.attributes.alphabet import plain_word
from kbuild.attributes.counts import FREQUENCY
from kbuild.attributes.mining.english import OPEN_TAGS, TAGS
from kbuild.attributes.mining.loops.matches import REACH

MAX_SEQUENCES = 2048

_PIECE = re.compile(r"!?\[[^\]]*\]\S*|\S+")
_ITEM = re.compile(r"(?P<negated>!)?(?P<body>.+?)(?:(?P<optional>\?)|\{(?P<least>\d),(?P<most>\d)\})?")
_SLOT = re.compile(r"([C*])(?::(.+))?")
_WORD = re.compile(r"[a-z]+(?:[-'][a-z]+)*")
_MARKS = {"'s": "<possessive>", ",": "<comma>", ".": "<stop>"}
_NOUN = frozenset({"noun", "plural"})
_CONTENT = frozenset(OPEN_TAGS) - {"name"}


class Item(NamedTuple):
    """What one word of the text must be. ``slot`` is ``C`` for the concept and ``*`` for the feature."""

    words: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    negated: bool = False
    slot: str = ""


class Sequence(NamedTuple):
    """One way to fill a pattern's optional places."""

    relation: str
    items: tuple[Item, ...]

    @property
    def concept(self) -> int:
        return [item.slot for item in self.items].index("C")

    @property
    def outlet(self) -> tuple[str, int]:
        """The relation, and how far after the concept the feature is."""
        features = (at - self.concept for at, item in enumerate(self.items) if item.slot == "*")
        return self.relation, next(features, 0)


class NotationError(ValueError):
    def __init__(self, problem: str, remedy: str) -> None:
        self.problem, self.remedy = problem, remedy


def expand(relation: str, pattern: str, phrases: dict[str, str]) -> list[Sequence]:
    """Every way to fill the pattern's optional places."""

    def phrase(name: re.Match[str]) -> str:
        if name[1] not in phrases:
            raise NotationError(f"there is no phrase {name[0]}", "Define it under [phrases]")
        return phrases[name[1]]

    filled = re.sub(r"\$([\w-]+)", phrase, pattern).replace("’", "'")
    spelled = re.sub(r"(?<=[\w*>\]])('s\b|,(?=\s))", r" \1", filled)
    choices = [_choices(piece) for piece in _PIECE.findall(spelled)]
    if math.prod(map(len, choices)) > MAX_SEQUENCES:
        raise too_many()
    if len(choices) > 2 * REACH + 1:
        raise _too_long()
    sequences = [Sequence(relation, sum(picked, ())) for picked in itertools.product(*choices)]
    for sequence in sequences:
        slots = [item.slot for item in sequence.items if item.slot]
        if sorted(slots) != (["C"] if relation == FREQUENCY else ["*", "C"]):
            remedy = "Write C once for the concept and, except for `frequency`, * once for the feature"
            raise NotationError("has the wrong slots", remedy)
        if max(sequence.concept, len(sequence.items) - 1 - sequence.concept) > REACH:
            raise _too_long()
    return sequences


def _choices(piece: str) -> list[tuple[Item, ...]]:
    """The runs of items that one piece of a pattern allows."""
    parts = _ITEM.fullmatch(piece)
    assert parts
    body, negated = parts["body"], bool(parts["negated"])
    if not negated and (slot := _SLOT.fullmatch(body)):
        unnamed = _NOUN if slot[1] == "C" else _CONTENT
        item = Item(tags=_tags(slot[2].split("|")) if slot[2] else unnamed, slot=slot[1])
    else:
        options = body[1:-1].split("|") if body[0] + body[-1] == "[]" else [body]
        options = [_MARKS.get(option.strip(), option.strip()) for option in options]
        tags = [option for option in options if option[:1] + option[-1:] == "<>"]
        words = [plain_word(option) for option in options if option not in tags]
        if not all(map(_WORD.fullmatch, words)):
            raise NotationError(
                f"{piece[:40]!r} is not understood", "Write a word, a <tag> or [one|of|several]"
            )
        item = Item(frozenset(words), _tags([tag[1:-1] for tag in tags]), negated)
    least, most = (0, 1) if parts["optional"] else (int(parts["least"] or 1), int(parts["most"] or 1))
    if least > most:
        raise NotationError(f"{piece[:40]!r} can never match", "Put the smaller number first")
    return [(item,) * times for times in range(least, most + 1)]


def _tags(names: list[str]) -> frozenset[str]:
    if "any" in names:
        return frozenset(TAGS) - {"name"}
    if unknown := [name for name in names if name not in TAGS]:
        raise NotationError(f"there is no tag {unknown[0][:40]!r}", f"Use any, or one of {', '.join(TAGS)}")
    return frozenset(names) | (_NOUN if "noun" in names else frozenset())


def too_many() -> NotationError:
    return NotationError(f"the optional words allow over {MAX_SEQUENCES} sequences", "Make fewer optional")


def _too_long() -> NotationError:
    return NotationError(f"reaches over {REACH} words from C", "Shorten it")
