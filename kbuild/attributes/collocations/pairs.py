"""Counts of written forms -> counts of pairs of words, each with its commonest phrase."""

import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kbuild.attributes.features import Features, Indices, Matrix
from kbuild.english.tagging import usual_tag
from kbuild.model import Pos
from kbuild.wordnet import WordNet

ENGLISH = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
POS = {pos.name.lower(): pos for pos in Pos}
_MAX_VERB_ODDS = 100


@dataclass(frozen=True)
class Pairs:
    """How often words of two parts of speech go together, such as verbs and their objects."""

    parts: tuple[str, str]
    words: tuple[Sequence[str], Sequence[str]]
    """The base forms of the rows, and of the columns."""
    counts: Matrix
    commonest: Matrix
    """For each pair, the row in ``sightings`` of its commonest wording."""
    sightings: Indices
    """Rows of a template and two forms, as places in ``templates`` and ``forms``."""
    templates: Sequence[str]
    forms: Sequence[str]

    def wordings(self, rows: Indices, columns: Indices) -> Iterator[tuple[str, str, str]]:
        """Each pair's template, with the two forms that fill it most often."""
        for template, first, second in self.sightings[
            self.commonest[rows, columns] if len(rows) else []
        ].tolist():
            yield self.templates[template], self.forms[first], self.forms[second]


def read_pairs(counts: Path, wordnet: WordNet, excluded: Collection[str]) -> Iterator[Pairs]:
    features = Features.read(counts)
    parts = {part for name in ENGLISH["pairs"] for part in name.split("-")}
    bases = {part: _number_bases(features.words, part, wordnet, excluded) for part in parts}
    for name, templates in ENGLISH["pairs"].items():
        first, second = name.split("-")
        (row_words, row_of), (column_words, column_of) = bases[first], bases[second]
        cells = np.concatenate(list(_cells(features, templates)))
        cells = cells[(row_of[cells[:, 2]] >= 0) & (column_of[cells[:, 3]] >= 0)]
        has_phrase = np.array([bool(template) for template in templates.values()])[cells[:, 1]]
        cells = cells[np.argsort(-cells[:, 0] * has_phrase, kind="stable")]
        rows, columns, shape = (
            row_of[cells[:, 2]],
            column_of[cells[:, 3]],
            (len(row_words), len(column_words)),
        )
        commonest = np.unique(rows * shape[1] + columns, return_index=True)[1]
        yield Pairs(
            (first, second),
            (row_words, column_words),
            Matrix((cells[:, 0], (rows, columns)), shape=shape),
            Matrix((commonest, (rows[commonest], columns[commonest])), shape=shape),
            cells[:, 1:],
            list(templates.values()),
            features.words,
        )


def _cells(features: Features, templates: Mapping[str, str]) -> Iterator[Indices]:
    """Rows of a count, a template and two forms."""
    for number, relation in enumerate(templates):
        found = features.pooled(relation).tocoo()
        yield np.column_stack([found.data, np.full(found.nnz, number), found.row, found.col]).astype(np.intp)


def _number_bases(
    forms: Sequence[str], part: str, wordnet: WordNet, excluded: Collection[str]
) -> tuple[list[str], Indices]:
    """The words of one part of speech in order, and the place of each form's word, or -1."""
    listed, ignored = (set(ENGLISH[table].get(part, "").split()) for table in ("listed", "ignored"))
    bases = [form if form in listed else _base(form, POS.get(part), wordnet) for form in forms]
    bases = [None if form in excluded else base for form, base in zip(forms, bases, strict=True)]
    words = sorted({base for base in bases if base and base not in excluded} - ignored)
    places: dict[str | None, int] = {word: place for place, word in enumerate(words)}
    return words, np.array([places.get(base, -1) for base in bases], np.intp)


def _base(form: str, pos: Pos | None, wordnet: WordNet) -> str | None:
    def uses(word: str, as_pos: Pos) -> int:
        return sum(lemma.count for lemma in wordnet.lemmas(word, as_pos))

    if pos is None or len(form) < 2 or (pos is Pos.ADVERB and not form.endswith("ly")):
        return None
    if pos in (Pos.ADJECTIVE, Pos.ADVERB):
        # "The largest city" says little about "large".
        return form if form in wordnet.words(pos) and usual_tag(form) not in ("JJR", "JJS") else None
    bases = wordnet.base_forms(form, pos)
    if pos is Pos.NOUN:
        # Where the miner takes "give" for a noun, it is nearly always wrong.
        nouns = [word for word in bases if uses(word, Pos.VERB) <= _MAX_VERB_ODDS * (uses(word, pos) + 1)]
        return max(nouns, key=lambda word: uses(word, pos), default=None)
    # "Found" and "lay" are each a form of two verbs.
    is_ambiguous = len(bases) > 1 and bases[0] == form and form in wordnet.irregular_forms[pos]
    return bases[0] if bases and not is_ambiguous else None
