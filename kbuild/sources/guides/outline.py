"""Finding the entries in a document, however its author laid them out.

An entry starts at a list of words that the text after it goes on to discuss. Text under no such list makes
entries of the words that it marks.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kbuild.sources.entries import mark, plain
from kbuild.sources.guides.advice import Advice, combined, offers_heading, read_advice
from kbuild.sources.guides.drafts import Draft, gloss
from kbuild.sources.guides.fields import Record, column_named, part_named
from kbuild.sources.guides.markup import TERM_LEVEL, Block
from kbuild.sources.guides.paragraphs import (
    LIST_LABEL,
    ends_sentence,
    is_headword,
    is_list,
    lead_of,
    paragraphs_of,
)
from kbuild.sources.guides.word_lists import (
    WordList,
    mentioned,
    named_words,
    opens_with,
    read_word_list,
    without_inflections,
)

# A list on a line of its own, or at the start of a paragraph, ranks below every heading.
_LINE_LEVEL = TERM_LEVEL + 1
_LOOK_AHEAD = 12
_SPEAKS_OF_ALL = re.compile(
    r"(?:these|both|all|each|neither|either|the (?:first|former|two|three|words|terms))\b", re.IGNORECASE
)
# Cross-references, and sentences that are shown as right or wrong.
_NO_STATEMENT = re.compile(
    r"(?:see also|see|compare|cf\.)[: ][^.]{1,100}\.?$|(?:for )?examples?(?::|$)"
    r"|(?:wrong|right|(?:in)?correct|yes|no):|[✅❌✓✔✗✘👍👎]",
    re.IGNORECASE,
)


@dataclass
class _Section:
    line: int
    level: int = 0
    listed: WordList | None = None
    title: WordList | None = None
    """A heading that is no list; it may be a topic, or one of the near-synonyms."""
    blocks: list[Block] = field(default_factory=list)
    antonyms: list[str] = field(default_factory=list)
    rows: list[Draft] = field(default_factory=list)
    """Rows of its tables that are entries in themselves."""
    caption: str = ""
    """Its heading, as written."""

    def knows(self, words: Iterable[str]) -> bool:
        return self.listed is not None and set(words) <= set(self.listed.words)


def drafts_of_blocks(blocks: Iterable[Block]) -> list[Draft]:
    sections = _sections(list(paragraphs_of(blocks)))
    drafts: list[Draft] = []
    above: list[_Section] = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        above = [*(each for each in above if each.level < section.level), section]
        topic = "\n".join(each.caption for each in above)
        own = () if _is_introduction(section, following) else _drafts(section)
        drafts += [replace(draft, topic=topic) for draft in (*own, *section.rows)]
    # Text before the first entry is a title or a preface.
    first = next((at for at, draft in enumerate(drafts) if len(draft.words) > 1), 0)
    return drafts[first:]


def _is_introduction(section: _Section, following: _Section | None) -> bool:
    """A heading such as "Race, age and health" with entries under it is no entry, nor is its text."""
    has_entries = following and following.listed and 0 < section.level < following.level
    is_list_for_sure = section.listed and following and following.level == _LINE_LEVEL
    return bool(has_entries and not is_list_for_sure) and not any(
        named_words(block.text) for block in section.blocks
    )


def _sections(blocks: Sequence[Block]) -> list[_Section]:
    sections = [_Section(1)]
    subheading: tuple[str, ...] = ()
    for at, block in enumerate(blocks):
        section = sections[-1]
        if block.cells:
            _add_row(section, block)
        elif label := LIST_LABEL.match(plain(block.text)):
            _add_labelled_list(sections, block.line, label)
        elif (words := _subheading(section, block)) is not None:
            subheading = words
        elif opened := _opened(section, block, blocks[at + 1 : at + 1 + _LOOK_AHEAD]):
            sections.append(replace(opened, caption=plain(block.text)) if block.level else opened)
            subheading = ()
        elif not _NO_STATEMENT.match(plain(block.text)) or read_advice(block.text).words:
            section.blocks.append(block._replace(text=gloss(subheading, block.text)) if subheading else block)
            subheading = ()
    return sections


def _subheading(section: _Section, block: Block) -> tuple[str, ...] | None:
    """For a heading inside an entry, those of the entry's words that it names."""
    if not section.listed or block.level <= section.level:
        return None
    listed = read_word_list(block.text)
    if listed and section.knows(listed.words):
        return listed.words
    return None if is_list(block.text) else ()


