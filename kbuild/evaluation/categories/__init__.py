"""Almuhareb and Poesio's experiments, on any list of classed nouns and any counts."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kbuild.attributes import MODELS
from kbuild.attributes.categories import SHARED_ATTRIBUTES
from kbuild.attributes.features import WEIGHTINGS, Features
from kbuild.attributes.models import PAPER_MODELS, Space, paper_space, paper_vectors, relation_groups, space
from kbuild.evaluation.categories.measures import Measures, anova, cluster_purities, measure, uniqueness
from kbuild.evaluation.nouns import ClassedNoun, ambiguity_level, frequency_level
from kbuild.support.progress import progress_bar
from kbuild.wordnet import WordNet

PAPER = tomllib.loads(Path(__file__).with_name("paper.toml").read_text("utf-8"))
_PAPER_COLUMNS = ("paper_purity", "paper_entropy", "paper_vector_size")
_NOT_IN_PAPER = (None, None, None)


class Report(NamedTuple):
    name: str
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]


class Experiments:
    """``parsed`` holds the grammatical relations, where they were mined into a file of their own."""

    def __init__(
        self,
        nouns: Sequence[ClassedNoun],
        features: Features,
        wordnet: WordNet,
        *,
        seeds: Sequence[int] = range(10),
        parsed: Features | None = None,
    ) -> None:
        self.nouns, self.seeds = nouns, seeds
        self._features = {model: parsed if parsed and model == "parsed" else features for model in MODELS}
        self._wordnet = wordnet
        self._words = [noun.word for noun in nouns]
        self._classes = sorted({noun.classes[0] for noun in nouns})
        self._paper_models = [
            model for model in PAPER_MODELS if relation_groups(model, self._features[model])
        ]
        self._spaces: dict[str, Space] = {}

    def reports(self, model: str) -> Iterator[Report]:
        """Every table. The analysis of variance is of ``model``'s clusters."""
        yield self.subsets()
        yield self.whole_list()
        yield self.weightings()
        yield self.factors(model)
        yield self.unique_attributes()

    def clusters(self, model: str) -> list[int]:
        """The nouns' clusters for the first seed."""
        return self._space(model).cluster(len(self._classes), self.seeds[0])

    def mean_measures(self, of: Space) -> Measures:
        runs = [measure(self.nouns, of.cluster(len(self._classes), seed)) for seed in self.seeds]
        return Measures(*np.mean(runs, axis=0).round(3).tolist())

    def subsets(self) -> Report:
        rows: list[tuple[object, ...]] = []
        settings = [
            (int(count), model)
            for count in PAPER["table2"]
            for model in self._paper_models
            if int(count) <= len(self._classes)
        ]
        with progress_bar("Table 2", len(settings)) as bar:
            for count, model in settings:
                runs = [self._subset_run(count, model, seed) for seed in self.seeds]
                purity, entropy, size = np.mean(runs, axis=0).round(3).tolist()
                rows.append((count, model, purity, entropy, round(size), *PAPER["table2"][str(count)][model]))
                bar.update()
        title = (
            "Table 2: some of the classes, unfiltered. "
            "The paper's subsets are unpublished, so each seed draws its own"
        )
        columns = ("classes", "model", "purity_with_credit", "entropy", "vector_size", *_PAPER_COLUMNS)
        return Report("table2", title, columns, rows)

    def whole_list(self) -> Report:
        rows: list[tuple[object, ...]] = []
        for model in (*self._paper_models, "corpus", "best"):
            own = self._space(model)
            rows.append(
                (model, *self.mean_measures(own), own.size, *PAPER["table3"].get(model, _NOT_IN_PAPER))
            )
        title = (
            f"Table 3: all {len(self.nouns)} nouns, filtered; the mean of {len(self.seeds)} seeds. "
            "The paper's purity gives credit for several classes"
        )
        return Report("table3", title, ("model", *Measures._fields, "vector_size", *_PAPER_COLUMNS), rows)

    def weightings(self) -> Report:
        rows: list[tuple[object, ...]] = []
        for model in self._paper_models:
            for weighting in WEIGHTINGS:
                vectors = paper_vectors(self._words, self._features[model], model, weighting=weighting)
                rows.append((model, weighting, *self.mean_measures(paper_space(vectors))))
        title = "Weighted, raw and Boolean vectors. The earlier study had accuracy 0.855 and F 0.744"
        return Report("weightings", title, ("model", "weighting", *Measures._fields), rows)

    def factors(self, model: str) -> Report:
        features = self._features[model]
        frequencies = features.frequencies[features.find(self._words)]
        factors = {
            "class": [noun.classes[0] for noun in self.nouns],
            "frequency": [frequency_level(frequency) for frequency in frequencies],
            "ambiguity": [ambiguity_level(word, self._wordnet) for word in self._words],
        }
        purities = cluster_purities(self.nouns, self.clusters(model))
        rows: list[tuple[object, ...]] = []
        for factor, levels in factors.items():
            between, within, f, p = anova(levels, purities)
            rows.append(
                (factor, between, within, f and round(f, 3), p and float(f"{p:.2g}"), PAPER["anova"][factor])
            )
        title = (
            f"One-way ANOVAs of the purity of a noun's cluster ({model} model). Frequencies are the corpus's "
            "own, where the paper's are the British National Corpus's"
        )
        return Report("anova", title, ("factor", "df_between", "df_within", "f", "p", "paper"), rows)

    def unique_attributes(self) -> Report:
        shared = uniqueness(self.nouns, self.attributes)
        tops = {label: shared.get(label, [])[:SHARED_ATTRIBUTES] for label in self._classes}
        means = {label: sum(value for _, value in top) / SHARED_ATTRIBUTES for label, top in tops.items()}
        rows: list[tuple[object, ...]] = [
            (
                label,
                ", ".join(word for word, _ in tops[label]),
                round(means[label], 2),
                PAPER["table4"].get(label),
            )
            for label in sorted(tops, key=lambda label: -means[label])
        ]
        title = "Table 4: the most unique common attributes of each class"
        return Report("table4", title, ("class", "attributes", "uniqueness", "paper_uniqueness"), rows)

    @cached_property
    def attributes(self) -> dict[str, list[str]]:
        """The features of each noun in the filtered attribute model."""
        if "attributes" not in self._paper_models:
            return {}
        features = self._features["attributes"]
        columns = paper_vectors(self._words, features, "attributes").tolil().rows
        return {
            word: [features.words[at] for at in own] for word, own in zip(self._words, columns, strict=True)
        }

    def _space(self, model: str) -> Space:
        if model not in self._spaces:
            self._spaces[model] = space(self._words, self._features[model], model)
        return self._spaces[model]

    def _subset_run(self, count: int, model: str, seed: int) -> tuple[float, float, int]:
        chosen = random.Random(seed).sample(self._classes, len(self._classes))[:count]
        nouns = [
            ClassedNoun(noun.word, tuple(label for label in noun.classes if label in chosen))
            for noun in self.nouns
            if noun.classes[0] in chosen
        ]
        words = [noun.word for noun in nouns]
        own = paper_space(paper_vectors(words, self._features[model], model, filtered=False))
        measures = measure(nouns, own.cluster(count, seed))
        return measures.purity_with_credit, measures.entropy, own.size
