"""A passage as a reader gathers it, and the entries that it makes."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from kbuild.model import Distinction, Entry, Frequency, Pos, Problem, Strength
from kbuild.model import DistinctionClass as Kind
from kbuild.sources.entries import clean_words, mark, plain, size_fault, slug, text_and_marks
from kbuild.sources.guides.advice import Advice, Ruling, as_part_of_speech
from kbuild.sources.guides.outline import Block
from kbuild.sources.guides.settling import settled
from kbuild.sources.guides.topics import Sentence, Topic, read_sentences, topics_of, with_heading_replaced
from kbuild.sources.guides.word_lists import discussed_words, opens_with, without_inflections
from kbuild.sources.guides.wordings import pattern
from kbuild.support.spreadsheets import inert

_KINDS = {"avoid": Kind.DISCOURAGED, "prefer": Kind.PREFERRED}
_MAX_REASON_SENTENCES = 2
_MAX_REPORTED_WORDS = 4


@dataclass
class Draft:
    line: int
    heading: tuple[str, ...] = ()
    """The words that the text stands under or beside, in the guide's letter case. One may be just a title."""
    paragraphs: list[Block] = field(default_factory=list)
    is_entry: bool = False
    """Whether the layout shows it to be one, whatever its text says."""
    pos: Pos | None = None
    key: str = ""
    rulings: tuple[Ruling, ...] = ()
    """The advice that a record's fields give."""
    given: tuple[Distinction, ...] = ()
    titles: str = ""
    """The headings above it."""
    trusts_bare_words: bool = True
    """False in a guide that puts the words of its advice in quotes or italics."""
    fault: str = ""
    """Why it cannot be read."""


def gloss(words: tuple[str, ...], text: str) -> str:
    """A note that stands beside its words, as a paragraph that names them."""
    if plain(text).lower().removeprefix("to ").lstrip("\"'").startswith(words) or not plain(text):
        return text
    return f"{' and '.join(map(mark, words))}: {text}"


def entries_of(draft: Draft, source: str) -> Iterator[Entry | Problem]:
    """No problem quotes the guide's sentences, since the report is published with the export."""
    words = clean_words([*draft.heading, *(each.word for each in draft.rulings)])
    text = "".join(each.text for each in draft.paragraphs) if words else ""
    if fault := draft.fault or size_fault(words, text):
        yield Problem(source, f"line {draft.line}", f"left out, since {fault}")
        return
    is_read = False
    for topic in _topics(draft, words):
        if fault := size_fault(tuple(topic.words), "".join(each.text for each in topic.sentences)):
            yield Problem(source, f"line {topic.line}", f"left out, since {fault}")
            continue
        rulings, doubts = settled(topic, draft.trusts_bare_words)
        if doubts:
            name = slug(" ".join(clean_words(each.word for each in doubts)[:2]))
            yield from (_doubt(source, topic.line, name, each) for each in doubts)
        if members := _members(draft, topic, rulings):
            is_read = True
            own = draft if topic.heading else Draft(topic.line, titles=draft.titles)
            yield _entry(own, topic, members, rulings, source)
    is_headword = draft.heading and words and (draft.heading[0].islower() or " " not in words[0])
    if is_headword and draft.paragraphs and not is_read:
        yield Problem(
            source, f"line {draft.line}", f'found no advice on "{words[0]}", and no word to compare'
        )


def _members(draft: Draft, topic: Topic, rulings: list[Ruling]) -> tuple[str, ...]:
    """The words of a topic's entry; none if it has nothing to say of them."""
    stated = [*topic.heading, *clean_words(each.word for each in rulings)]
    offered = {word for each in topic.advice for word in each.words()}
    discussed = without_inflections([*stated, *(word for word in topic.words if word not in offered)])
    members = clean_words([*stated, *discussed])
    has_nuance = any(pattern("<nuance>").search(each.text) for each in topic.sentences[:1])
    stands_alone = topic.heading and (draft.is_entry or has_nuance)
    return members if len(members) > 1 or rulings or stands_alone else ()