def _opened(section: _Section, block: Block, following: Sequence[Block]) -> _Section | None:
    """The section that a block opens, if it opens one."""
    level = block.level or _LINE_LEVEL
    listed = read_word_list(
        re.sub(" [-–—] (?!adj|adv|noun|verb)", ", ", block.text) if block.level else block.text
    )
    if not listed and not block.level:
        lead = lead_of(block.text)
        if lead and not section.knows(lead.listed.words) and _is_discussed(lead.listed, lead.rest):
            return _Section(block.line, level, lead.listed, blocks=[Block(block.line, lead.rest)])
        return None
    prose = _text_below(level, following)
    is_sentence = not block.level and ends_sentence(block.text) and not plain(block.text).isupper()
    if listed and len(listed.words) > 1:
        if is_sentence:
            is_entry = not section.knows(listed.words) and len(mentioned(listed.words, prose)) > 1
        else:
            is_entry = _is_discussed(listed, prose) or (block.level > 1 and listed.is_clear and bool(prose))
        if is_entry:
            return _Section(block.line, level, listed)
    elif listed and not is_sentence and not section.knows(listed.words):
        is_title = (
            block.level
            or is_headword(block.text, prose)
            or mentioned(listed.words, prose)
            or LIST_LABEL.match(plain(prose[:100]))
        )
        return _Section(block.line, level, title=listed) if is_title else None
    return _Section(block.line, level) if block.level else None


def _is_discussed(listed: WordList, prose: str) -> bool:
    needed = 1 if listed.is_clear else len(listed.words)
    speaks_of_all = _SPEAKS_OF_ALL.match(plain(prose[:100])) is not None
    return len(listed.words) > 1 and (speaks_of_all or len(mentioned(listed.words, prose)) >= needed)


def _text_below(level: int, following: Sequence[Block]) -> str:
    texts = []
    for block in following:
        if 0 < block.level <= level or (is_list(block.text) and not ends_sentence(block.text)):
            break
        texts += [block.text, *(text for _, text in block.cells)]
    return " ".join(texts).strip()


def _add_labelled_list(sections: list[_Section], line: int, label: re.Match[str]) -> None:
    section = sections[-1]
    listed = read_word_list(label.string[label.end() :], is_certain=True) or WordList(())
    earlier = section.listed or section.title
    if label["kind"].lower() != "syn":
        section.antonyms += listed.words
    elif earlier and not (section.listed and section.blocks and section.level == _LINE_LEVEL):
        section.listed = WordList(earlier.words + listed.words, earlier.pos or listed.pos)
    else:
        sections.append(_Section(line, _LINE_LEVEL, listed))


def _add_row(section: _Section, block: Block) -> None:
    """A table's row is an entry if it names several new words, and else a note in this section."""
    names = [column_named(title) for title, _ in block.cells]
    parts = set(map(part_named, names))
    if any(names) and all(plain(text) == title for title, text in block.cells):
        return
    unnamed = "" if "text" in parts else "text"
    cells = [(name or unnamed, text) for name, (_, text) in zip(names, block.cells, strict=True)]
    if parts.isdisjoint(("heading", "words", "avoid")):
        cells[0] = ("words", cells[0][1])
    record = Record.of(block.line, cells)
    words = record.own_words.words
    if len(words) > 1 and not section.knows(words):
        section.rows.append(record.draft())
    elif words:
        subject = " and ".join(map(mark, record.listed("avoid").words or words))
        section.blocks += [Block(block.line, f"{subject}: {text}") for text in record.parts["text"]]


