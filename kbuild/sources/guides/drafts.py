"""An entry as a reader gathers it, and its last checks."""

from dataclasses import dataclass, field
from pathlib import Path

from kbuild.model import Entry, Pos, Problem
from kbuild.sources.entries import check_entry_size, clean_words, mark, plain, slug, text_and_marks
from kbuild.sources.guides.advice import Advice, combined, implied_distinctions, read_advice, with_heading


@dataclass
class Draft:
    line: int
    words: list[str]
    paragraphs: list[str] = field(default_factory=list)
    pos: Pos | None = None
    antonyms: list[str] = field(default_factory=list)
    key: str = ""
    heading: tuple[str, ...] = ()
    """The words that the text stands under or beside."""
    advice: Advice = field(default_factory=Advice)
    """What a table's columns give."""
    topic: str = ""
    """The headings above it."""


def gloss(words: tuple[str, ...], text: str) -> str:
    """A note that stands beside its words, as a paragraph that names them."""
    if plain(text).lower().removeprefix("to ").lstrip("\"'").startswith(words) or not plain(text):
        return text
    return f"{' and '.join(map(mark, words))}: {text}"


def entry_of(path: Path, draft: Draft, source: str) -> Entry | Problem:
    advice = combined([draft.advice, *map(read_advice, draft.paragraphs)])
    advice = with_heading(advice, draft.heading, "\n".join(draft.paragraphs))
    words = clean_words([*draft.words, *advice.words])
    text, marks = text_and_marks(draft.paragraphs)
    check_entry_size(path, draft.line, words, text)
    # "Avoid long sentences and jargon" is about writing, and not about those words.
    is_rule_of_writing = set(words) == set(advice.avoid) and not marks and '"' not in text
    if len(words) < 2 or is_rule_of_writing:
        opening = " ".join(plain(gloss(words[:1], text[:200]) if words else text[:200]).split()[:6] or words)
        return Problem(
            source, f"line {draft.line}", f'left out "{opening}…", which names no two words to compare'
        )
    return Entry(
        source=source,
        # Two words, because a second entry under the same heading must not take the first one's key.
        key=slug(draft.key) or slug(" ".join(words[:2])) or "entry",
        heading=words[0],
        words=words,
        text=text,
        place=f"entry {words[0]}, line {draft.line}",
        pos=draft.pos,
        marks=marks,
        antonyms=clean_words(draft.antonyms),
        given=tuple(implied_distinctions(advice, text, draft.topic)),
    )