def _topics(draft: Draft, words: tuple[str, ...]) -> list[Topic]:
    if draft.rulings:
        avoided = tuple(each.word.lower() for each in draft.rulings if each.side == "avoid")
        sentences = read_sentences(draft.paragraphs, avoided)
        # The fields have said what to avoid. The notes beside them can only narrow that.
        limits = [
            each
            for sentence in sentences
            for advice in sentence.advice
            for each in advice.rulings
            if advice.is_sure and each.condition and each.word.lower() in avoided
        ]
        narrowed = {each.word.lower() for each in limits if each.side == "avoid"}
        kept = (each for each in draft.rulings if each.word.lower() not in narrowed)
        return [Topic(draft.line, [*words], sentences, [Advice((*limits, *kept))], words)]
    use = as_part_of_speech(draft.pos.name.lower()) if draft.pos and len(words) == 1 else ""
    sentences = read_sentences(draft.paragraphs, draft.heading, use)
    with_heading_replaced(sentences, draft.heading)
    main = (
        Topic(draft.line, [*words], heading=words) if words and _is_about(draft, words, sentences) else None
    )
    return topics_of(sentences, main)


def _is_about(draft: Draft, words: tuple[str, ...], sentences: list[Sentence]) -> bool:
    """Whether the heading names words that the text treats, and not a subject such as "Age and health"."""
    advice = [
        each for sentence in sentences for each in sentence.advice if each.is_sure and not each.is_guess
    ]
    named = {word for each in advice for word in each.words()}
    named.update(word for sentence in sentences for word in discussed_words(sentence.text))
    is_short_list = len(words) > 1 and all(word.count(" ") < 3 for word in words)
    return (
        draft.is_entry
        or not named.isdisjoint(words)
        or any(pattern("<verdict>").match(plain(each.text)) for each in sentences[:1])
        or (is_short_list and not any(each.words("avoid") for each in advice))
        or (len(words) > 1 and any(plain(each.text).lower().startswith(words) for each in sentences))
        or (
            not advice
            and (draft.heading[0].islower() or (bool(named) and opens_with(words, sentences[0].text)))
        )
    )


def _doubt(source: str, line: int, entry: str, ruling: Ruling) -> Problem:
    cells = ["add", entry, ruling.word.lower(), _KINDS[ruling.side]]
    limit = " ".join(ruling.condition.split()[:_MAX_REPORTED_WORDS])
    row = io.StringIO()
    csv.writer(row).writerow(map(inert, [*cells, *[""] * 5, limit] if limit else cells))
    return Problem(
        source, f"line {line}", f"may be advice; if so, paste into the corrections: {row.getvalue().strip()}"
    )


def _entry(draft: Draft, topic: Topic, words: tuple[str, ...], rulings: list[Ruling], source: str) -> Entry:
    groups = groupby(topic.sentences, key=lambda sentence: sentence.paragraph)
    paragraphs = [" ".join(each.text for each in group) for _, group in groups]
    subject = clean_words(each.word for each in draft.rulings if each.side == "avoid") or clean_words(
        draft.heading
    )
    if paragraphs and subject and not opens_with(subject, paragraphs[0]):
        is_note = draft.rulings or len(subject) == 1 or pattern("<verdict>").match(plain(paragraphs[0]))
        paragraphs[0] = gloss(subject, paragraphs[0]) if is_note else paragraphs[0]
    advice = {(each.word, each.kind, each.condition): each for each in _distinctions(rulings, topic, draft)}
    text, marks = text_and_marks(paragraphs)
    return Entry(
        source=source,
        key=slug(draft.key) or slug(" ".join(words[:2])) or "entry",
        heading=words[0],
        words=words,
        text=text,
        place=f"entry {words[0]}, line {draft.line}",
        pos=draft.pos,
        marks=marks,
        given=(*advice.values(), *draft.given),
    )


def _distinctions(rulings: Iterable[Ruling], topic: Topic, draft: Draft) -> Iterator[Distinction]:
    remarks = [plain(each.text) for each in topic.sentences if not each.advice][:_MAX_REASON_SENTENCES]
    for ruling in rulings:
        for word in clean_words([ruling.word]):
            quote = next(
                (plain(each.text) for each in topic.sentences if word in each.words(ruling.side)), ""
            )
            reason = ruling.reason or (" ".join(remarks) if ruling.side == "avoid" else "")
            limit = ruling.condition
            yield Distinction(
                word, _KINDS[ruling.side], Frequency.USUALLY, sentence=quote, condition=limit, reason=reason
            )
            if pattern("<plain_title>").search(draft.titles):
                level = Strength.HIGH if ruling.side == "avoid" else Strength.MEDIUM
                yield Distinction(word, Kind.FORMALITY, None, level, sentence=quote, condition=limit)
