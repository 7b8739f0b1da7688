"""What Wiktionary, Webster and our own list of milder words say, in one shape."""

from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wordfreq import top_n_list

from kbuild.model import THESAURUS, Pos, Source
from kbuild.sources import webster
from kbuild.sources.catalog import WEBSTER, WIKTIONARY
from kbuild.sources.tables import read_table
from kbuild.sources.wiktionary import WiktionaryEntry, read_wiktionary
from kbuild.vocabulary.cues import CUES
from kbuild.wordnet import WordNet

_KNOWN_WORDS = 120_000
_MILDER_WORDS = Source(THESAURUS, "kbuild's thesaurus and lists of milder words (model-labelled)", "MIT")


class Entry(NamedTuple):
    """A word in one part of speech."""

    word: str
    pos: Pos


class Definition(NamedTuple):
    entry: Entry
    gloss: str
    labels: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()

    @property
    def is_current(self) -> bool:
        return CUES.out_of_use.isdisjoint(self.labels)

    @property
    def is_pejorative(self) -> bool:
        return any(cue in label for label in self.labels for cue in CUES.pejorative)


class Contrast(NamedTuple):
    """A synset that blames, with its harsh words and with words for the same thing that blame less."""

    synset: str
    harsher: list[Entry]
    milder: list[Entry]


@dataclass
class Dictionaries:
    """Any part may be empty."""

    sources: list[Source] = field(default_factory=list)
    wiktionary: list[Definition] = field(default_factory=list)
    webster: list[Definition] = field(default_factory=list)
    synonym_lists: list[tuple[Entry, ...]] = field(default_factory=list)
    """The headword comes first."""
    spellings: set[tuple[str, str]] = field(default_factory=set)
    """Pairs of a word and the word that it is another spelling of."""
    contrasts: list[Contrast] = field(default_factory=list)
    antonyms: set[tuple[str, str]] = field(default_factory=set)


def read_dictionaries(wordnet: WordNet, webster: Path | None, wiktionary: Path | None) -> Dictionaries:
    """What they say of the words that WordNet or wordfreq knows."""
    dictionaries = Dictionaries([_MILDER_WORDS], contrasts=read_contrasts())
    words = set(top_n_list("en", _KNOWN_WORDS)).union(*map(wordnet.words, Pos))
    if webster:
        _add_webster(dictionaries, webster, words)
    if wiktionary:
        dictionaries.sources.append(WIKTIONARY)
        for entry in read_wiktionary(wiktionary, words):
            if entry.word.islower():
                _add_wiktionary(dictionaries, entry)
    return dictionaries


def read_contrasts() -> list[Contrast]:
    def entries(row: dict[str, str], column: str) -> list[Entry]:
        return [Entry(word.strip().lower(), Pos(row["pos"])) for word in row[column].split(",")]

    rows = read_table(Path(__file__).with_name("milder.tsv"), ("pos", *Contrast._fields))
    return [Contrast(row["synset"], entries(row, "harsher"), entries(row, "milder")) for _, row in rows]


def _add_wiktionary(dictionaries: Dictionaries, found: WiktionaryEntry) -> None:
    entry = Entry(found.word, found.pos)
    for sense in found.senses:
        if sense.spelling_of:
            dictionaries.spellings.add((entry.word, sense.spelling_of))
        elif not sense.form_of:
            dictionaries.wiktionary.append(Definition(entry, sense.gloss, sense.labels, sense.synonyms))
    if found.synonyms:
        dictionaries.synonym_lists.append((entry, *(Entry(word, entry.pos) for word in found.synonyms)))
    dictionaries.antonyms.update((entry.word, antonym) for antonym in found.antonyms)


def _add_webster(dictionaries: Dictionaries, path: Path, words: Container[str]) -> None:
    dictionaries.sources.append(WEBSTER)
    for found in webster.definitions(path):
        if found.pos and found.headword in words:
            dictionaries.webster.append(
                Definition(Entry(found.headword, found.pos), found.gloss, found.labels)
            )
    for headword, pos, synonyms in webster.synonym_lists(path):
        if pos:
            dictionaries.synonym_lists.append(tuple(Entry(word, pos) for word in (headword, *synonyms)))
