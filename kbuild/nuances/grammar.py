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
    has_phrase: bool = True
    has_tone: bool = True
    of_things: bool = False


class Context(NamedTuple):
    before: Pattern
    unless: Pattern
    after: Pattern
    lists: Sequence[str]
    sections: Sequence[str] = ()
    named: bool = False
    among_attitudes: bool = False


@cache
def grammar_rules() -> dict[str, Any]:
    files = (Path(__file__).with_name(f"{name}.toml") for name in ("grammar", "remarks", "learning"))
    return {key: value for file in files for key, value in tomllib.loads(file.read_text("utf-8")).items()}


class Grammar:
    def __init__(self, cues: Cues) -> None:
        rules = grammar_rules()
        self.cues = cues
        verbs = (form for kind in DENOTATIONAL for form in _verb_patterns(cues[f"denotational.{kind}"]))
        self.word_nouns = frozenset(
            form for noun in cues["reference.nouns"] for form in (noun, regular_forms(noun)[0])
        )
        derived = {"cue_verb": " | ".join(dict.fromkeys(verbs)), "word": sorted(self.word_nouns)}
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
        self.frames = [Frame(**each | {"pattern": book.compile(each["pattern"])}) for each in rules["frames"]]

        def context(before: str = "", unless: str = "!()", after: str = "", **traits: Any) -> Context:
            return Context(
                book.compile(f"({before}) $"), book.compile(f"({unless}) $"), book.compile(after), **traits
            )

        self.contexts = [context(**each) for each in rules["contexts"]]


def _single_words(cues: Cues) -> Iterator[tuple[str, str]]:
    """A verb stands for the whole of its cue, in each of its forms: "refers" for "refer to"."""
    for name, phrases in cues.items():
        for first, *rest in (phrase.split() for phrase in phrases if name != UNSORTED):
            is_verb = name.startswith("denotational") and first not in ("have", "with", "in")
            if is_verb or not rest:
                yield from ((form, name) for form in (first, *regular_forms(first) * is_verb))


def _verb_patterns(phrases: Sequence[str]) -> Iterator[str]:
    """Each cue's verb, as a pattern that fits its forms: "refer~" for "refer to"."""
    irregular = {"have": "(has | have | having)", "say": "said", "speak": "spoken"}
    for first, *rest in map(str.split, phrases):
        if first not in ("with", "in"):
            yield irregular.get(first, f"{first}~") if rest else f"{first}~"
