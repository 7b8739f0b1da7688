"""Carrying a dictionary's usage labels over to the senses that they are about."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.english.embeddings import Vectors, embed
from kbuild.model import Dimension, Pos
from kbuild.scoring.labels import Label, label_scores, parse_label
from kbuild.scoring.usage import Usage
from kbuild.sources.catalog import WEBSTER, WIKTIONARY
from kbuild.sources.webster import definitions
from kbuild.sources.wiktionary import read_wiktionary
from kbuild.wordnet import WordNet

_LEAST_SIMILARITY = 0.36
# Dictionaries split senses differently, so a gloss may also stand for a synset that it fits nearly as well.
_NEARLY_AS_WELL = 0.05
_GLOSS_CHARACTERS = 100
_FINAL_STOP = re.compile(r"[.:]$")


class DictionarySense(NamedTuple):
    gloss: str
    labels: tuple[Label, ...]


LabelledEntries = dict[tuple[str, Pos], list[list[DictionarySense]]]
"""By word (with its capitals) and part of speech, all its senses in each dictionary that labels any."""


def read_labelled_entries(webster: Path | None, wiktionary: Path | None) -> LabelledEntries:
    entries: LabelledEntries = {}
    for senses in (_wiktionary_senses(wiktionary), _webster_senses(webster)):
        by_word: dict[tuple[str, Pos], list[DictionarySense]] = {}
        for word, pos, sense in senses:
            by_word.setdefault((word, pos), []).append(sense)
        for key, entry in by_word.items():
            if _shared_labels(entry) or any(map(_tone_labels, entry)):
                entries.setdefault(key, []).append(entry)
    return entries


def entries_from_rows(rows: Iterable[Any]) -> LabelledEntries:
    """Entries whose items have been through JSON."""
    return {
        (word, Pos(pos)): [
            [DictionarySense(gloss, tuple(Label(*label) for label in labels)) for gloss, labels in entry]
            for entry in entries
        ]
        for (word, pos), entries in rows
    }


def _wiktionary_senses(path: Path | None) -> Iterator[tuple[str, Pos, DictionarySense]]:
    for entry in read_wiktionary(path) if path else ():
        for sense in entry.senses:
            if not sense.form_of:
                yield entry.word, entry.pos, _sense(sense.gloss, sense.labels, WIKTIONARY.id)


def _webster_senses(path: Path | None) -> Iterator[tuple[str, Pos, DictionarySense]]:
    for definition in definitions(path) if path else ():
        if definition.pos:
            yield (
                definition.headword.lower(),
                definition.pos,
                _sense(definition.gloss, definition.labels, WEBSTER.id),
            )


def _sense(gloss: str, written: Iterable[str], source: str) -> DictionarySense:
    labels = tuple(label for each in written for label in parse_label(each, source))
    return DictionarySense(_FINAL_STOP.sub("", gloss[:_GLOSS_CHARACTERS]), labels)


def _tone_labels(sense: DictionarySense) -> list[Label]:
    """A sense labelled only obsolete or rare is seldom in WordNet, so it is not worth aligning."""
    return [label for label in sense.labels if label_scores(label).keys() != {Dimension.FAMILIARITY}]


def _shared_labels(entry: Sequence[DictionarySense]) -> list[Label]:
    return [label for label in entry[0].labels if all(label in sense.labels for sense in entry)]


def entries_of(wordnet: WordNet, entries: LabelledEntries, usage: Usage) -> list[list[DictionarySense]]:
    """Capitals count: a people's name in lower case can be a slur where the name itself is none."""
    names = wordnet.synset(usage.synset).names if usage.synset else ()
    written = next((name for name in names if name.lower() == usage.word), usage.word)
    return entries.get((written, usage.pos), [])


def dictionary_labels(
    wordnet: WordNet, entries: LabelledEntries, usages: Iterable[Usage]
) -> dict[Usage, list[Label]]:
    """A sense takes the labels of a gloss when each is the other's closest match."""
    labels: dict[Usage, list[Label]] = {}
    doubtful: list[tuple[Usage, list[DictionarySense]]] = []
    for usage in usages:
        labels[usage] = []
        for entry in entries_of(wordnet, entries, usage):
            if len(wordnet.lemmas(usage.word, usage.pos)) <= len(entry):
                # The dictionary may lack this sense, so a label of attitude always needs a gloss that fits.
                shared = _shared_labels(entry)
                labels[usage] += [label for label in shared if Dimension.ATTITUDE not in label_scores(label)]
            if usage.synset and any(set(_tone_labels(sense)) - set(labels[usage]) for sense in entry):
                doubtful.append((usage, entry))

    # Embedding is the cost, so unlabelled glosses are embedded only where a labelled one fits.
    vectors = _vectors(
        [sense.gloss for _, entry in doubtful for sense in entry if _tone_labels(sense)]
        + [text for usage, _ in doubtful for text in _descriptions(wordnet, usage)]
    )
    claimed = [
        (usage, entry, fitting)
        for usage, entry in doubtful
        if (fitting := _fitting_senses(entry, _descriptions(wordnet, usage), vectors))
    ]
    vectors |= _vectors([sense.gloss for _, entry, _ in claimed for sense in entry])
    for usage, entry, fitting in claimed:
        meaning = vectors[_descriptions(wordnet, usage)[0]]
        closest = max(entry, key=lambda sense: float(vectors[sense.gloss] @ meaning))
        if closest in fitting:
            labels[usage] += closest.labels
    return {usage: list(dict.fromkeys(each)) for usage, each in labels.items()}


def _vectors(texts: list[str]) -> dict[str, Vectors]:
    distinct = list(dict.fromkeys(texts))
    return dict(zip(distinct, embed(distinct), strict=True))


def _descriptions(wordnet: WordNet, usage: Usage) -> list[str]:
    """Of the usage's synset, and then of the word's own."""
    synsets = [usage.synset, *(lemma.synset for lemma in wordnet.lemmas(usage.word, usage.pos))]
    return [wordnet.synset(synset).description for synset in synsets if synset]


def _fitting_senses(
    entry: Sequence[DictionarySense], descriptions: Sequence[str], vectors: dict[str, Vectors]
) -> list[DictionarySense]:
    """The labelled senses that fit the first description about as well as they fit any."""
    fitting = []
    for sense in filter(_tone_labels, entry):
        similarities = [float(vectors[sense.gloss] @ vectors[text]) for text in descriptions]
        if similarities[0] >= max(_LEAST_SIMILARITY, max(similarities) - _NEARLY_AS_WELL):
            fitting.append(sense)
    return fitting
