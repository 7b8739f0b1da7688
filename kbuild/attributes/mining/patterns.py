"""Patterns in the paper's notation, such as ``the * of the C [is|was]``, and the files that hold them."""

import itertools
import math
import re
import tomllib
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.attributes.counts import FREQUENCY
from kbuild.attributes.mining.english import DATA, OPEN_TAGS, TAGS
from kbuild.attributes.mining.loops.matches import REACH
from kbuild.attributes.spelling import plain_word
from kbuild.errors import InputError
from kbuild.files import format_suffix, read_text

BUNDLED = ("default", "paper", "frequency")
MAX_SEQUENCES = 2048
MAX_RELATIONS = 100
MAX_ALIKE = 64

_NAME = re.compile(r"[\w-]+")
_LINE = re.compile(r"(?:([\w-]+)\s*(?::\s|=|\t))?\s*(.*)")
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


@dataclass(frozen=True)
class Patterns:
    sequences: tuple[Sequence, ...]
    compounds: bool
    """Whether a compound of WordNet's is one word."""
    new_compounds: frozenset[str]
    """The relations in which other compounds count as themselves, as well as for their head."""
    text: str

    @property
    def relations(self) -> list[str]:
        return sorted({FREQUENCY, *(sequence.relation for sequence in self.sequences)})

    @property
    def alike(self) -> list[list[Sequence]]:
        """The sequences by outlet. However many of one list match, the pair counts once."""
        outlet = attrgetter("outlet")
        return [list(group) for _, group in itertools.groupby(sorted(self.sequences, key=outlet), outlet)]


class _NotationError(ValueError):
    """A problem and its remedy."""


def read_patterns(source: str | Path | None = None) -> Patterns:
    """A bundled set by name, a TOML file, or a text file of ``relation: pattern`` lines."""
    source = source or "default"
    if isinstance(source, str) and source.lower() in BUNDLED:
        path = DATA / f"{source.lower()}.toml"
        text = path.read_text("utf-8")
    else:
        path = Path(source)
        text = read_text(path, limit=2**20).translate(str.maketrans("“”‘’\xa0", "\"\"'' "))
    settings = _toml_settings(path, text) if format_suffix(path) == ".toml" else _line_settings(text)
    sequences: list[Sequence] = []
    for relation, patterns in settings["relations"].items():
        for pattern in patterns:
            try:
                sequences += _expand(relation, pattern, settings.get("phrases", {}))
                if len(sequences) > MAX_SEQUENCES:
                    raise _too_many()
            except _NotationError as error:
                raise InputError(path, *error.args, f"pattern {pattern[:80]!r}") from None  # type: ignore[call-arg]
    if not 0 < len({sequence.relation for sequence in sequences}) <= MAX_RELATIONS:
        problem = f"must hold from 1 to {MAX_RELATIONS} relations"
        raise InputError(path, problem, "Write patterns such as: the * of the C [is|was]")
    new_compounds = frozenset(settings.get("new_compounds", ()))
    found = Patterns(tuple(dict.fromkeys(sequences)), settings.get("compounds", True), new_compounds, text)
    if len(crowded := max(found.alike, key=len)) > MAX_ALIKE:
        problem = f"has over {MAX_ALIKE} ways to match one pair of words"
        raise InputError(path, problem, "Join words as [one|of|several]", f"relation {crowded[0].relation}")
    return found


def _line_settings(text: str) -> dict[str, Any]:
    relations: dict[str, list[str]] = {}
    for line in map(str.strip, text.split("\n")):
        if line and not line.startswith("#") and (parts := _LINE.fullmatch(line)):
            relations.setdefault((parts[1] or "attribute").lower(), []).append(parts[2].strip('"'))
    return {"relations": relations}


def _toml_settings(path: Path, text: str) -> dict[str, Any]:
    try:
        settings = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(path, f"is not valid TOML ({error})", "Correct it") from None
    expected = {"relations": dict, "phrases": dict, "compounds": bool, "new_compounds": list}
    # Relations may stand at the top of the file too.
    relations = {key: settings.pop(key) for key in list(settings) if key not in expected}
    for key, value in settings.items():
        if not isinstance(value, expected[key]):
            raise InputError(path, f"{key} is not a {expected[key].__name__}", "See docs/mining.md")
    relations |= settings.get("relations", {})
    relations = {name: value if isinstance(value, list) else [value] for name, value in relations.items()}
    lists = {
        "phrases": settings.get("phrases", {}).values(),
        "new_compounds": settings.get("new_compounds", []),
    }
    for name, values in (lists | relations).items():
        if not _NAME.fullmatch(name) or not all(isinstance(value, str) for value in values):
            remedy = 'Write lines such as: attribute = ["the * of the C [is|was]"]'
            raise InputError(path, f"{name!r} is not a name with patterns in quotes", remedy)
    return settings | {"relations": relations}


def _expand(relation: str, pattern: str, phrases: dict[str, str]) -> list[Sequence]:
    def phrase(name: re.Match[str]) -> str:
        if name[1] not in phrases:
            raise _NotationError(f"there is no phrase {name[0]}", "Define it under [phrases]")
        return phrases[name[1]]

    spelled = re.sub(r"(?<=[\w*>\]])('s\b|,(?=\s))", r" \1", re.sub(r"\$([\w-]+)", phrase, pattern))
    choices = [_choices(piece) for piece in _PIECE.findall(spelled)]
    if math.prod(map(len, choices)) > MAX_SEQUENCES:
        raise _too_many()
    if len(choices) > 2 * REACH + 1:
        raise _too_long()
    sequences = [Sequence(relation, sum(picked, ())) for picked in itertools.product(*choices)]
    for sequence in sequences:
        slots = [item.slot for item in sequence.items if item.slot]
        if sorted(slots) != (["C"] if relation == FREQUENCY else ["*", "C"]):
            remedy = "Write C once for the concept and, except for `frequency`, * once for the feature"
            raise _NotationError("has the wrong slots", remedy)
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
            raise _NotationError(
                f"{piece[:40]!r} is not understood", "Write a word, a <tag> or [one|of|several]"
            )
        item = Item(frozenset(words), _tags([tag[1:-1] for tag in tags]), negated)
    least, most = (0, 1) if parts["optional"] else (int(parts["least"] or 1), int(parts["most"] or 1))
    if least > most:
        raise _NotationError(f"{piece[:40]!r} can never match", "Put the smaller number first")
    return [(item,) * times for times in range(least, most + 1)]


def _tags(names: list[str]) -> frozenset[str]:
    if "any" in names:
        return frozenset(TAGS) - {"name"}
    if unknown := [name for name in names if name not in TAGS]:
        raise _NotationError(f"there is no tag {unknown[0][:40]!r}", f"Use any, or one of {', '.join(TAGS)}")
    return frozenset(names) | (_NOUN if "noun" in names else frozenset())


def _too_many() -> _NotationError:
    return _NotationError(f"the optional words allow over {MAX_SEQUENCES} sequences", "Make fewer optional")


def _too_long() -> _NotationError:
    return _NotationError(f"reaches over {REACH} words from C", "Shorten it")
