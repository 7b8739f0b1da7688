"""Webster's dictionary of 1913: its notes on synonyms, and its definitions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kbuild.model import Entry, Pos, Problem
from kbuild.sources.catalog import WEBSTER, require
from kbuild.sources.entries import (
    MARK_START,
    Dictionary,
    clean_words,
    defined_words,
    plain,
    pos_named,
    slug,
    text_and_marks,
    with_unique_keys,
)
from kbuild.sources.gcide import Article, Kind
from kbuild.sources.gcide_cache import cached_articles


class Definition(NamedTuple):
    headword: str
    pos: Pos | None
    gloss: str
    labels: tuple[str, ...]
    """In lower case, as printed: "obs.", "colloq.", "low", "in contempt", "often in a bad sense"."""
    examples: tuple[str, ...]
    field: str = ""
    """The subject that the sense belongs to: "law", "bot."."""


_ITEM = r"(?:[Tt]o )?(?:\x02[^\x03]{1,40}\x03|[A-Z][\w-]+(?: [a-z]+)?(?=[,.]))"
_COMPARED_WORDS = re.compile(
    rf"[-\s]*(?:See [^.]*\.[-\s]*)?((?:{_ITEM}(?:[,;.]| and| or|, and) ?)+{_ITEM})(?:[.:]|(?<=\.\x03))\s*"
)
_CROSS_REFERENCE = re.compile(
    r"\(?\b(?:See|Cf\.) (?:also |under |[Ss]yn\. (?:under|of) |Note under )?\x02[^.]*\.\)?"
)
_NOTE_IN_LIST = re.compile(r"\.\x03? +(?:-- *)?(?=\S)| -- ")
_AUTHOR = re.compile(r"\s*--\s?[A-Z0-9].*?(?=$|\"|\[)")
_LABEL = re.compile(r"\[([^\[\]]{1,60})\]")
_REMARK = re.compile(
    r"\b(?:(?:often|usually|sometimes|generally|commonly|now|chiefly|always) )?(?:used )?"
    r"(in (?:contempt|reproach|derision|ridicule|disparagement)|contemptuously|ironically|humorously"
    r"|(?:in|with) an? (?:\w+ or (?:in )?(?:a )?)?(?:bad|good|ill|evil|disparaging|contemptuous) sense"
    r"|(?:term|word|name) of (?:contempt|reproach|endearment|abuse))",
    re.IGNORECASE,
)
_NUMBER_AND_FIELD = re.compile(r"(?:\d+\. ?)?(?:pl\. )?(?:\(([A-Z][^()]{0,30})\) ?)?(?:\([a-z]\) )?")
_SHORTEST_NOTE = 12


def read_webster(path: Path | None = None) -> Dictionary:
    """The notes that tell synonyms apart. ``path`` is GCIDE's file or folder, if not the installed one."""
    entries, problems = [], []
    for article in cached_articles(path or require("webster"), synonyms_only=True):
        for word_list, note in _notes(article):
            entry = _entry(article, word_list, note)
            if len(entry.words) > 1:
                entries.append(entry)
            else:
                problems.append(Problem(WEBSTER.id, entry.place, "the note compares no listed words"))
    return Dictionary(WEBSTER, with_unique_keys(entries), tuple(problems))


def definitions(path: Path | None = None) -> Iterator[Definition]:
    """Every sense, in the dictionary's order."""
    for article in cached_articles(path or require("webster")):
        senses: list[tuple[str, list[str]]] = []
        quotations: list[str] = []
        for kind, text in article.passages:
            if kind is Kind.QUOTATION:
                quotations.append(_AUTHOR.sub("", text))
            else:
                quotations = []
                if kind is Kind.DEFINITION:
                    senses.append((text, quotations))
        for text, quotations in senses:
            if (definition := _definition(article, text, quotations)).gloss:
                yield definition


