"""A model of whether a writer could put a word in another's place, fitted to labelled pairs at each build."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from kbuild.sources.tables import read_table
from kbuild.support.progress import progress_bar
from kbuild.vocabulary.antonyms import opposed_synsets
from kbuild.vocabulary.candidates import Candidates, Pairs
from kbuild.vocabulary.features import Features
from kbuild.vocabulary.inventory import Inventory
from kbuild.vocabulary.matrices import Values
from kbuild.vocabulary.meanings import Meanings
from kbuild.vocabulary.network import Network

LABELS = Path(__file__).with_name("stand_ins.tsv")
_BEST_GRADE = 2
_HOPEFUL = 0.15
_PAIRS_A_BATCH = 200_000


def judge_candidates(meanings: Meanings) -> tuple[Pairs, Values]:
    """The hopeful pairs, each with its fit: its expected grade, from 0 to 1."""
    opposed = opposed_synsets(meanings.links)
    candidates, features = Candidates(meanings, opposed), Features(meanings, opposed)
    labelled, grades = labelled_pairs(meanings.links.inventory)
    known = features.of(labelled)
    sieve = linear_model(known, grades)

    guesses = candidates.first_guesses().sign()
    batches = list(_sifted(candidates.pairs(guesses), features, sieve))
    first = Pairs.joined([pairs for pairs, _ in batches])
    network = Network(meanings.links, first, np.concatenate([_chance(sieve, each) for _, each in batches]))
    batches += _sifted(candidates.pairs(network.further_words() > guesses), features, sieve)

    judge = Judge(np.hstack([known, network.features(labelled)]), grades)
    fit = [judge.fit_of(np.hstack([values, network.features(pairs)])) for pairs, values in batches]
    return Pairs.joined([pairs for pairs, _ in batches]), np.concatenate(fit)


def labelled_pairs(inventory: Inventory) -> tuple[Pairs, Values]:
    """The labelled pairs that the inventory holds, with grades from 0 to 1."""
    members = {(member.word, member.synset): row for row, member in enumerate(inventory.members)}
    found = [
        (inventory.synset_rows[row["synset"]], members[row["word"], row["sense"]], int(row["grade"]))
        for _, row in read_table(LABELS, ("synset", "word", "sense", "grade"))
        if row["synset"] in inventory.synset_rows and (row["word"], row["sense"]) in members
    ]
    synsets, rows, grades = np.array(found).T
    return Pairs(synsets, rows), (grades / _BEST_GRADE).astype(np.float32)


def linear_model(features: Values, grades: Values) -> Any:
    # Each pair counts as a yes and as a no, in the proportions of its grade.
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.03, max_iter=500)).fit(
        np.vstack([features, features]),
        np.repeat([1, 0], len(grades)),
        logisticregression__sample_weight=np.concatenate([grades, 1 - grades]),
    )


class Judge:
    """The mean of a linear model, which few labels suffice for, and of trees, which see interactions."""

    def __init__(self, features: Values, grades: Values) -> None:
        self._linear = linear_model(features, grades)
        self._trees = ExtraTreesRegressor(80, min_samples_leaf=5, max_features=0.3, random_state=0)
        self._trees.fit(features, grades)

    def fit_of(self, features: Values) -> Values:
        return np.asarray((_chance(self._linear, features) + self._trees.predict(features)) / 2, np.float32)


def _chance(model: Any, features: Values) -> Values:
    return np.asarray(model.predict_proba(features)[:, 1], dtype=np.float32)


def _sifted(pairs: Pairs, features: Features, sieve: Any) -> Iterator[tuple[Pairs, Values]]:
    """The hopeful pairs with their features, in batches."""
    with progress_bar("Judging near-synonyms", len(pairs.synsets), " pairs") as bar:
        for start in range(0, len(pairs.synsets), _PAIRS_A_BATCH):
            batch = pairs.only(slice(start, start + _PAIRS_A_BATCH))
            values = features.of(batch)
            if (hopeful := _chance(sieve, values) > _HOPEFUL).any():
                yield batch.only(hopeful), values[hopeful]
            bar.update(len(values))
