"""Look-up in WordNet's own files.

Lines are parsed when they are asked for, so the first answer takes a fraction of a second where
NLTK's reader takes six. Debian's edition and NLTK's give the same answers, in Princeton's numbering.
"""

import re
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from kbuild.english.inflection import regular_bases
from kbuild.errors import InputError
from kbuild.model import Pos
from kbuild.sources.catalog import require
from kbuild.wordnet.editions import CORRECTED_POINTERS, LEXICOGRAPHER_FILES, Edition

# In the order that the Interlingual Index counts them.
_FILE_NAMES = {Pos.ADJECTIVE: "adj", Pos.ADVERB: "adv", Pos.VERB: "verb", Pos.NOUN: "noun"}
_SYNSET_COUNTS = {Pos.ADJECTIVE: 18156, Pos.ADVERB: 3621, Pos.VERB: 13767, Pos.NOUN: 82115}
_FIRST_ILI = dict(zip(_SYNSET_COUNTS, accumulate(_SYNSET_COUNTS.values(), initial=1), strict=False))
_POS_OF_LETTER = {"s": Pos.ADJECTIVE} | {pos.value: pos for pos in Pos}
_LETTER_OF_KEY_DIGIT = dict(zip("12345", "nvars", strict=True))
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)$")
_REMEDY = "Run `kbuild data fetch --force wordnet`"
_EXAMPLE = re.compile(r'"([^"]+)"')


class Relation(StrEnum):
    """WordNet's pointers, by their symbols."""

    ANTONYM = "!"
    HYPERNYM = "@"
    INSTANCE_OF = "@i"
    HYPONYM = "~"
    INSTANCE = "~i"
    MEMBER_OF = "#m"
    SUBSTANCE_OF = "#s"
    PART_OF = "#p"
    MEMBER = "%m"
    SUBSTANCE = "%s"
    PART = "%p"
    ATTRIBUTE = "="
    DERIVATION = "+"
    TOPIC = ";c"
    REGION = ";r"
    USAGE = ";u"
    ENTAILS = "*"
    CAUSES = ">"
    ALSO_SEE = "^"
    VERB_GROUP = "$"
    SIMILAR = "&"
    PARTICIPLE_OF = "<"
    PERTAINS_TO = "\\"


class Pointer(NamedTuple):
    """A link to another synset. One between single words numbers them from 1; otherwise both are 0."""

    symbol: str
    target: str
    source_word: int
    target_word: int


