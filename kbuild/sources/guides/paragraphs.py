"""A document's paragraphs: cut where people leave out blank lines, and read for the words that lead them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kbuild.sources.entries import MARK_END, MARK_START, mark, plain
from kbuild.sources.guides.advice import read_advice
from kbuild.sources.guides.markup import TERM_LEVEL, Block
from kbuild.sources.guides.word_lists import WordList, read_word_list

LIST_LABEL = re.compile(r"(?:near[- ])?(?P<kind>syn|ant|opp)(?:onyms?|osites?)?[:.] ", re.IGNORECASE)

_MARKED = rf"{MARK_START}[^{MARK_END}]{{1,400}}{MARK_END}"
_LEADS = (
    re.compile(rf"([^:\n]{{1,400}}?)(?::{MARK_END}?\s|\s(?:--?|–)\s|\s?(?:—|--(?=\w))\s?)"),
    re.compile(
        rf"((?:{_MARKED}(?:,| ?/| vs\.?| or) ){{0,40}}{_MARKED}(?: \([\w. ]+\))?)"
        rf"\.?\s+(?=[A-Z{MARK_START}\"“])"
    ),
)
_TERM_ALONE = re.compile(r"[a-z][a-z'’-]{1,30}(?:,? [a-z'’-]{1,30}){0,3}")
_BARE_HEADWORD = re.compile(rf"({_TERM_ALONE.pattern})\.?\s+(?=[A-Z])")
_SENTENCE_END = re.compile(r"""[.!?][)\]"']*$""")
_SHORT_LINE = 40
_MAX_LIST_LINES = 30


class Lead(NamedTuple):
    """The words that open a paragraph in bold, or before a colon or a dash."""

    listed: WordList
    opening: str
    rest: str


def lead_of(text: str) -> Lead | None:
    for pattern in _LEADS:
        found = pattern.match(text)
        if found and (listed := read_word_list(found[1])) and plain(text[found.end() :]):
            unclosed = found[1].count(MARK_START) > found[1].count(MARK_END)
            return Lead(
                listed, found[1].replace(f".{MARK_END}", MARK_END) + MARK_END * unclosed, text[found.end() :]
            )
    return None


def is_list(text: str) -> bool:
    listed = read_word_list(text)
    return listed is not None and len(listed.words) > 1


def is_headword(line: str, following: str) -> bool:
    """A term in small letters on a line of its own, above a new sentence."""
    return bool(
        _TERM_ALONE.fullmatch(plain(line)) and plain(following)[:1].isupper() and read_word_list(line)
    )


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(plain(text)[-10:]) is not None


def paragraphs_of(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in _with_terms_joined(blocks):
        if block.level or block.cells:
            yield block
            continue
        lines = [line.strip() for line in block.text.strip().split("\n")]
        start = 0
        for end in range(1, len(lines) + 1):
            if end == len(lines) or _is_break(lines, start, end):
                if plain(text := " ".join(lines[start:end])):
                    yield Block(block.line + start, _with_headword_set_off(text))
                start = end


def _with_headword_set_off(text: str) -> str:
    """Plain text shows a headword by its small letters alone: "cult  A loaded label. Prefer sect."."""
    found = _BARE_HEADWORD.match(text)
    is_advice = found and read_word_list(found[1]) and read_advice(text[found.end() :]).words
    return f"{found[1]}: {text[found.end() :]}" if found and is_advice else text


def _is_break(lines: list[str], start: int, end: int) -> bool:
    """Whether the lines from ``start`` make a paragraph that ends before the line ``end``."""
    last, following = plain(lines[end - 1]), lines[end]
    if last.endswith(","):
        return False
    if end - start <= _MAX_LIST_LINES and all(line.endswith(",") for line in lines[start : end - 1]):
        so_far = plain(" ".join(lines[start:end]))
        listed = read_word_list(so_far) if is_list(so_far) else None
        starts_anew = not plain(following)[:1].islower() or (
            listed and plain(following).startswith(listed.words)
        )
        if starts_anew and (listed or LIST_LABEL.match(so_far)):
            return True
    if end == start + 1 and is_headword(last, following):
        return True
    if _are_two_pieces_of_advice(last, following):
        return True
    is_whole = not last or ends_sentence(last) or (end == start + 1 and len(last) < _SHORT_LINE)
    if not (is_whole or lead_of(lines[start])):
        return False
    below = plain(lines[end + 1]) if end + 1 < len(lines) else ""
    is_title = (
        plain(following).isupper()
        or LIST_LABEL.match(below)
        or (ends_sentence(last) and is_headword(following, below))
    )
    is_led = lead_of(_with_headword_set_off(following)) if ends_sentence(last) else lead_of(following)
    return bool(is_title or is_led or (ends_sentence(last) and is_list(following)))


def _are_two_pieces_of_advice(line: str, following: str) -> bool:
    first, second = read_advice(line), read_advice(following)
    return bool(first.avoid and second.words) and (not following[:1].islower() or all((*first, *second)))


def _with_terms_joined(blocks: Iterable[Block]) -> Iterator[Block]:
    """In a definition list, terms in a row are one list, and a lone term leads its definition."""
    terms: list[Block] = []
    for block in blocks:
        if block.level == TERM_LEVEL:
            terms.append(block)
            continue
        text = ", ".join(term.text for term in terms)
        if terms and not is_list(text) and not block.level and not block.cells:
            block = Block(terms[0].line, f"{mark(plain(text))}: {block.text}")
        elif terms:
            yield Block(terms[0].line, text, TERM_LEVEL)
        terms = []
        yield block
