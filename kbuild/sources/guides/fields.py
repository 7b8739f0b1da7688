"""A record's fields, under the many names that people give them, and the entry that they make."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kbuild.sources.entries import clean_words, pos_named
from kbuild.sources.guides.advice import Advice, combined
from kbuild.sources.guides.drafts import Draft, gloss
from kbuild.sources.guides.word_lists import (
    WordList,
    mentioned,
    named_words,
    opens_with,
    read_word_list,
    without_inflections,
)

NAMING_PARTS = ("heading", "group", "words", "avoid", "prefer")
_TITLE_PARTS = ("text", "avoid", "prefer", "words")
_MAX_TITLE_WORDS = 5


class Record(NamedTuple):
    line: int
    parts: defaultdict[str, list[str]]
    """The values, under the names of ``fields.toml``."""

    @classmethod
    def of(cls, line: int, fields: Iterable[tuple[str, str]]) -> "Record":
        parts = defaultdict(list)
        for name, value in fields:
            if (part := part_named(name)) and value.strip():
                parts[part].append(value)
        return cls(line, parts)

    def listed(self, *parts: str) -> WordList:
        values = (value for part in parts for value in self.parts[part])
        lists = [each for value in values if (each := read_word_list(value, is_certain=True))]
        pos = next((each.pos for each in lists if each.pos), None)
        return WordList(clean_words(word for each in lists for word in each.words), pos)

    @property
    def own_words(self) -> WordList:
        """Wherever the record lists them. A heading of several words may be just a topic."""
        heading, others = self.listed("heading"), self.listed("words", "avoid", "prefer")
        is_topic = len(others.words) > 1 and any(" " in word for word in heading.words)
        if is_topic and not mentioned(heading.words, " ".join(self.parts["text"])):
            return others
        listed = self.listed("heading", "words", "avoid", "prefer")
        group = self.listed("group")
        return group if len(listed.words) < 2 <= len(group.words) else listed

    @property
    def advice(self) -> Advice:
        """A column of words to avoid, or to prefer, makes the record's other words the opposite."""
        avoid, prefer = self.listed("avoid").words, self.listed("prefer").words
        if not avoid and not prefer:
            return Advice()
        others = tuple(word for word in self.own_words.words if word not in avoid + prefer)
        return combined([Advice(avoid or others, prefer or others)])

    def draft(self) -> Draft:
        words, pos, _ = self.own_words
        advice = self.advice
        paragraphs = self.parts["text"]
        # "Avoid X; use Y; why" gives its reason of X.
        subject = self.listed("avoid").words or self.listed("heading", "words").words
        if subject and (self.parts["prefer"] or len(words) == 1):
            paragraphs = [
                text if opens_with(subject if advice.words else words, text) else gloss(subject, text)
                for text in paragraphs
            ]
        if len(words) < 2:
            words = without_inflections([*words, *named_words("\n".join(self.parts["text"]))])
        return Draft(
            line=self.line,
            words=[*words],
            paragraphs=paragraphs,
            pos=pos_named("".join(self.parts["pos"])) or pos,
            antonyms=[*self.listed("antonyms").words],
            key="".join(self.parts["key"][:1]),
            heading=subject,
            advice=advice,
        )


def joined(outer: Record, members: list[Record], *, is_certain: bool = False) -> list[Record]:
    """One record, if the members are notes on single words that speak of each other; else the members."""
    lists = [member.own_words.words for member in members]
    words = dict.fromkeys(word for each in lists for word in each)
    if not is_certain and not _belong_together(members, words):
        return members
    outer.parts["heading"] = [word for word in outer.listed("heading").words if word in words]
    outer.parts["words"] += words
    for member, own in zip(members, lists, strict=True):
        outer.parts["text"] += [gloss(own, text) for text in member.parts["text"]]
        outer.parts["antonyms"] += member.parts["antonyms"]
        outer.parts["pos"] = outer.parts["pos"] or member.parts["pos"]
    return [outer]


def _belong_together(members: list[Record], words: Container[str]) -> bool:
    """Whether each treats one word, and most name no word from outside."""
    if len(members) < 2 or any(len(member.own_words.words) != 1 for member in members):
        return False
    looking_outside = sum(any(word not in words for word in member.draft().words) for member in members)
    return 2 * looking_outside < len(members)


def part_named(name: str) -> str | None:
    return _parts().get(_spelled(name))


@cache
def column_named(title: str) -> str:
    """A column's title as a name of ``fields.toml``: "Notes / rationale" is "notes". Empty if it has none."""
    spelled = _spelled(title)
    if spelled in _parts():
        return spelled
    if spelled.count("_") >= _MAX_TITLE_WORDS:
        return ""
    # "Reason to avoid" is text, and "Suggested word" is a word to prefer.
    held = (name for part in _TITLE_PARTS for name in _parts() if _parts()[name] == part and len(name) > 2)
    return next((name for name in held if f"_{name}_" in f"_{spelled}_"), "")


def _spelled(name: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub(r"['’]|\(s\)", "", name.lower())).rstrip("0123456789_").lstrip("_")


@cache
def _parts() -> dict[str, str]:
    names = tomllib.loads(Path(__file__).with_name("fields.toml").read_text("utf-8"))
    return {name: part for part, some in names.items() for name in some.split()}
