"""What every dictionary reader shares: its result, and the making of entries from marked-up text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kbuild.model import Entry, Pos, Problem, Source

MAX_ENTRY_CHARACTERS = 200_000
MAX_ENTRY_WORDS = 300
MAX_WORD_CHARACTERS = 100

MARK_START, MARK_END = "\x02", "\x03"
"""Readers put these around words in italics or bold, whatever their format uses."""

_MARKS = re.compile(f"([{MARK_START}{MARK_END}])")
_PLAIN_PUNCTUATION = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "\xad": None, "\u200b": None, "\ufeff": None}
)
_DEFINED_WORD = re.compile(
    r"(?:^|(?<=[.;] ))(?:[Tt]o |[Aa]n? )?([A-Za-z][a-z-]{2,30}) (?:(?:usually|often|always|may) )?"
    r"(?:signif(?:y|ies)|denotes?|impl(?:y|ies)|expresses|suggests?|connotes?|means"
    r"|is the \w+ (?:word|term)|is (?:(?:\w+ly|more|less|often|an?) )?"
    r"(?:pejorative|derogatory|offensive|(?:dis)?approving|(?:un)?favou?rable|neutral|(?:in)?formal|slang))\b",
    re.MULTILINE,
)
_NOT_DEFINED = "this that these they each both all neither either which and but also the some may"
_POS_NAMES = {
    Pos.NOUN: ("n", "noun", "nouns"),
    Pos.VERB: ("v", "vb", "vt", "vi", "verb", "verbs"),
    Pos.ADJECTIVE: ("a", "s", "adj", "adjective", "adjectives"),
    Pos.ADVERB: ("r", "adv", "adverb", "adverbs"),
}
_POS_OF_NAME = {name: pos for pos, names in _POS_NAMES.items() for name in names}


@dataclass(frozen=True, slots=True)
class Dictionary:
    source: Source
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...] = ()


def mark(text: str) -> str:
    return f"{MARK_START}{text}{MARK_END}"


def straightened(text: str) -> str:
    """One line of text with straight quotes."""
    return " ".join(text.translate(_PLAIN_PUNCTUATION).split())


def plain(marked: str) -> str:
    """One line of text with straight quotes and no marks."""
    return straightened(_MARKS.sub("", marked))


def text_and_marks(paragraphs: Iterable[str]) -> tuple[str, tuple[tuple[int, int], ...]]:
    """The paragraphs, one a line, and the spans that were marked in them."""
    lines = map(straightened, paragraphs)
    pieces: list[str] = []
    spans = []
    length = depth = start = 0
    for piece in _MARKS.split("\n".join(line for line in lines if line)):
        if piece == MARK_START:
            start = start if depth else length
            depth += 1
        elif piece == MARK_END:
            if depth == 1 and length > start:
                spans.append((start, length))
            depth = max(depth - 1, 0)
        else:
            pieces.append(piece)
            length += len(piece)
    return "".join(pieces), tuple(spans)


def clean_words(words: Iterable[str]) -> tuple[str, ...]:
    """Listed words as the model wants them: lower case, each once, without punctuation around them."""
    cleaned = (plain(word).lower().strip(' .,;:!?"*_-–—') for word in words)
    return tuple(dict.fromkeys(word for word in cleaned if word))


def defined_words(text: str) -> list[str]:
    """The words that open a statement of meaning, as "thrift" does in "Thrift implies care"."""
    return [word for word in clean_words(_DEFINED_WORD.findall(text)) if word not in _NOT_DEFINED.split()]


def pos_named(name: str) -> Pos | None:
    """The part of speech that a label such as "v. t." or "Adjective" names."""
    first = re.search("[a-z]+", name.lower())
    return _POS_OF_NAME.get(first.group()) if first else None


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower().replace("'", "")).strip("-")


def size_fault(words: tuple[str, ...], text: str = "") -> str:
    """Which limit an entry passes; empty if none."""
    if len(words) > MAX_ENTRY_WORDS:
        return f"the entry has more than {MAX_ENTRY_WORDS} words to compare"
    if len(text) > MAX_ENTRY_CHARACTERS:
        return f"the entry is longer than {MAX_ENTRY_CHARACTERS:,} characters"
    if any(len(word) > MAX_WORD_CHARACTERS for word in words):
        return f"the entry lists a word of more than {MAX_WORD_CHARACTERS} characters"
    return ""


def with_unique_keys(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """For a book, whose entries never move: the first keeps its key. A later one adds a word or number."""
    seen: Counter[str] = Counter()
    unique = []
    for entry in entries:
        key = entry.key
        if seen[key]:
            key = slug(" ".join((key, *entry.words[1:2])))
        while seen[key]:
            seen[key] += 1
            key = f"{key}-{seen[key]}"
        seen[key] += 1
        unique.append(replace(entry, key=key))
    return tuple(unique)
