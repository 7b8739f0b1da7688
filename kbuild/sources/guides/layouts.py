"""Finding the entries in a document, however its author laid them out.

An entry starts at a list of words that the text after it goes on to discuss. It also starts at a headword, or
in a table's row.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from kbuild.sources.entries import clean_words, plain
from kbuild.sources.guides.advice import HEADING, advice_in, read_advice, sentences_of
from kbuild.sources.guides.drafts import Draft, gloss
from kbuild.sources.guides.fields import Record, column_named, part_named
from kbuild.sources.guides.outline import TERM_LEVEL, Block
from kbuild.sources.guides.paragraphs import (
    LIST_LABEL,
    Lead,
    ends_sentence,
    is_headword,
    is_list,
    lead_of,
    paragraphs_of,
)
from kbuild.sources.guides.word_lists import (
    WordList,
    discussed_words,
    marked_words,
    mentioned,
    read_word_list,
    speak_of_each_other,
)
from kbuild.sources.guides.wordings import pattern

# A list on a line of its own, or at the start of a paragraph, ranks below every heading.
_LINE_LEVEL = TERM_LEVEL + 1
_LOOK_AHEAD = 12
_MAX_NOTES = 12
_MAX_HOMOGRAPHS = 2
_MARKED_ADVICE = 5
_GLOSSARY_WORDS = 20
_GLOSSARY_ORDER = 0.8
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
    caption: str = ""
    """Its heading, as written."""

    def knows(self, words: Iterable[str]) -> bool:
        return self.listed is not None and set(words) <= set(self.listed.words)


def drafts_of_blocks(blocks: Iterable[Block], title: str = "") -> Iterator[Draft]:
    paragraphs = _without_captions(list(paragraphs_of(blocks)))
    is_glossary = _is_glossary(paragraphs)
    sections = _sections(paragraphs, is_glossary)
    advising = [text for block in paragraphs for text in sentences_of(block.text) if read_advice(text)]
    marked = sum(bool(marked_words(text)) for text in advising)
    trusts_bare_words = marked < max(_MARKED_ADVICE, len(advising) - marked)
    above: list[_Section] = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        above = [*(each for each in above if each.level < section.level), section]
        titles = "\n".join([title, *(each.caption for each in above)])
        if _is_introduction(section, following):
            section.listed = section.title = None
        yield from (
            replace(draft, titles=titles, trusts_bare_words=trusts_bare_words)
            for draft in _drafts(section, is_glossary)
        )


def _without_captions(blocks: list[Block]) -> list[Block]:
    """What leads many paragraphs, such as "Our view:", is no headword."""
    leads = [None if block.level else lead_of(block.text) for block in blocks]
    times = Counter(lead.opening for lead in leads if lead and lead.opening[:1].isupper())

    repeated = (opening for opening, count in times.items() if count > _MAX_HOMOGRAPHS)
    captions = {
        each for each in repeated if not _is_label(each.rstrip(":")) and not LIST_LABEL.match(f"{each} ")
    }
    captions.update(filter(pattern("<caption>").match, times))
    return [
        block._replace(text=lead.rest) if lead and lead.opening in captions else block
        for block, lead in zip(blocks, leads, strict=True)
    ]


def _is_introduction(section: _Section, following: _Section | None) -> bool:
    """A heading such as "Race, age and health" with entries under it is no entry."""
    has_entries = following and following.listed and 0 < section.level < following.level
    is_list_for_sure = section.listed and following and following.level == _LINE_LEVEL
    return bool(has_entries and not is_list_for_sure) and not any(
        discussed_words(block.text) for block in section.blocks
    )


def _sections(blocks: Sequence[Block], is_glossary: bool) -> list[_Section]:
    sections = [_Section(1)]
    subheading: tuple[str, ...] = ()
    for at, block in enumerate(blocks):
        section = sections[-1]
        if block.cells or (is_glossary and not block.level):
            section.blocks.append(block)
        elif label := LIST_LABEL.match(plain(block.text)):
            if label["kind"].lower() == "syn":
                _add_synonyms(sections, block.line, label.string[label.end() :])
        elif (words := _subheading(section, block)) is not None:
            subheading = words
        elif opened := _opened(section, block, blocks[at + 1 : at + 1 + _LOOK_AHEAD]):
            sections.append(
                replace(opened, caption=plain(block.text) if block.level or not opened.blocks else "")
            )
            subheading = ()
        elif not _NO_STATEMENT.match(plain(block.text)) or advice_in(block.text):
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
        lead = _headwords(block)
        if lead and not section.knows(lead.listed.words) and _is_discussed(lead.listed, lead.rest):
            return _Section(block.line, level, lead.listed, blocks=[Block(block.line, lead.rest)])
        return None
    prose = _text_below(level, following)
    is_sentence = not block.level and ends_sentence(block.text) and not plain(block.text).isupper()
    if listed and len(listed.words) > 1:
        if is_sentence:
            is_entry = not section.knows(listed.words) and len(mentioned(listed.words, prose)) > 1
        else:
            is_set_off = block.level > 1 or (
                plain(block.text).islower() and not block.is_item and plain(prose)[:1].isupper()
            )
            is_entry = _is_discussed(listed, prose) or (is_set_off and listed.is_clear and bool(prose))
        if is_entry:
            return _Section(block.line, level, listed)
    elif listed and not is_sentence and not section.knows(listed.words):
        is_headed = (
            is_headword(block.text, prose)
            or mentioned(listed.words, prose)
            or LIST_LABEL.match(plain(prose[:100]))
        )
        is_title = block.level or (
            is_headed and not block.is_item and not pattern("<label>").match(listed.words[0])
        )
        return _Section(block.line, level, title=listed) if is_title else None
    return _Section(block.line, level) if block.level else None


def _is_discussed(listed: WordList, prose: str) -> bool:
    needed = 1 if listed.is_clear else len(listed.words)
    start = plain(prose[:100])
    speaks_of_all = bool(_SPEAKS_OF_ALL.match(start) or pattern(r"<verdict>|<warn>\.").match(start))
    return len(listed.words) > 1 and (speaks_of_all or len(mentioned(listed.words, prose)) >= needed)


def _text_below(level: int, following: Sequence[Block]) -> str:
    texts = []
    for block in following:
        if 0 < block.level <= level or (is_list(block.text) and not ends_sentence(block.text)):
            break
        texts += [block.text, *(text for _, text in block.cells)]
    return " ".join(texts).strip()


def _add_synonyms(sections: list[_Section], line: int, text: str) -> None:
    section = sections[-1]
    listed = read_word_list(text, is_certain=True) or WordList(())
    earlier = section.listed or section.title
    if earlier and not (section.listed and section.blocks and section.level == _LINE_LEVEL):
        section.listed = WordList(earlier.words + listed.words, earlier.pos or listed.pos)
    else:
        sections.append(_Section(line, _LINE_LEVEL, listed))


def _row(block: Block) -> Draft | None:
    """None for a header. In a table with other titles, the first column has the words."""
    names = [column_named(title) for title, _ in block.cells]
    parts = set(map(part_named, names))
    if any(names) and all(plain(text) == title for title, text in block.cells):
        return None
    unnamed = "" if parts & {"text", "avoid", "prefer"} else "text"
    cells = [(name or unnamed, text) for name, (_, text) in zip(names, block.cells, strict=True)]
    if parts.isdisjoint(("heading", "words", "avoid")) and part_named(names[0]) != "prefer":
        if not read_word_list(cells[0][1]):
            return None
        cells[0] = ("words", cells[0][1])
    return Record.of(block.line, cells).draft()


def _drafts(section: _Section, is_glossary: bool) -> list[Draft]:
    """The section's own passage, and one for each headword or row in it."""
    words, pos, _ = section.listed or section.title or WordList(())
    if len(words) == 1 and not section.caption.islower() and pattern("<label>").match(words[0]):
        words = ()
    prose = " ".join(each.text for each in section.blocks)
    own = current = Draft(section.line, _heading(words, section.caption, prose), pos=pos)
    others: list[Draft] = []
    for block in section.blocks:
        led = _row(block) if block.cells else _led(block, is_glossary)
        heading = clean_words(led.heading) if led else ()
        if led and heading and set(heading) <= set(words) and not led.rulings and not is_glossary:
            own.paragraphs += _notes(led)
            current = own
        elif led:
            others.append(led)
            is_closed = block.cells or block.is_item or (section.caption.islower() and not is_glossary)
            current = own if is_closed else led
        elif not block.cells:
            current.paragraphs.append(block)
    if not is_glossary and _are_notes_on_synonyms(others):
        heading = tuple(word for each in others for word in each.heading)
        others = [Draft(others[0].line, heading, [note for each in others for note in _notes(each)], True)]
    return [own, *others]


