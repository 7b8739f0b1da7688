"""A user's corrections to what was extracted, applied on every build.

The file is a table in the columns that `kbuild extract` prints, and an ``action``.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kbuild.model import (
    ALL_WORDS,
    Cluster,
    Distinction,
    DistinctionClass,
    Entry,
    Frequency,
    Pos,
    Problem,
    Sense,
    Strength,
)
from kbuild.sources.catalog import RESERVED_IDS
from kbuild.sources.corrections import NONE, Action, Cells, read_corrections
from kbuild.sources.entries import pos_named
from kbuild.wordnet.database import Lemma, WordNet

_OPTIONAL = (
    *("source", "class", "frequency", "strength", "concept", "pos", "senses", "condition"),
    *("new_word", "new_class", "new_concept"),
)


@dataclass(frozen=True)
class Correction:
    """One row. An empty cell matches anything, and changes nothing."""

    line: int
    action: Action
    source: str
    entry: str
    word: str
    kind: DistinctionClass | None
    frequency: Frequency | None
    strength: Strength | None
    concept: str
    pos: Pos | None
    senses: tuple[Lemma, ...] | None
    condition: str
    new_word: str
    new_kind: DistinctionClass | None
    new_concept: str

    @property
    def is_about_distinctions(self) -> bool:
        return bool(self.kind or self.concept)

    def matches(self, distinction: Distinction) -> bool:
        said = f"{distinction.phrase} {distinction.concept.label if distinction.concept else ''}"
        # To a change, the levels are the new values.
        same_levels = self.action is Action.CHANGE or (
            self.frequency in (None, distinction.frequency)
            and self.strength in (None, distinction.strength)
            and self.condition in ("", distinction.condition)
        )
        return (
            same_levels
            and self.word in ("", distinction.word)
            and self.kind in (None, distinction.kind)
            and _words(self.concept) <= _words(said)
        )


class Corrections:
    """Words and parts of speech are corrected before the prose is read, and all else after."""

    def __init__(self, path: Path | None, wordnet: WordNet) -> None:
        self._name = path.name if path else ""
        self._wordnet = wordnet
        self._all = [
            _correction(row, wordnet) for row in read_corrections(path, ["entry", "word"], _OPTIONAL)
        ]
        self._by_entry: dict[str, list[Correction]] = defaultdict(list)
        for correction in self._all:
            self._by_entry[correction.entry].append(correction)
        self._used: set[int] = set()

    def correct_entries(self, entries: Iterable[Entry]) -> list[Entry]:
        """Advice that is added under an unknown name starts an entry, in the user's first dictionary."""
        entries = list(entries)
        sources = sorted(
            dict.fromkeys(each.source for each in entries), key=lambda source: source in RESERVED_IDS
        )
        names = {name for each in entries for name in (each.key, each.heading)}
        for row in self._all:
            is_advice = row.action is Action.ADD and row.kind and row.kind.is_advice and row.word != ALL_WORDS
            if is_advice and sources and row.entry not in names and row.source in ("", *sources):
                names.add(row.entry)
                place = f"{self._name}, line {row.line}"
                entries.append(Entry(row.source or sources[0], row.entry, row.word, (row.word,), "", place))
        return [self.correct_entry(entry) for entry in entries]

    def correct_entry(self, entry: Entry) -> Entry:
        for row in self._about(entry):
            if not row.word and row.pos and row.action is Action.CHANGE:
                entry = replace(entry, pos=row.pos)
            elif row.action is Action.ADD and row.word not in (*entry.words, ALL_WORDS):
                entry = replace(entry, words=(*entry.words, row.word))
            elif row.action is Action.DROP and not row.is_about_distinctions and row.senses is None:
                if row.word and row.word not in entry.words:
                    continue
                entry = replace(
                    entry, words=tuple(word for word in entry.words if row.word not in ("", word))
                )
            else:
                continue
            self._used.add(row.line)
        return entry

    def correct_cluster(self, entry: Entry, cluster: Cluster) -> Cluster:
        for row in self._about(entry):
            if row.is_about_distinctions:
                cluster = replace(cluster, distinctions=tuple(self._distinctions(row, cluster)))
            if row.senses is not None and not (row.is_about_distinctions and row.action is Action.DROP):
                cluster = self._with_senses(row, cluster)
        return cluster

    def unused(self) -> list[Problem]:
        return [
            Problem(
                self._name,
                f"line {row.line}",
                f"the correction to {row.word or 'all'} in {row.entry} matches nothing",
            )
            for row in self._all
            if row.line not in self._used
        ]

    def _about(self, entry: Entry) -> list[Correction]:
        rows = (row for name in {entry.key, entry.heading} for row in self._by_entry.get(name, ()))
        return sorted((row for row in rows if row.source in ("", entry.source)), key=lambda row: row.line)

    def _distinctions(self, row: Correction, cluster: Cluster) -> Iterator[Distinction]:
        members = {ALL_WORDS, "", *(sense.word for sense in cluster.senses)}
        if row.action is Action.ADD and row.kind and row.word in members:
            self._used.add(row.line)
            added = _changed(Distinction(row.word, row.kind, phrase=row.concept), row)
            # The user's word is the last: it replaces an extracted row that says the same thing.
            same = (added.word, added.kind, added.phrase)
            yield from (each for each in cluster.distinctions if (each.word, each.kind, each.phrase) != same)
            yield added
            return
        for distinction in cluster.distinctions:
            if row.matches(distinction) and row.new_word in members and row.pos in (None, cluster.pos):
                self._used.add(row.line)
                if row.action is Action.CHANGE:
                    yield _changed(distinction, row)
            else:
                yield distinction

    def _with_senses(self, row: Correction, cluster: Cluster) -> Cluster:
        named = {lemma.key: lemma for lemma in row.senses or ()}
        old = next((sense for sense in cluster.senses if sense.word == row.word), None)
        if old is None or any(lemma.pos is not cluster.pos for lemma in named.values()):
            return cluster
        kept = [key for key in old.sense_keys if key not in named]
        if row.action is Action.DROP and named and len(kept) == len(old.sense_keys):
            return cluster
        if not row.is_about_distinctions:
            self._used.add(row.line)
        if row.action is Action.DROP:
            keys = kept if named else []
        else:
            keys = [*named, *kept] if row.action is Action.ADD else [*named]
        best = self._wordnet.lemma(keys[0]) if keys else None
        new = Sense(old.word, best.synset if best else None, tuple(keys))
        senses = tuple(new if sense is old else sense for sense in cluster.senses)
        synsets = [sense.synset for sense in senses if sense.synset]
        keeps_core = cluster.core in synsets and old is not cluster.senses[0]
        return replace(cluster, senses=senses, core=cluster.core if keeps_core else next(iter(synsets), None))


