"""The patterns of ``grammar.toml`` and ``remarks.toml``, compiled with a set of cues."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.english.inflection import regular_forms
from kbuild.model import DistinctionClass, Frequency, Strength
from kbuild.nuances.cues import UNSORTED, Cues
from kbuild.nuances.patterns import Pattern, PatternBook

DENOTATIONAL = tuple(kind for kind in DistinctionClass if kind.is_denotational)


class Frame(NamedTuple):
    name: str
    pattern: Pattern
    has_phrase: bool
    has_tone: bool
    of_things: bool


class Context(NamedTuple):
    lists: Sequence[str]
    sections: Sequence[str]
    named: bool
    among_attitudes: bool
    before: Pattern
    unless: Pattern
    after: Pattern


@cache
def grammar_rules() -> dict[str, Any]:
    files = (Path(__file__).with_name(f"{name}.toml") for name in ("grammar", "remarks", "learning"))
    return {key: value for file in files for key, value in tomllib.loads(file.read_text("utf-8")).items()}


class Grammar:
    def __init__(self, cues: Cues) -> None:
        rules = grammar_rules()
        self.cues = cues
        verbs = {kind: list(_inflected(cues[f"denotational.{kind}"])) for kind in DENOTATIONAL}
        self.word_nouns = frozenset(
            form for noun in cues["reference.nouns"] for form in (noun, regular_forms(noun)[0])
        )
        derived = {
            "cue": [phrase for phrases in verbs.values() for phrase in phrases],
            "cue_verb": " | ".join(
                dict.fromkeys(
                    phrase.split(" <between>")[0]
                    for phrases in verbs.values()
                    for phrase in phrases
                    if not phrase.startswith(("with~", "in~"))
                )
            ),
            "word": sorted(self.word_nouns),
        }
        book = PatternBook({**cues, **derived, **rules["pieces"]})
        self.encode = book.encode
        self.patterns = {name: book.compile(pattern) for name, pattern in rules["patterns"].items()}
        self.cue_lists = dict(reversed(list(_single_words(cues))))
        """The name of the list that each word is in."""
        self.frequencies = {level: book.compile(f"<frequency.{level}>") for level in Frequency}
        self.strengths = {
            level: book.compile(f"<strength.{level}>") for level in (Strength.LOW, Strength.HIGH)
        }
        self.degrees = {name: book.compile(f"<degree.{name}>") for name in ("more", "most", "less", "least")}
        self.frames = [
            Frame(
                frame["name"],
                book.compile(frame["pattern"]),
                frame.get("has_phrase", True),
                frame.get("has_tone", True),
                frame.get("of_things", False),
            )
            for frame in rules["frames"]
        ]
        self.contexts = [
            Context(
                context["lists"],
                context.get("sections", ()),
                context.get("named", False),
                context.get("among_attitudes", False),
                book.compile(f"({context.get('before', '')}) $"),
                book.compile(f"({context.get('unless', '!()')}) $"),
                book.compile(context.get("after", "")),
            )
            for context in rules["contexts"]
        ]


def _single_words(cues: Cues) -> Iterator[tuple[str, str]]:
    """A verb stands for the whole of its cue, in each of its forms: "refers" for "refer to"."""
    for name, phrases in cues.items():
        for first, *rest in (phrase.split() for phrase in phrases if name != UNSORTED):
            is_verb = name.startswith("denotational") and first not in ("have", "with", "in")
            if is_verb or not rest:
                yield from ((form, name) for form in (first, *regular_forms(first) * is_verb))


def _inflected(phrases: Sequence[str]) -> Iterator[str]:
    """Turn "refer to" into a pattern that also fits "refers chiefly to"."""
    irregular = {"have": "(has | have | having)", "say": "said", "speak": "spoken"}
    for phrase in phrases:
        first, *rest = phrase.split()
        head = irregular.get(first, f"{first}~") if rest else f"{first}~"
        yield " <between> ".join([head, *rest])
