"""Every word's senses in a form that answers in microseconds. It is made once for an export, and cached."""

import json
import logging
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.choice.identifiers import WORD_MODULES
from kbuild.english.inflection import content_words
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.indexes import Layer
from kbuild.store.queries import ask, bundled_query
from kbuild.store.results import Store
from kbuild.support.caching import versioned_folder
from kbuild.support.files import replacing

DIMENSIONS = ("attitude", "formality", "force", "concreteness", "floridity", "familiarity")

_WORD_QUERIES = ("review/every-sense", "review/every-evidence", "review/every-idea", "review/every-form")
_ADVICE_QUERY = "review/every-advice"
_SUBJECTS = ("word:", "sense:", "cluster:", "nuance:", "grounds:", "evidence:")
_LOOK_UP = "SELECT value FROM entries WHERE key = ?"
_KEY_PARTS = re.compile(r"\w+(?:(?:[.@\\]|'(?!s\b))\w+)*|'s\b|[^\w\s-]")
_GROUNDS = "\tgrounds "

log = logging.getLogger(__name__)


class Advice(NamedTuple):
    kind: str
    """``discouraged`` or ``preferred``."""
    condition: str | None
    reason: str | None
    source: str
    place: str


class Sense(NamedTuple):
    word: str
    iri: str
    spelling: str
    pos: str
    precedence: int
    likelihood: int
    definition: str | None
    offensive: int | None
    usage: str | None
    remark: str | None
    grounds: str
    scores: list[int | None]
    """In the order of ``DIMENSIONS``."""
    is_stated: bool
    """Whether a dictionary states one of its scores."""
    cues: str
    """Words that hint at this sense when they stand near it."""
    advice: list[Any]
    """The fields of each ``Advice``."""

    def score(self, dimension: str) -> int:
        return self.scores[DIMENSIONS.index(dimension)] or 0


class Entry(NamedTuple):
    senses: list[Sense]
    bases: list[str]
    """The words that this is an irregular form or another spelling of."""
    phrases: dict[str, int]
    """For each word that follows it in some phrase, the length of the longest such phrase."""


class Glossary:
    """Looks words up by their ``key``, in each layer of a knowledge base."""

    def __init__(self, store: Store) -> None:
        if isinstance(store, EmbeddedStore):
            self._layers = [_cached(layer) for layer in store.layers]
        else:  # An endpoint can change at any time, so nothing of it stays on disk.
            self._layers = [_fill(sqlite3.connect(":memory:", check_same_thread=False), store, store)]

    def entry(self, key: str) -> Entry | None:
        if not (found := self._values(key)):
            return None
        return Entry(
            [Sense(*fields) for senses, _, _ in found for fields in senses],
            [base for _, bases, _ in found for base in bases],
            reduce(longest_phrases, (phrases for _, _, phrases in found)),
        )

    def evidence(self, sense: Sense, dimension: str) -> tuple[str, str]:
        """The basis of a score, and the evidence for it."""
        basis, evidence = self._values(_GROUNDS + sense.grounds)[0].get(dimension, ("none", "no evidence"))
        return basis, evidence

    def _values(self, key: str) -> list[Any]:
        return [json.loads(value) for layer in self._layers for (value,) in layer.execute(_LOOK_UP, [key])]


def key(word: str) -> str:
    """Writers differ on hyphens and apostrophes, so "low-cost" and "low cost" share a key."""
    plain = word.lower().replace("’", "'")
    return plain if plain.isalpha() else " ".join(_KEY_PARTS.findall(plain))


def longest_phrases(some: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    return (
        some | {word: max(length, some.get(word, 0)) for word, length in others.items()} if some else others
    )


def _cached(layer: Layer) -> sqlite3.Connection:
    queries = "".join(map(bundled_query, _WORD_QUERIES)), bundled_query(_ADVICE_QUERY)
    folder = versioned_folder(
        "review", code=["choice/review/glossary.py"], inputs=layer.paths(WORD_MODULES), settings=queries
    )
    path = folder / "glossary.sqlite"
    with suppress(sqlite3.DatabaseError):  # It is missing or damaged.
        return _open(path)
    from kbuild.store.skimming import Skim

    log.info("Listing the words of %s for the first review", layer.location)
    words = Skim(layer, WORD_MODULES, _SUBJECTS, queries[0])
    advice = Skim(layer, ["dictionary"], ["sense:", "cluster:", "distinction:"], queries[1])
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as database:
        _fill(database, words, advice)
    return _open(path)


def _open(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False
    )
    database.execute("SELECT MAX(key) FROM entries")
    return database


def _fill(database: sqlite3.Connection, words: Store, guides: Store) -> sqlite3.Connection:
    senses, evidence, ideas, forms = (ask(words, name) for name in _WORD_QUERIES)
    ideas_of, advice_on = _grouped(ideas, " ".join), _grouped(ask(guides, _ADVICE_QUERY), list)
    stated = {grounds for grounds, _, basis, _ in evidence if basis == "stated"}
    entries: dict[str, Any] = defaultdict(lambda: [[], [], {}])
    for iri, spelling, pos, precedence, likelihood, cluster, definition, *facts in senses:
        word, (offensive, usage, remark, grounds, *scores) = spelling.lower(), facts
        cues = {*content_words(" ".join([cluster, definition or "", *ideas_of[iri]]).lower())} - {word}
        sense = Sense(
            *(word, iri, spelling, pos, precedence, likelihood, definition, offensive, usage, remark),
            *(grounds, scores, grounds in stated, " ".join(sorted(cues)), advice_on[iri]),
        )
        entries[key(word)][0].append(sense)
    for form, word in forms:
        entries[key(form)][1].append(key(word))
    for phrase in sorted((each.split(" ") for each in entries if " " in each), key=len):
        first, second, *_ = phrase
        entries[first][2][second] = len(phrase)
    for grounds, dimension, *why in evidence:
        entries.setdefault(_GROUNDS + grounds, {})[dimension] = why
    with database:
        database.execute("CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT)")
        rows = ((name, json.dumps(value, separators=(",", ":"))) for name, value in sorted(entries.items()))
        database.executemany("INSERT INTO entries VALUES (?, ?)", rows)
    return database


def _grouped(rows: Iterable[tuple[Any, ...]], value: Callable[[Any], Any]) -> dict[str, list[Any]]:
    groups = defaultdict(list)
    for first, *rest in rows:
        groups[first].append(value(rest))
    return groups