def _changed(distinction: Distinction, row: Correction) -> Distinction:
    kind = row.new_kind or distinction.kind
    frequency = row.frequency or distinction.frequency or Frequency.USUALLY
    keeps_concept = kind.is_denotational and not row.new_concept
    return replace(
        distinction,
        word=row.new_word or distinction.word,
        kind=kind,
        frequency=frequency if kind.is_denotational or kind.is_attitude or kind.is_advice else None,
        strength=row.strength or distinction.strength,
        phrase=(row.new_concept or distinction.phrase) if kind.is_denotational else "",
        concept=distinction.concept if keeps_concept else None,
        degree=distinction.degree if keeps_concept else None,
        condition="" if row.condition.lower() == NONE else row.condition or distinction.condition,
    )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _correction(row: Cells, wordnet: WordNet) -> Correction:
    pos = pos_named(row.text("pos"))
    if not row.text("entry"):
        raise row.error("the entry is missing", "Fill it in")
    if row.text("pos") and pos is None:
        raise row.error(f"{row.text('pos')!r} is no part of speech", "Use n, v, a or r")
    found = Correction(
        line=row.line,
        action=row.action,
        source=row.text("source").lower(),
        entry=row.text("entry").lower(),
        word=row.text("word").lower(),
        kind=row.choice("class", DistinctionClass),
        frequency=row.choice("frequency", Frequency),
        strength=row.choice("strength", Strength),
        concept=row.text("concept"),
        pos=pos,
        senses=_senses(row, wordnet),
        condition=row.text("condition"),
        new_word=row.text("new_word").lower(),
        new_kind=row.choice("new_class", DistinctionClass),
        new_concept=row.text("new_concept"),
    )
    if (found.frequency or found.strength) and not found.is_about_distinctions:
        raise row.error("the class is missing", "Say which distinction is meant")
    if row.action is Action.ADD:
        if not found.word:
            raise row.error("the word is missing", "Name it, or write * for what all the words share")
        if found.concept and not found.kind:
            raise row.error("the class is missing", "Write denotation, implication or suggestion")
        if found.kind and found.kind.is_denotational and not found.concept:
            raise row.error(f"the concept of the {found.kind} is missing", "Name the idea in a few words")
    return found


def _senses(row: Cells, wordnet: WordNet) -> tuple[Lemma, ...] | None:
    keys = row.text("senses").lower().replace(",", " ").split()
    if not keys or keys == [NONE]:
        return () if keys else None
    lemmas = [wordnet.lemma(key) for key in keys]
    if None in lemmas:
        remedy = f"Write sense keys such as error%1:04:00::, or {NONE}"
        raise row.error(f"WordNet 3.0 has no sense {keys[lemmas.index(None)]}", remedy)
    return tuple(filter(None, lemmas))