def _led(block: Block, is_glossary: bool) -> Draft | None:
    """The passage that a paragraph starts, if a headword leads it."""
    lead = _headwords(block)
    if not lead or (is_glossary and not lead.is_marked):
        return None
    heading = _heading(lead.listed.words, lead.opening, lead.rest)
    return Draft(block.line, heading, [Block(block.line, lead.rest)], is_glossary, lead.listed.pos)


def _headwords(block: Block) -> Lead | None:
    lead = None if block.level else lead_of(block.text)
    if not lead or (lead.is_marked and lead.opening.islower()):
        return lead
    first = lead.listed.words[0]
    is_sentence = not lead.opening.islower() and any(word.count(" ") > 2 for word in lead.listed.words)
    is_advice = read_advice(sentences_of(block.text)[0]) and not read_advice(sentences_of(lead.rest)[0])
    return None if _is_label(first) or is_sentence or is_advice else lead


def _is_label(text: str) -> bool:
    return bool(pattern("<label>").match(text) or part_named(text))


def _is_glossary(blocks: Sequence[Block]) -> bool:
    """Whether many paragraphs open with a marked word, in the order of the alphabet."""
    leads = filter(None, map(_headwords, blocks))
    words = [lead.listed.words[0] for lead in leads if lead.is_marked]
    in_order = sum(one < other for one, other in pairwise(words))
    return in_order >= max(_GLOSSARY_WORDS, _GLOSSARY_ORDER * len(words))


