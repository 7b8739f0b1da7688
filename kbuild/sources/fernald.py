"""Fernald's *English Synonyms and Antonyms*, in Project Gutenberg's plain text."""

import re
from collections.abc import Iterator

from kbuild.model import Entry, Problem
from kbuild.sources.catalog import FERNALD
from kbuild.sources.entries import (
    Dictionary,
    clean_words,
    mark,
    pos_named,
    slug,
    text_and_marks,
    with_unique_keys,
)

_PART_ONE = re.compile(r"^PART I\.\n+SYNONYMS, ANTONYMS AND PREPOSITIONS\.$", re.MULTILINE)
_END_OF_PART_ONE = "\nSUGGESTIONS TO THE TEACHER."
_HEADING = re.compile(r"^([A-Z][A-Z -]*)(?:, _(\w+)\._|\.)\n+(?=Synonyms?:)", re.MULTILINE)
_SECTION = re.compile(r"^(Synonym|Antonym|Preposition)s?:$", re.MULTILINE)
_ITALICS = re.compile(r"_([^_]+)_")
_CROSS_REFERENCE = re.compile(
    r"\(?\b(?:Compare|See)(?: also)?(?: (?:the )?(?:synonyms|antonyms) (?:for|of|under))? "
    r"[A-Z]{2,}(?:[A-Z;, -]|_\w+\._|\band\b)*\.?\)?"
)


def is_fernald(text: str) -> bool:
    return "fernald" in text[:20_000].lower() and _PART_ONE.search(text) is not None


def read_fernald(text: str) -> Dictionary:
    """The entries of Part I; the rest of the book is exercises."""
    text = text.partition(_END_OF_PART_ONE)[0]
    entries, problems = [], []
    for heading, body, line in _articles(text):
        name, label = heading.groups()
        place = f"entry {name}, line {line}"
        parts = _SECTION.split(body)
        sections = dict(zip(parts[1::2], parts[2::2], strict=True))
        synonyms, paragraphs = _list_and_prose(sections["Synonym"])
        if not synonyms:
            if paragraphs:  # Without any, the entry only points to another one.
                problems.append(Problem(FERNALD.id, place, "lists no synonyms"))
            continue
        prose, marks = text_and_marks(paragraphs)
        entries.append(
            Entry(
                source=FERNALD.id,
                key=slug(f"{name} {label or ''}"),
                heading=name.lower(),
                words=clean_words([name, *synonyms]),
                text=prose,
                place=place,
                pos=pos_named(label or ""),
                marks=marks,
            )
        )
    return Dictionary(FERNALD, with_unique_keys(entries), tuple(problems))


def _articles(text: str) -> Iterator[tuple[re.Match[str], str, int]]:
    headings = list(_HEADING.finditer(text))
    line, counted = 1, 0
    for heading, end in zip(headings, [each.start() for each in headings[1:]] + [len(text)], strict=False):
        line += text.count("\n", counted, heading.start())
        counted = heading.start()
        yield heading, text[heading.end() : end], line


def _list_and_prose(section: str) -> tuple[tuple[str, ...], list[str]]:
    """Lists are indented by one space, and quotations, which are left out, by more."""
    words: list[str] = []
    paragraphs: list[str] = []
    for block in re.split(r"\n\n+", section.strip("\n")):
        if re.match(r" \S", block) and not paragraphs:
            # "altho(ugh)" gives Fernald's reformed spelling and the usual one.
            words += re.split(r"[,.]\s*|\s{2,}", re.sub(r"[()_]|\[\w\]", "", block))
        elif not block.startswith(" "):
            prose = _CROSS_REFERENCE.sub("", " ".join(block.split())).strip()
            if prose:
                paragraphs.append(_ITALICS.sub(lambda italic: mark(italic[1]), prose))
    # The columns run downwards, in alphabetical order.
    return tuple(sorted(clean_words(each for word in words for each in _alternatives(word)))), paragraphs


def _alternatives(item: str) -> list[str]:
    """The list's "rub off or out" is "rub off" and "rub out"."""
    first, _, second = item.strip().removesuffix(" or").partition(" or ")
    return [first, f"{first.rpartition(' ')[0]} {second}"] if second else [first]
