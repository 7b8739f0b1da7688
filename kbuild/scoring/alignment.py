"""Finding the senses that usage labels are about."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.english.embeddings import embed
from kbuild.model import Dimension, Meaning, Pos
from kbuild.scoring.labels import Label, label_scores, parse_label
from kbuild.scoring.ratings import rated_scores
from kbuild.sources.catalog import WIKTIONARY
from kbuild.sources.lexicon import Lexicon
from kbuild.sources.wiktionary import read_wiktionary
from kbuild.wordnet import WordNet

_LEAST_SIMILARITY = 0.36
# Dictionaries split senses differently, so a gloss may also stand for a synset that it fits nearly as well.
_NEARLY_AS_WELL = 0.05
_GLOSS_CHARACTERS = 100
_MOST_SENSES = 12
# A rating leans to a side from nearly a whole step.
_LEANS = 18


class _Gloss(NamedTuple):
    text: str
    labels: tuple[Label, ...]


def labels_that_fit(
    known: Mapping[Meaning, list[Label]], wiktionary: Path | None, lexicon: Lexicon, wordnet: WordNet
) -> dict[Meaning, list[Label]]:
    """The ``known`` labels and Wiktionary's, less those that the lexicon shows to be about another use."""
    found = {meaning: list(labels) for meaning, labels in known.items()}
    if wiktionary:
        entries = _labelled_entries(wiktionary, {meaning.word for meaning in known})
        for meaning, labels in _matched(list(known), entries, wordnet):
            found[meaning] += labels
    return {
        meaning: [label for label in labels if _suits(label, meaning, lexicon)]
        for meaning, labels in found.items()
    }


def _suits(label: Label, meaning: Meaning, lexicon: Lexicon) -> bool:
    """A plain name that some use as an insult is still plain."""
    row, rated = lexicon.rows.get(meaning), rated_scores(lexicon, meaning)
    said = label_scores([label])
    return not (row and row.usage) and all(
        math.copysign(1, said[name].value) * rated[name].value >= _LEANS
        for name in list(said)[:1]
        if name in rated
    )


def _labelled_entries(path: Path, words: set[str]) -> dict[tuple[str, Pos], list[_Gloss]]:
    """Capitals count: a people's name in lower case can be a slur where the name itself is none."""
    entries = defaultdict(list)
    for entry in read_wiktionary(path, words):
        for sense in entry.senses:
            labels = tuple(label for each in sense.labels for label in parse_label(each, WIKTIONARY.id))
            if not sense.form_of:
                entries[entry.word, entry.pos].append(_Gloss(sense.gloss[:_GLOSS_CHARACTERS], labels))
    return {key: glosses[:_MOST_SENSES] for key, glosses in entries.items() if any(map(_has_tone, glosses))}


def _has_tone(gloss: _Gloss) -> bool:
    """A sense labelled only obsolete or rare is seldom in WordNet, so it is not worth matching."""
    return bool(label_scores(gloss.labels).keys() - {Dimension.FAMILIARITY})


def _matched(
    meanings: Sequence[Meaning], entries: Mapping[tuple[str, Pos], list[_Gloss]], wordnet: WordNet
) -> Iterator[tuple[Meaning, tuple[Label, ...]]]:
    """A sense takes the labels of a gloss when each is the other's closest match."""
    doubtful = []
    for meaning in meanings:
        names = wordnet.synset(meaning.tag).names if meaning.synset else ()
        written = next((name for name in names if name.lower() == meaning.word), meaning.word)
        glosses, lemmas = entries.get((written, meaning.pos)), wordnet.lemmas(meaning.word, meaning.pos)
        if glosses and not lemmas:
            yield meaning, glosses[0].labels
        elif glosses and meaning.synset:
            synsets = [meaning.tag, *(lemma.synset for lemma in lemmas[:_MOST_SENSES])]
            doubtful.append((meaning, glosses, [wordnet.synset(each).description for each in synsets]))
    texts = sorted(
        {text for _, glosses, own in doubtful for text in (*own, *(each.text for each in glosses))}
    )
    vectors, row = embed(texts), {text: number for number, text in enumerate(texts)}
    for meaning, glosses, own in doubtful:
        alike = vectors[[row[each.text] for each in glosses]] @ vectors[[row[text] for text in own]].T
        closest = int(alike[:, 0].argmax())
        if alike[closest, 0] >= max(_LEAST_SIMILARITY, alike[closest].max() - _NEARLY_AS_WELL):
            yield meaning, glosses[closest].labels
