"""A score for each sense in six dimensions: stated, else labelled, else rated, else predicted."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from kbuild.model import Cluster, Meaning, Sense
from kbuild.scoring.labels import is_offensive, label_scores, wordnet_labels
from kbuild.scoring.ratings import REGRESSION, rated_scores
from kbuild.scoring.stated import stated_scores
from kbuild.sources.catalog import WIKTIONARY, WORDFREQ
from kbuild.sources.lexicon import FOLDER, SOURCE, read_lexicon, read_offences
from kbuild.wordnet import WordNet

SOURCES = (SOURCE, REGRESSION, WIKTIONARY, WORDFREQ)
"""All that a score can name, besides its cluster's source and WordNet."""


def score_clusters(
    clusters: Iterable[Cluster],
    wordnet: WordNet,
    *,
    infers: bool = False,
    wiktionary: Path | None = None,
    lexicon: Path = FOLDER,
) -> tuple[Cluster, ...]:
    """Unless it ``infers``, only the clusters' own statements and WordNet's labels give scores."""
    clusters = tuple(clusters)
    meanings = sorted({_meaning(sense, cluster) for cluster in clusters for sense in cluster.senses})
    labels = {meaning: wordnet_labels(wordnet, meaning) for meaning in meanings}
    inferred = {}
    if infers and meanings:
        # Imported late: a guide's build needs neither the model nor scikit-learn.
        from kbuild.scoring.alignment import labels_that_fit
        from kbuild.scoring.prediction import predicted_scores

        own = read_lexicon(lexicon)
        labels = labels_that_fit(labels, wiktionary, own, wordnet)
        predicted = predicted_scores(meanings, own, wordnet)
        inferred = {meaning: predicted[meaning] | rated_scores(own, meaning) for meaning in meanings}
    offences = read_offences(lexicon)

    def scored(sense: Sense, cluster: Cluster) -> Sense:
        meaning = _meaning(sense, cluster)
        scores = (
            inferred.get(meaning, {}) | label_scores(labels[meaning]) | stated_scores(cluster, sense.word)
        )
        return replace(
            sense, scores=scores, is_offensive=meaning in offences or is_offensive(labels[meaning])
        )

    return tuple(
        replace(cluster, senses=tuple(scored(sense, cluster) for sense in cluster.senses))
        for cluster in clusters
    )


def _meaning(sense: Sense, cluster: Cluster) -> Meaning:
    return sense.meaning or Meaning(sense.word, sense.synset or cluster.pos.value)
