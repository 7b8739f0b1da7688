"""A document's paragraphs: cut where people leave out blank lines, and read for the words that lead them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kbuild.sources.entries import MARK_END, MARK_START, mark, plain
from kbuild.sources.guides.advice import advice_in
from kbuild.sources.guides.bullets import with_bullets_completed
from kbuild.sources.guides.outline import TERM_LEVEL, Block
from kbuild.sources.guides.word_lists import WordList, read_word_list
from kbuild.sources.guides.wordings import pattern

LIST_LABEL = re.compile(r"(?:near[- ])?(?P<kind>syn|ant|opp)(?:onyms?|osites?)?[:.] ", re.IGNORECASE)

_MARKED = rf"{MARK_START}[^{MARK_END}]{{1,400}}{MARK_END}"
_ASIDE = r"(?: ?\([^()]{1,30}\))?"
_MARKED_LIST = rf"{_MARKED}(?:{_ASIDE}(?:[,;]| ?/| vs\.?|,? or|,? and)? {_MARKED}){{0,40}}{_ASIDE}"
_LEADS = (
    re.compile(rf"([^:\n]{{1,400}}?)(?::{MARK_END}?\s|\s(?:--?|–)\s|\s?(?:—|--(?=\w))\s?)"),
    re.compile(rf"({_MARKED_LIST})[.;]?\s+(?=[A-Z{MARK_START}\"“])"),
    # A small letter shows that the word is a headword, though the sentence runs on from it.
    re.compile(rf"(?={MARK_START}[a-z])(?=({_MARKED_LIST})[, ])"),
)
_TERM_ALONE = re.compile(r"[a-z][a-z'’-]{1,30}(?:,? [a-z'’][a-z'’-]{0,30}){0,3}")
_TITLE_ALONE = re.compile(r"[A-Z][a-z'’-]+(?: [a-z'’-]+)?")
_BARE_HEADWORD = re.compile(rf"({_TERM_ALONE.pattern})\.?\s+(?=[A-Z])")
_SENTENCE_END = re.compile(r"""[.!?][)\]"']*$""")
_EXAMPLES = re.compile(
    rf"^[ \t]*{MARK_START}Examples?:?{MARK_END}:?[ \t]*$(?:\n+.*\S.*(?:\n.*\S.*)*)?", re.MULTILINE
)
_NUMBER = re.compile(r"^\d+(?:\.\d+)+\.?\s+(?=[^a-z])")
_MAX_LEAD = 60
_SHORT_LINE = 40
_MAX_LIST_LINES = 30


class Lead(NamedTuple):
    """The words that open a paragraph in bold, or before a colon or a dash."""

    listed: WordList
    opening: str
    rest: str
    is_marked: bool


def lead_of(text: str) -> Lead | None:
    for found in filter(None, (each.match(text) for each in _LEADS)):
        is_marked = re.fullmatch(
            f"{_MARKED_LIST}:?", found[1] + MARK_END * (found[1].count(MARK_START) > found[1].count(MARK_END))
        )
        if found[1].count(MARK_START) and not is_marked:
            continue
        if (
            listed := read_word_list(
                found[1],
                is_certain=bool(is_marked) and plain(found[1]).islower() and len(found[1]) < _MAX_LEAD,
            )
        ) and plain(text[found.end() :]):
            return Lead(listed, plain(found[1]), text[found.end() :], bool(is_marked))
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
    return with_bullets_completed(_cut(_with_terms_joined(blocks)))


def _cut(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.level or block.cells:
            yield block
            continue
        lines = [_NUMBER.sub("", line.strip()) for line in _EXAMPLES.sub("", block.text).strip().split("\n")]
        if len(lines) > 1 and _leads_a_note(*lines[:2]):
            lines[:2] = [f"{mark(plain(lines[0]))}: {lines[1]}"]
        start = 0
        for end in range(1, len(lines) + 1):
            if end == len(lines) or _is_break(lines, start, end):
                if len(plain(text := " ".join(lines[start:end]).strip())) > 1:
                    yield block._replace(line=block.line + start, text=_with_headword_set_off(text))
                start = end


def _leads_a_note(line: str, following: str) -> bool:
    """A term directly above a note that opens in the same case: "whilst" above "use while"."""
    is_title = _TITLE_ALONE.fullmatch(line) and not pattern("<label>").match(line)
    is_term = _TERM_ALONE.fullmatch(plain(line)) if following[:1].islower() else is_title
    is_note = " " in following and not lead_of(following)
    return bool(is_term and is_note and read_word_list(line) and not is_list(line))


def _with_headword_set_off(text: str) -> str:
    """Plain text shows a headword by its small letters alone: "cult  A loaded label. Prefer sect."."""
    found = _BARE_HEADWORD.match(text)
    is_advice = found and read_word_list(found[1]) and advice_in(text[found.end() :])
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
    lead = lead_of(_with_headword_set_off(following) if ends_sentence(last) else following)
    # In wrapped prose a line may open with a marked word by chance.
    is_led = (
        lead
        and lead.rest != following
        and (ends_sentence(last) or len(last) < _SHORT_LINE or _is_led_alike(lines[start], following))
    )
    return bool(is_title or is_led or (ends_sentence(last) and is_list(following)))


def _is_led_alike(line: str, other: str) -> bool:
    signs = [
        (each[0] == MARK_START, found[0][-2:]) for each in (line, other) if (found := _LEADS[0].match(each))
    ]
    return len(signs) == 2 and signs[0] == signs[1]


def _are_two_pieces_of_advice(line: str, following: str) -> bool:
    first, second = advice_in(line), advice_in(following)
    if not first or not second or (ends_sentence(line) and not second[0].is_label):
        return False
    return (
        not following[:1].islower()
        or second[0].is_label
        or bool(second[0].words("avoid") and second[0].words("prefer"))
    )


def _with_terms_joined(blocks: Iterable[Block]) -> Iterator[Block]:
    """In a definition list, terms in a row are one list, and a lone term leads its definition."""
    terms: list[Block] = []
    for block in blocks:
        if block.level == TERM_LEVEL:
            terms.append(block)
            continue
        text = ", ".join(term.text for term in terms)
        if terms and not is_list(text) and not block.level and not block.cells:
            block = Block(terms[0].line, f"{mark(plain(text))}: {block.text.strip()}")
        elif terms:
            yield Block(terms[0].line, text, TERM_LEVEL)
        terms = []
        yield block