def _definition(article: Article, text: str, quotations: list[str]) -> Definition:
    start = _NUMBER_AND_FIELD.match(text)
    assert start, "every part of the pattern is optional"
    text = _CROSS_REFERENCE.sub("", text[start.end() :]).replace("\x02", "").replace("\x03", "")
    labels = [part for label in _LABEL.findall(text) for part in re.split(r",? (?:or|and|&) |, ", label)]
    text = _AUTHOR.sub("", _LABEL.sub("", text))
    text, *quoted = text.split('"')
    labels += [remark.group() for remark in _REMARK.finditer(text)]
    gloss, *phrases = re.split(r"[;:,] as, ?", text)
    examples = (example.strip(" .") for example in (*phrases, *quoted[::2], *quotations))
    return Definition(
        headword=article.headword.lower(),
        pos=_pos(article),
        gloss=gloss.strip(" .;"),
        labels=tuple(label.lower().strip() for label in labels),
        examples=tuple(filter(None, examples)),
        field=(start[1] or "").lower(),
    )


def _notes(article: Article) -> Iterator[tuple[str, str]]:
    """Each note after its list of words. GCIDE leaves some notes inside the list's paragraph."""
    word_list = ""
    for kind, text in article.passages:
        if kind is Kind.SYNONYMS:
            word_list, note = _list_and_note(text)
            if len(_CROSS_REFERENCE.sub("", note).split()) >= _SHORTEST_NOTE:
                yield word_list, note
        elif kind is Kind.USAGE and _CROSS_REFERENCE.sub("", text).strip():
            yield word_list, text


def _list_and_note(text: str) -> tuple[str, str]:
    text = text.removeprefix("Syn").lstrip("-. ")
    if re.match(r"(?:[\w'-]+ ){5}", text):
        return "", text
    words, *note = _NOTE_IN_LIST.split(text, maxsplit=1)
    return words, "".join(note)


def _listed(text: str) -> tuple[str, ...]:
    words = clean_words(re.split(r"[;,.]| and (?=\x02)| or (?=\x02)", _LABEL.sub("", text)))
    usable = (word for word in words if re.fullmatch(r"(?!see )[\w'-]+(?: [\w'-]+){0,3}", word))
    return clean_words(word.removeprefix("to ").removeprefix("and ") for word in usable)


def _entry(article: Article, word_list: str, note: str) -> Entry:
    listed = _listed(word_list)
    # The words compared are set in bold, at the start of the note or in place of the list.
    compared = listed if word_list.count(MARK_START) >= len(listed) else ()
    if opening := _COMPARED_WORDS.match(note):
        compared, note = _listed(opening[1]), note[opening.end() :]
    text, marks = text_and_marks([_CROSS_REFERENCE.sub("", note).replace("[]", "").lstrip("- ")])
    # A note that names its words may still go on to treat another one.
    before = r"(?:^|[.;] )(?:(?:to|an?|the) )?" if compared else r"\b"
    treated = [word for word in listed if re.search(before + _stem(word), text, re.IGNORECASE)]
    heading = plain(article.headword).lower()
    words = clean_words([heading, *compared, *treated])
    # "Simplicity implies ..." in a note on "simple" is about the same word.
    words += tuple(new for new in defined_words(text) if not any(_are_akin(new, word) for word in words))
    if len(words) == 1:
        words = clean_words([heading, *listed, *(text[start:end] for start, end in marks)])
    return Entry(
        source=WEBSTER.id,
        key=slug(f"{heading} {_pos(article) or ''}"),
        heading=heading,
        words=words,
        text=text,
        place=f"entry {article.headword}, {article.place}",
        pos=_pos(article),
        marks=marks,
    )


def _are_akin(one: str, other: str) -> bool:
    return one.startswith(other.rstrip("ey")) or other.startswith(one.rstrip("ey"))


def _stem(word: str) -> str:
    """A pattern for a word and its regular inflections."""
    return re.escape(word.rstrip("ey")) + r"(?:e|y|e?s|i?ed|ies|\w?ing|\wed)?\b"


def _pos(article: Article) -> Pos | None:
    """Participles, labelled "p. a." or "p. p.", count as adjectives."""
    return Pos.ADJECTIVE if article.pos_label.startswith("p. ") else pos_named(article.pos_label)
