"""The scorer: usage labels and the fitted model together, with their answers kept on disk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from kbuild.english.embeddings import model_files
from kbuild.model import Basis, Dimension, Score, Source
from kbuild.scoring import alignment
from kbuild.scoring.claims import is_offensive, on_scale, side
from kbuild.scoring.labels import Label, label_scores, strongest_scores, wordnet_labels
from kbuild.scoring.training import PATTERN, RATED, RATINGS, VADER, read_lexicons, read_ratings
from kbuild.scoring.usage import Assessment, Usage
from kbuild.sources import catalog
from kbuild.sources.catalog import WORDFREQ
from kbuild.support.caching import read_json, versioned_folder, write_json
from kbuild.support.progress import progress_bar
from kbuild.wordnet import WordNet

if TYPE_CHECKING:
    from kbuild.scoring.estimator import Estimator
    from kbuild.scoring.features import Features

SCORING_MODEL = Source(
    "scoring-model",
    "kbuild's scoring model",
    "CC BY-SA 4.0",
    "fitted by kbuild to model-labelled ratings, usage labels and sentiment lexicons",
)
WIKIPEDIA = Source(
    "wikipedia-counts",
    "Word counts of English Wikipedia",
    "CC BY-SA 4.0",
    "Wikipedia's contributors",
    "https://en.wikipedia.org/",
)


_CODE = (
    "scoring/*.*",
    "sources/gcide*.py",
    "sources/webster.py",
    "sources/wiktionary.py",
    "wordnet/likelihood.py",
)
_SENSES_A_BATCH = 5000
_ORDER = (*RATED, Dimension.FAMILIARITY)

_Answer = tuple[Sequence[int], Sequence[Sequence[Any]]]
"""A sense's estimates in ``_ORDER``, and its labels."""


class Scorer:
    """Assesses any word in any synset. The model is fitted when a sense is first asked about.

    ``withheld`` words count in no rating and no lexicon, which shows how well unseen words are scored.
    """

    def __init__(
        self,
        wordnet: WordNet,
        *,
        webster: Path | None,
        wiktionary: Path | None,
        ratings: Path = RATINGS,
        withheld: Iterable[str] = (),
    ) -> None:
        self._wordnet = wordnet
        self._dictionaries = webster, wiktionary
        self._ratings = ratings
        self._withheld = frozenset(withheld)
        used = [catalog.WEBSTER] * bool(webster) + [catalog.WIKTIONARY] * bool(wiktionary)
        self.sources = (
            SCORING_MODEL,
            catalog.MODEL,
            catalog.WORDNET,
            *used,
            VADER,
            PATTERN,
            WORDFREQ,
            WIKIPEDIA,
        )

    def assess(self, usages: Iterable[Usage]) -> dict[Usage, Assessment]:
        keys = {usage: f"{usage.word}|{usage.pos}|{usage.synset}" for usage in usages}
        path = self._folder / "answers.json"
        # Builds that run side by side wait for one fit, and do not lose each other's answers.
        with FileLock(self._folder / "lock"):
            answers: dict[str, _Answer] = read_json(path) or {}
            if missing := [usage for usage, key in keys.items() if key not in answers]:
                answers.update((keys[usage], answer) for usage, answer in self._answers(missing))
                write_json(path, answers)
        return {usage: _assessment(*answers[key]) for usage, key in keys.items()}

    def _answers(self, usages: Sequence[Usage]) -> Iterator[tuple[Usage, _Answer]]:
        from kbuild.scoring.features import familiarity

        estimator = self._estimator
        with progress_bar("Scoring", len(usages), " senses") as bar:
            for start in range(0, len(usages), _SENSES_A_BATCH):
                batch = usages[start : start + _SENSES_A_BATCH]
                labels = self._labels(batch)
                for usage, row in zip(batch, estimator.predict(self._features(batch, labels)), strict=True):
                    estimates = [*row.tolist(), familiarity(self._wordnet, usage)]
                    yield usage, ([on_scale(value) for value in estimates], labels[usage])
                bar.update(len(batch))

    def _labels(self, usages: Sequence[Usage]) -> dict[Usage, list[Label]]:
        aligned = alignment.dictionary_labels(self._wordnet, self._entries, usages)
        return {usage: aligned[usage] + wordnet_labels(self._wordnet, usage) for usage in usages}

    def _features(self, usages: Sequence[Usage], labels: dict[Usage, list[Label]]) -> "Features":
        # Imported late: a warm build needs neither scikit-learn nor NLTK, which take seconds to load.
        from kbuild.scoring.features import describe

        return describe(self._wordnet, usages, labels, self._entries, read_lexicons(self._withheld))

    @cached_property
    def _estimator(self) -> "Estimator":
        from kbuild.scoring.estimator import Estimator

        path = self._folder / "model.npz"
        try:
            return Estimator.load(path)
        except (OSError, ValueError, EOFError, BadZipFile):
            rated = [
                row for row in read_ratings(self._wordnet, self._ratings) if row[0].word not in self._withheld
            ]
        usages = [usage for usage, _ in rated]
        targets = np.array([scores for _, scores in rated], dtype=np.float32)
        estimator = Estimator.fit(self._features(usages, self._labels(usages)), targets)
        estimator.save(path)
        return estimator

    @cached_property
    def _entries(self) -> alignment.LabelledEntries:
        path = self._folder / "labels.json"
        if rows := read_json(path):
            return alignment.entries_from_rows(rows)
        entries = alignment.read_labelled_entries(*self._dictionaries)
        write_json(path, list(entries.items()))
        return entries

    @cached_property
    def _folder(self) -> Path:
        ratings = [file.read_text("utf-8") for file in sorted(self._ratings.glob("*.tsv"))]
        return versioned_folder(
            "scorers",
            code=_CODE,
            inputs=(*self._dictionaries, *model_files()),
            libraries=("scikit-learn", "snowballstemmer", "textblob", "vaderSentiment", "wordfreq"),
            settings=(ratings, sorted(self._withheld)),
        )


def _assessment(estimates: Sequence[int], rows: Sequence[Sequence[Any]]) -> Assessment:
    inferred = dict(zip(_ORDER, map(_inferred, _ORDER, estimates), strict=True))
    claims = (claim for row in rows for claim in label_scores(Label(*row)).items())
    credible = ((dimension, claim) for dimension, claim in claims if _is_credible(claim, inferred[dimension]))
    return Assessment(inferred, strongest_scores(credible))


def _is_credible(label: Score, estimate: Score) -> bool:
    """Webster's labels are a century old and need the model's support; Wiktionary's only may not defy it."""
    if is_offensive(label) or label.source == catalog.WORDNET.id:
        return True
    agreement = side(label.value) * side(estimate.value)
    return agreement > 0 if label.source == catalog.WEBSTER.id else agreement >= 0


@lru_cache(maxsize=2048)
def _inferred(dimension: Dimension, value: int) -> Score:
    if dimension is Dimension.FAMILIARITY:
        return Score(value, Basis.INFERRED, WORDFREQ.id, "estimated from the frequency of the word and sense")
    return Score(
        value, Basis.INFERRED, SCORING_MODEL.id, f"{dimension} estimated from the word and its meaning"
    )