class _Paragraph(NamedTuple):
    line: int
    text: str
    lead: tuple[str, ...]
    """The words that it stands beside, as in "stingy: an insult"."""
    words: tuple[str, ...]
    """Those, and the others that it talks about."""
    advice: Advice


def _paragraph(block: Block) -> _Paragraph:
    lead = lead_of(block.text)
    # One form, "word: text", whatever stood between the two.
    text = f"{lead.opening}: {lead.rest}" if lead else block.text
    own = tuple(word for word in lead.listed.words if not part_named(word)) if lead else ()
    return _Paragraph(block.line, text, own, (*own, *named_words(text)), read_advice(text))


def _drafts(section: _Section) -> list[Draft]:
    paragraphs = [_paragraph(block) for block in section.blocks]
    title, pos, _ = section.listed or section.title or WordList(())
    end = _end_of_entry(title, paragraphs)
    words = title if section.listed else _words_of_one_entry(title, paragraphs[:end])
    if not words:
        return _runs_of_paragraphs(paragraphs)
    texts = [paragraph.text for paragraph in paragraphs[:end]]
    heading = tuple(word for word in title if word in words)
    entry = Draft(section.line, [*words], texts, pos, section.antonyms, heading=heading)
    return [entry, *_runs_of_paragraphs(paragraphs[end:])]


def _end_of_entry(title: tuple[str, ...], paragraphs: list[_Paragraph]) -> int:
    """A later paragraph that gives whole advice on other words is an entry of its own."""
    gathered = set(title)
    for at, (_, _, lead, words, advice) in enumerate(paragraphs):
        if at and (lead or advice.avoid) and advice.prefer and gathered.isdisjoint(words):
            return at
        gathered.update(words)
    return len(paragraphs)


def _words_of_one_entry(title: tuple[str, ...], paragraphs: list[_Paragraph]) -> tuple[str, ...]:
    """The words of a section that has no list, unless it holds several entries."""
    led = dict.fromkeys(word for paragraph in paragraphs for word in paragraph.lead)
    looking_outside = sum(1 for each in paragraphs if each.lead and set(each.words) - led.keys())
    if len(led) > 1 and 2 * looking_outside < len(led):
        return (*(word for word in title if word in led), *led)
    if not title or not paragraphs:
        return ()
    named = without_inflections(word for paragraph in paragraphs for word in paragraph.words)
    # Advice that names only one side leaves the other to the title.
    advice = combined(paragraph.advice for paragraph in paragraphs)
    lacks_a_side = not advice.avoid or (not advice.prefer and offers_heading(paragraphs[0].text))
    is_a_side = lacks_a_side and bool(advice.words) and not led and set(named) == set(advice.words)
    if title[0] in named or opens_with(title, paragraphs[0].text) or is_a_side:
        return without_inflections([*title, *named])
    return ()


def _runs_of_paragraphs(paragraphs: list[_Paragraph]) -> list[Draft]:
    """A paragraph joins the one before it unless it compares other words, or warns of a new one."""
    drafts: list[Draft] = []
    gathered: set[str] = set()
    after_advice = False
    for line, text, lead, words, advice in paragraphs:
        subject = lead or advice.avoid
        if (lead and after_advice) or (advice.words and (subject or len(words) == len(advice.words))):
            is_new = bool(subject) and gathered.isdisjoint(subject)
        else:
            is_new = len(set(words)) > 1 and gathered.isdisjoint(words)
        if is_new or not drafts:
            drafts.append(Draft(line, [], heading=lead))
            gathered = set()
        gathered.update(words)
        after_advice = bool(advice.words)
        drafts[-1].words += words
        drafts[-1].paragraphs.append(text)
    return [replace(draft, words=[*without_inflections(draft.words)]) for draft in drafts]
