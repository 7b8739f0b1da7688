"""The rows of ``thesaurus.tsv``."""

from pathlib import Path
from typing import NamedTuple

from kbuild.errors import InputError
from kbuild.model import Cluster, Pos, Sense
from kbuild.sources.tables import read_table
from kbuild.vocabulary.dictionaries import Entry
from kbuild.wordnet import WordNet

LISTINGS = Path(__file__).with_name("thesaurus.tsv")
_MILDER_PART = 0.7
_LISTS = ("near_synonyms", "implies", "cues")


class Meaning(NamedTuple):
    """A word in one synset. WordNet need not list it there."""

    entry: Entry
    synset: str

    @property
    def word(self) -> str:
        return self.entry.word

    @property
    def pos(self) -> Pos:
        return self.entry.pos


class Listing(NamedTuple):
    """What the thesaurus says of one sense of a word."""

    blames: bool = False
    near_synonyms: tuple[str, ...] = ()
    """Best first."""
    implies: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    """Words that tend to stand near it in this sense."""

    @property
    def milder(self) -> tuple[str, ...]:
        """A list that blames runs from mild to harsh, and only its end is as harsh as the word."""
        return self.near_synonyms[: int(_MILDER_PART * len(self.near_synonyms))] if self.blames else ()


class Thesaurus(NamedTuple):
    listings: dict[Meaning, Listing]
    """A word's usual sense comes first."""
    non_words: frozenset[str] = frozenset()
    """Forms that are only inflections or names in ordinary use, whatever senses WordNet has."""


Offers = dict[Meaning, list[Meaning]]
"""For a sense, the senses of other words that can stand in for it."""


def meaning_of(sense: Sense, cluster: Cluster) -> Meaning:
    return Meaning(Entry(sense.word, cluster.pos), str(sense.synset))


def read_thesaurus(wordnet: WordNet, path: Path = LISTINGS) -> Thesaurus:
    listings, non_words = {}, set()
    for line, row in read_table(path, ("word", "synset", "blames", *_LISTS)):
        word = row["word"].lower()
        if not row["synset"]:
            non_words.add(word)
            continue
        try:
            synset = wordnet.synset(row["synset"])
        except LookupError as error:
            remedy = "Give a WordNet 3.0 identifier such as 02958343-n"
            raise InputError(path, f"{row['synset']} is no synset", remedy, f"line {line}") from error
        meaning = Meaning(Entry(word, synset.pos), synset.id)
        if meaning in listings:
            raise InputError(path, f"lists this sense of {word!r} twice", "Join the two rows", f"line {line}")
        lists = (tuple(filter(None, map(str.strip, row[name].lower().split(",")))) for name in _LISTS)
        listings[meaning] = Listing(row["blames"].lower() == "yes", *lists)
    return Thesaurus(listings, frozenset(non_words))
