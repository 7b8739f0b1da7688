"""A record's fields, under the many names that people give them, and the entry that they make."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kbuild.english.inflection import content_words
from kbuild.sources.entries import clean_words, plain, pos_named
from kbuild.sources.guides.advice import (
    HEADING,
    PRONOUN,
    Ruling,
    advice_in,
    as_part_of_speech,
    is_term,
    limits_of,
    sentences_of,
)
from kbuild.sources.guides.drafts import Draft, gloss
from kbuild.sources.guides.outline import Block
from kbuild.sources.guides.paragraphs import paragraphs_of
from kbuild.sources.guides.word_lists import WordList, mentioned, read_word_list, speak_of_each_other
from kbuild.sources.guides.wordings import pattern

NAMING_PARTS = ("heading", "group", "words", "avoid", "prefer")
_TITLE_PARTS = ("text", "avoid", "prefer", "words")
_MAX_TITLE_WORDS = 6
_MAX_CELL_WORDS = 10
_SHARED_LETTERS = 4
_NOTHING = ("", "none", "n/a", "omit", "null", "~")
_OMIT = re.compile(r"[(\[]?(?:omit|nothing|delete|remove|leave (?:it )?out)[)\]]|omit", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SENTENCE = re.compile(r"[A-Z]\S* .*(?<!etc)[.!?…]|(?:\S+ ){3,}\S+[!?…]|[A-Z][a-z]*(?: [^ ,(]+){6,}")
_PART_OF_TERM = re.compile(r"\((the|an?|people|person)\)")
_POS = re.compile("noun|verb|adjective|adverb", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r"(?:[,;] ?(?:or |and )?| / |(?<=[\"']) or (?=[\"']))(?![^()]*\))")
_LIMITING_NOTE = re.compile(
    r"(?:only (?:when|if|in|as|for|of)|unless|except|when (?:refer|us|describ|talk|writ)\w+"
    r"|as an? (?:noun|verb|adjective))\b[^,]*$",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"(?:^|_)(?:not|never|dont|avoid\w*|non|less|instead_of|rather_than)(?:_|$)")


class Record(NamedTuple):
    line: int
    parts: defaultdict[str, list[str]]
    """The values, under the names of ``fields.toml``."""
    fault: str = ""
    """Why it cannot be read."""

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
    def status(self) -> str:
        return plain(" ".join(self.parts["status"]))

    @property
    def condition(self) -> str:
        """Its own field, or a note that opens like "Only when ..."."""
        notes = (sentence for text in self.parts["text"] for sentence in sentences_of(text)[:1])
        limits = (plain(each).rstrip(".") for each in notes if _LIMITING_NOTE.match(each))
        return plain(" ".join(self.parts["condition"])) or next(limits, "")

    def rulings(self) -> tuple[Ruling, ...]:
        """A field of words to avoid, or to prefer, or a status, puts the record's own words on a side."""
        is_omitted = any(_OMIT.fullmatch(plain(cell)) for cell in self.parts["prefer"])
        side = status_side(self.status) or ("avoid" if is_omitted else "")
        if side == "allow":
            return ()
        avoid, prefer = self._side("avoid", "avoid"), self._side("prefer", "prefer")
        own = "words" if self.parts["words"] else "heading"
        if not avoid and side != "avoid" and all(map(_says_how_to_use, prefer)):
            prefer = []
        if not avoid and (side == "avoid" or (prefer and not side and not self.parts["admitted"])):
            avoid = self._side(own, "avoid")
        elif not prefer and side != "avoid" and (avoid or side) and not self.parts["admitted"]:
            prefer = self._side(own, "prefer")
        return tuple(replace(each, condition=each.condition or self.condition) for each in (*avoid, *prefer))

    def _side(self, part: str, side: str) -> list[Ruling]:
        return [each for value in self.parts[part] for each in _cell_rulings(value, side)]

    def draft(self) -> Draft:
        if self.fault:
            return Draft(self.line, fault=self.fault)
        words, pos, _ = self.own_words
        rulings = self.rulings()
        pos = pos_named("".join(self.parts["pos"])) or pos
        # A status that says more than its keyword is a note too.
        texts = [
            *([] if status_side(self.status, whole=True) else self.parts["status"][:1]),
            *self.parts["text"],
        ]
        has_sides = any(plain(value).strip("-–— ").lower() not in _NOTHING for value in self.parts["avoid"])
        if has_sides and not any(each.side == "avoid" for each in rulings):
            return Draft(self.line, fault="the cell of what to avoid holds a sentence, and no word or phrase")
        if rulings:
            words = clean_words(word for value in self.parts["admitted"] for word in value.split(","))
            words = clean_words([*(each.word for each in rulings), *words])
        elif self.parts["avoid"] or self.parts["prefer"]:
            words = self.listed("heading", "words").words
        return Draft(
            line=self.line,
            heading=words,
            paragraphs=list(paragraphs_of(Block(self.line, text) for text in texts)),
            is_entry=len(words) > 1 and len(self.parts["words"]) + len(self.parts["heading"]) > 1,
            pos=pos,
            key="".join(self.parts["key"][:1]),
            rulings=rulings,
        )