class Lemma(NamedTuple):
    """One sense of one word. ``count`` is how often it was tagged in WordNet's concordance."""

    word: str
    key: str
    synset: str
    number: int
    count: int  # type: ignore[assignment]

    @property
    def pos(self) -> Pos:
        return _POS_OF_LETTER[self.synset[-1]]


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    pos: Pos
    ili: int
    lexicographer_file: str
    names: tuple[str, ...]
    """The words with their capitals."""
    definition: str
    examples: tuple[str, ...]
    pointers: tuple[Pointer, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(map(str.lower, self.names))

    @property
    def hypernyms(self) -> list[str]:
        return self.related(Relation.HYPERNYM, Relation.INSTANCE_OF)

    @property
    def description(self) -> str:
        """The text that stands for the synset in embeddings; one wording keeps the cache shared."""
        return f"{', '.join(self.names[:4])}: {self.definition}"

    def related(self, *relations: Relation) -> list[str]:
        return list({target: None for symbol, target, _, _ in self.pointers if symbol in relations})


class WordNet:
    """The database in a folder that holds ``data.*``, ``*.exc`` and ``index.sense``, or in NLTK's zip."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lines = {pos: self._data_lines(pos) for pos in _FILE_NAMES}
        self._edition = Edition.of(self._lines[Pos.VERB])
        self._sense_lines = sorted(self._read("index.sense").splitlines())
        self._synsets: dict[str, Synset] = {}
        self._lemmas: dict[str, tuple[Lemma, ...]] = {}
        self._identifier = cache(self._find_identifier)

    def synset(self, identifier: str) -> Synset:
        """Raises ``KeyError`` for an identifier that WordNet 3.0 does not have."""
        if identifier not in self._synsets:
            pos = _POS_OF_LETTER[identifier[-1]]
            self._synsets[identifier] = self._parse(pos, self._position(pos, identifier[:8]))
        return self._synsets[identifier]

    def synsets(self, pos: Pos | None = None, *, step: int = 1) -> Iterator[Synset]:
        for each in [pos] if pos else _FILE_NAMES:
            for line in self._lines[each][::step]:
                yield self.synset(f"{self._edition.to_princeton(each, line[:8])}-{line[12]}")

    def lemmas(self, word: str, pos: Pos | None = None) -> tuple[Lemma, ...]:
        """The senses of a base form, commonest first within each part of speech."""
        if word not in self._lemmas:
            stem = word.lower().replace(" ", "_")
            first, end = (bisect_left(self._sense_lines, stem + mark) for mark in "%&")
            found = map(self._lemma, self._sense_lines[first:end])
            self._lemmas[word] = tuple(
                sorted(found, key=lambda lemma: ("nvar".index(lemma.pos), lemma.number))
            )
        every = self._lemmas[word]
        return tuple([lemma for lemma in every if lemma.pos is pos]) if pos and every else every

    def lemma(self, sense_key: str) -> Lemma | None:
        return next(
            (lemma for lemma in self.lemmas(sense_key.partition("%")[0]) if lemma.key == sense_key), None
        )

    def words(self, pos: Pos) -> frozenset[str]:
        """Every base form of a part of speech."""
        return self._words[pos]

    def base_forms(self, form: str, pos: Pos) -> list[str]:
        """The words that a lower-case form can be an inflection of; the form itself comes first."""
        guesses = [form, *(self.irregular_forms[pos].get(form) or regular_bases(form, pos))]
        return [word for word in dict.fromkeys(guesses) if self.lemmas(word, pos)]

    def linked_words(self, word: str, pos: Pos, *relations: Relation, senses: int = 2) -> list[str]:
        """The words that a word's first senses point to, as *hasty* is derived from *haste*."""
        synsets = (self.synset(lemma.synset) for lemma in self.lemmas(word, pos)[:senses])
        linked = (
            self.synset(each.target).words[each.target_word - 1]
            for synset in synsets
            for each in synset.pointers
            if each.symbol in relations and each.source_word and synset.words[each.source_word - 1] == word
        )
        return list(dict.fromkeys(linked))

    def ancestors(self, identifier: str) -> dict[str, int]:
        """A synset and everything above it, with the number of steps to each."""
        steps = {identifier: 0}
        queue = [identifier]
        for current in queue:
            for parent in self.synset(current).hypernyms:
                if parent not in steps:
                    steps[parent] = steps[current] + 1
                    queue.append(parent)
        return steps

    @cached_property
    def irregular_forms(self) -> dict[Pos, dict[str, list[str]]]:
        """Inflected forms that no rule undoes, with their base forms."""
        forms: dict[Pos, dict[str, list[str]]] = {pos: {} for pos in Pos}
        for pos, name in _FILE_NAMES.items():
            for line in self._read(f"{name}.exc").splitlines():
                form, *bases = (word.replace("_", " ") for word in line.split())
                forms[pos].setdefault(form, []).extend(bases)
        return forms

    @cached_property
    def _words(self) -> dict[Pos, frozenset[str]]:
        words: dict[str, list[str]] = {digit: [] for digit in _LETTER_OF_KEY_DIGIT}
        for line in self._sense_lines:
            word, _, rest = line.partition("%")
            words[rest[0]].append(word.replace("_", " "))
        words["3"] += words["5"]
        return {pos: frozenset(words[digit]) for pos, digit in zip(Pos, "1234", strict=True)}

    def _read(self, name: str) -> str:
        try:
            if self.folder.is_file():
                with zipfile.ZipFile(self.folder) as archive:
                    return archive.read(f"wordnet/{name}").decode("latin-1")
            return (self.folder / name).read_text("latin-1")
        except (OSError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(self.folder / name, "cannot be read", _REMEDY) from error

    def _data_lines(self, pos: Pos) -> list[str]:
        name = f"data.{_FILE_NAMES[pos]}"
        lines = [line for line in self._read(name).splitlines() if not line.startswith(" ")]
        if len(lines) != _SYNSET_COUNTS[pos]:
            raise InputError(self.folder / name, "is not the whole of WordNet 3.0", _REMEDY)
        return lines

    def _position(self, pos: Pos, princeton_offset: str) -> int:
        offset = self._edition.from_princeton(pos, princeton_offset)
        lines = self._lines[pos]
        position = bisect_left(lines, offset)
        if position == len(lines) or not lines[position].startswith(offset):
            raise KeyError(f"{princeton_offset}-{pos}")
        return position

    def _find_identifier(self, offset: str, letter: str) -> str:
        pos = _POS_OF_LETTER[letter]
        if letter == "a":
            # Pointers write "a" for satellites too.
            letter = self._lines[pos][bisect_left(self._lines[pos], offset)][12]
        return f"{self._edition.to_princeton(pos, offset)}-{letter}"

    def _lemma(self, line: str) -> Lemma:
        key, offset, number, count = line.split()
        word, _, rest = key.partition("%")
        synset = self._identifier(offset, _LETTER_OF_KEY_DIGIT[rest[0]])
        return Lemma(word.replace("_", " "), key, synset, int(number), int(count))

    def _parse(self, pos: Pos, position: int) -> Synset:
        head, _, gloss = self._lines[pos][position].partition(" | ")
        fields = head.split()
        identifier = self._identifier(fields[0], fields[2])
        names_end = 4 + 2 * int(fields[3], 16)
        pointers = []
        for at in range(names_end + 1, names_end + 1 + 4 * int(fields[names_end]), 4):
            symbol, offset, letter, words = fields[at : at + 4]
            pointers.append(
                Pointer(symbol, self._identifier(offset, letter), int(words[:2], 16), int(words[2:], 16))
            )
        if identifier in CORRECTED_POINTERS:
            dropped, added = CORRECTED_POINTERS[identifier]
            pointers = [pointer for pointer in pointers if pointer[:2] not in dropped + added]
            pointers += [Pointer(symbol, target, 0, 0) for symbol, target in added]
        return Synset(
            id=identifier,
            pos=pos,
            ili=_FIRST_ILI[pos] + position,
            lexicographer_file=LEXICOGRAPHER_FILES[int(fields[1])],
            names=tuple(_POSITION_MARKER.sub("", name).replace("_", " ") for name in fields[4:names_end:2]),
            definition=gloss.partition('"')[0].strip(" ;:,"),
            examples=tuple(_EXAMPLE.findall(gloss)),
            pointers=tuple(pointers),
        )


@cache
def load_wordnet() -> WordNet:
    """The installed WordNet, read once a process."""
    return WordNet(require("wordnet"))