def _heading(words: tuple[str, ...], written: str, text: str) -> tuple[str, ...]:
    """ "Master/slave" is one term, unless the text takes its words apart. A capital may show a mere title."""
    if len(words) == 2 and re.fullmatch(r"[\w-]+(?:/| and | or )[\w-]+", written):
        rest = plain(text).lower().replace(written.lower(), "")
        is_apart = mentioned(words, rest) and written.lower() not in marked_words(text) and "and" not in words
        words = words if is_apart or _SPEAKS_OF_ALL.match(rest) or not rest else (written.lower(),)
    return words if written[:1].islower() else tuple(word.capitalize() for word in words)


def _notes(draft: Draft) -> list[Block]:
    return [each._replace(text=gloss(clean_words(draft.heading), each.text)) for each in draft.paragraphs]


def _are_notes_on_synonyms(drafts: list[Draft]) -> bool:
    if len(drafts) > _MAX_NOTES or any(each.rulings for each in drafts):
        return False
    notes = [
        (clean_words(each.heading), " ".join(block.text for block in each.paragraphs)) for each in drafts
    ]
    # "Preferred to X" speaks of its own headword, and would come to speak of them all.
    if any(HEADING in advice.words() for _, text in notes for advice in advice_in(text)):
        return False
    return speak_of_each_other(notes) and any(pattern("<nuance>").search(text) for _, text in notes)