def status_side(status: str, *, whole: bool = False) -> str:
    """The side that a status such as "deprecated" puts a word on. Empty if it is unknown."""
    ending = r"\W*$" if whole else ""
    signs = _file()["statuses"]
    return next((side for side in signs if re.match(f"(?:{signs[side]}){ending}", status, re.IGNORECASE)), "")


def _says_how_to_use(offer: Ruling) -> bool:
    """A column "Use" may say how to use the term, and not what to use in its place."""
    return bool(_POS.fullmatch(offer.word) or pattern("<limit> .* ").match(offer.word))


def _cell_rulings(cell: str, side: str) -> list[Ruling]:
    """The words of a cell. A phrase stays whole, and a remark in brackets may be a condition."""
    is_short = len(cell.split()) < 4
    if spoken := [
        each for advice in advice_in(cell) if advice.is_sure or is_short for each in advice.rulings
    ]:
        return [each for each in spoken if each.side == side and each.word not in (HEADING, PRONOUN)]
    rulings = []
    for line in filter(None, map(plain, cell.split("\n"))):
        if _SENTENCE.fullmatch(line):
            continue
        for item in _BETWEEN_ITEMS.split(_PART_OF_TERM.sub(r"\1", line)):
            aside = " ".join(_ASIDE.findall(item))
            limit = (
                as_part_of_speech(aside.lower()) if _POS.fullmatch(aside) else (limits_of(aside) or ("",))[0]
            )
            term = " ".join(_ASIDE.sub(" ", item.replace("*", "")).split()).strip('"“”.')
            term = term[1:-1] if term[:1] == term[-1:] == "'" else term
            is_frame = "[" in item and not content_words(term.lower())
            if term.lower() not in _NOTHING and is_term(term, _MAX_CELL_WORDS) and not is_frame:
                rulings += [Ruling(each, side, limit) for each in _alternatives(term)]
    return rulings


def _alternatives(term: str) -> list[str]:
    """Two words, in "blind or unsighted" and "chairman/chairwoman". One, in "host/guest" and "he or she"."""
    parts = re.split("/| or ", term)
    if len(parts) != 2 or any(" " in part or len(part) < _SHARED_LETTERS for part in parts):
        return [term]
    one, other = (part.lower() for part in parts)
    are_alike = (
        one[:_SHARED_LETTERS] == other[:_SHARED_LETTERS] or one[-_SHARED_LETTERS:] == other[-_SHARED_LETTERS:]
    )
    return parts if " or " in term or are_alike else [term]


def joined(outer: Record, members: list[Record], *, is_certain: bool = False) -> list[Record]:
    """One record, if the members are notes on single words that speak of each other; else the members."""
    lists = [member.own_words.words for member in members]
    words = dict.fromkeys(word for each in lists for word in each)
    notes = [(own, "\n".join(member.parts["text"])) for member, own in zip(members, lists, strict=True)]
    is_advice = 2 * sum(bool(member.rulings()) for member in members) >= len(members)
    if not is_certain and (is_advice or not speak_of_each_other(notes)):
        return members
    outer.parts["heading"] = [word for word in outer.listed("heading").words if word in words]
    outer.parts["words"] += words
    for member, own in zip(members, lists, strict=True):
        outer.parts["text"] += [gloss(own, text) for text in member.parts["text"]]
        for ruling in member.rulings():
            outer.parts[ruling.side].append(ruling.word)
        outer.parts["admitted"] += own
        outer.parts["pos"] = outer.parts["pos"] or member.parts["pos"]
    return [outer]


def part_named(name: str) -> str | None:
    return _parts().get(_spelled(name))


@cache
def column_named(title: str) -> str:
    """A column's title as a name of ``fields.toml``: "Notes / rationale" is "notes". Empty if it has none."""
    spelled = _spelled(re.sub("[❌✗✘🚫👎]", " not ", title)) or (
        "use" if re.search("[✅✓✔👍]", title) else ""
    )
    if spelled in _parts():
        return spelled
    if spelled.count("_") >= _MAX_TITLE_WORDS:
        return ""
    # "Reason to avoid" is text, and "Suggested word" is a word to prefer.
    held = (name for part in _TITLE_PARTS for name in _parts() if _parts()[name] == part and len(name) > 2)
    name = next((name for name in held if f"_{name}_" in f"_{spelled}_"), "")
    return "avoid" if _NEGATION.search(spelled) and _parts().get(name) != "text" else name


def _spelled(name: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub(r"['’]|\(s\)", "", name.lower())).rstrip("0123456789_").lstrip("_")


@cache
def _parts() -> dict[str, str]:
    return {name: part for part, some in _file()["names"].items() for name in some.split()}


@cache
def _file() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("fields.toml").read_text("utf-8"))
