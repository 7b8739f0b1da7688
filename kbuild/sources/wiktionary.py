"""Wiktionary's senses, streamed from the JSON Lines that wiktextract writes (as on kaikki.org)."""

import io
import json
import re
import unicodedata
from collections.abc import Container, Generator, Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.errors import InputError
from kbuild.model import Pos
from kbuild.support.files import open_bytes

MAX_LINE_CHARACTERS = 32 * 2**20

_REMEDY = "Use wiktextract's JSON Lines in UTF-8, one entry a line, as kaikki.org publishes them"
_POS = {
    "noun": Pos.NOUN,
    "verb": Pos.VERB,
    "adj": Pos.ADJECTIVE,
    "adv": Pos.ADVERB,
    "adjective": Pos.ADJECTIVE,
    "adverb": Pos.ADVERB,
}
_LEADING_LABELS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)\s")
_LABEL_SEPARATOR = re.compile(r"[,;] | (?:or|and) ")
_INFLECTION = re.compile(
    r"(?:plural|(?:comparative|superlative)(?: form| degree)?"
    r"|(?:third-person singular|simple past|past participle|present participle)[a-z ]{0,40}?)"
    r" of (?P<word>[^.,;:(]+)",
    re.IGNORECASE,
)
_SPELLING = re.compile(
    r"(?:(?:alternative(?: letter-case)?|obsolete|archaic|dated|rare|nonstandard|uncommon) (?:form|spelling)"
    r"|(?!an? |the )[\w ,-]{1,80} spelling|misspelling) of (?P<word>[^.,;:(]+)",
    re.IGNORECASE,
)
_SYNONYM = re.compile(r"synonym of (?P<word>[^.,;:(]+)", re.IGNORECASE)


class WiktionarySense(NamedTuple):
    gloss: str
    labels: tuple[str, ...] = ()
    """In lower case, with their hedges: ``("informal", "sometimes derogatory")``."""
    synonyms: tuple[str, ...] = ()
    form_of: str | None = None
    """The word that this one is an inflection of."""
    spelling_of: str | None = None
    """The word that this one is another spelling of."""


class WiktionaryEntry(NamedTuple):
    """One word in one part of speech. A word with several etymologies has several entries."""

    word: str
    """With its capitals."""
    pos: Pos
    senses: tuple[WiktionarySense, ...]
    synonyms: tuple[str, ...] = ()
    """Those that the entry does not tie to one sense."""
    antonyms: tuple[str, ...] = ()


def is_wiktionary(path: Path) -> bool:
    """Whether a file begins with one of wiktextract's records."""
    try:
        with closing(_records(path, errors="replace")) as records:
            _, first = next(records, (0, {}))
    except InputError:
        return False
    return {"word", "senses"} <= first.keys() or {"title", "redirect"} <= first.keys()


def read_wiktionary(path: Path, words: Container[str] | None = None) -> Iterator[WiktionaryEntry]:
    """The English nouns, verbs, adjectives and adverbs; with ``words`` (lower case), only those."""
    is_empty = True
    for line, record in _records(path):
        try:
            if (
                "redirect" not in record
                and _is_english(record)
                and (pos := _POS.get(_keyword(record["pos"])))
            ):
                is_empty = False
                word = unicodedata.normalize("NFC", record["word"])
                if words is None or word.lower() in words:
                    yield _entry(word, pos, record)
        except KeyError as error:
            raise InputError(path, f"has no field {error}", _REMEDY, f"line {line}") from error
        except (AttributeError, TypeError) as error:
            raise InputError(path, "is not an entry of wiktextract", _REMEDY, f"line {line}") from error
    if is_empty:
        raise InputError(path, "holds no English noun, verb, adjective or adverb", _REMEDY)


def _records(path: Path, errors: str = "strict") -> Generator[tuple[int, dict[str, Any]], None, None]:
    with open_bytes(path) as stream:
        encoding = json.detect_encoding(stream.read(4))
    with open_bytes(path) as stream, io.TextIOWrapper(stream, encoding, errors) as text:
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), start=1):
                if not line.isspace():
                    yield number, _record(path, number, line)
        except UnicodeError as error:
            raise InputError(path, "is not text in UTF-8", _REMEDY) from error


def _record(path: Path, number: int, line: str) -> dict[str, Any]:
    if len(line) == MAX_LINE_CHARACTERS:
        raise InputError(path, f"is longer than {MAX_LINE_CHARACTERS // 2**20} MB", _REMEDY, f"line {number}")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(path, "is not JSON", _REMEDY, f"line {number}") from error
    if not isinstance(record, dict):
        raise InputError(path, "is not a JSON object", _REMEDY, f"line {number}")
    return record


@lru_cache(maxsize=2**14)
def _keyword(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(" .").lower()


def _is_english(record: dict[str, Any]) -> bool:
    return _keyword(record.get("lang_code") or record.get("lang") or "en") in ("en", "english")


def _listed(holder: dict[str, Any], field: str) -> list[Any]:
    """A text in place of a list would be read letter by letter."""
    values = holder.get(field) or []
    if not isinstance(values, list):
        raise TypeError(field)
    return values


def _entry(word: str, pos: Pos, record: dict[str, Any]) -> WiktionaryEntry:
    senses = [
        sense for sense in _listed(record, "senses") if sense.get("glosses") or sense.get("raw_glosses")
    ]
    return WiktionaryEntry(
        word,
        pos,
        tuple(map(_sense, senses)),
        _linked_words(record, "synonyms"),
        _linked_words(record, "antonyms"),
    )


def _sense(sense: dict[str, Any]) -> WiktionarySense:
    # A subsense repeats its parents' glosses before its own, and inherits their labels.
    raw_glosses = _listed(sense, "raw_glosses")
    gloss = (_listed(sense, "glosses") or raw_glosses)[-1].strip()
    if not sense.get("glosses") and (leading := _LEADING_LABELS.match(gloss)):
        gloss = gloss[leading.end() :]
    written = [
        label.strip().lower()
        for raw in raw_glosses
        if (leading := _LEADING_LABELS.match(raw))
        for label in _LABEL_SEPARATOR.split(leading[1])
    ]
    # Tags split "sometimes derogatory" in two, so a tag counts only where the written labels lack it.
    tags = [_keyword(tag).replace("-", " ") for tag in _listed(sense, "tags")]
    labels = written + [tag for tag in tags if not any(f" {tag} " in f" {label} " for label in written)]
    return WiktionarySense(
        gloss,
        tuple(dict.fromkeys(labels)),
        _linked_words(sense, "synonyms") + _word_after(_SYNONYM, gloss),
        next(iter(_linked_words(sense, "form_of") or _word_after(_INFLECTION, gloss)), None),
        next(iter(_linked_words(sense, "alt_of") or _word_after(_SPELLING, gloss)), None),
    )


def _linked_words(holder: dict[str, Any], relation: str) -> tuple[str, ...]:
    links = (link.get("word") for link in _listed(holder, relation))
    return tuple(dict.fromkeys(word.lower() for word in links if word is not None))


def _word_after(pattern: re.Pattern[str], gloss: str) -> tuple[str, ...]:
    found = pattern.match(gloss)
    return (found["word"].strip().lower(),) if found else ()
