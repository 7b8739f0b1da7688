"""Scores for the senses of clusters: stated first, then labelled, then inferred."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from kbuild.model import Basis, Cluster, Dimension, Score, Sense, Vocabulary
from kbuild.scoring.claims import is_offensive, on_scale, placed, side
from kbuild.scoring.labels import label_scores, strongest_scores, wordnet_labels
from kbuild.scoring.ordering import with_order
from kbuild.scoring.scorer import Scorer
from kbuild.scoring.stated import stated_scores
from kbuild.scoring.usage import Assessment, Usage
from kbuild.wordnet import WordNet

Scores = dict[Dimension, Score]

_CONTRAST = 10


def score_clusters(
    clusters: Iterable[Cluster], wordnet: WordNet, scorer: Scorer | None = None
) -> tuple[Cluster, ...]:
    """Score a dictionary's clusters. Without a scorer, only their notes and WordNet's labels count."""
    clusters = tuple(clusters)
    usages = [_usage(sense, cluster) for cluster in clusters for sense in cluster.senses]
    assessed = scorer.assess(usages) if scorer else {usage: _labels_alone(wordnet, usage) for usage in usages}
    assessed = _with_contrasts(clusters, assessed)
    return tuple(_score_cluster(cluster, assessed) for cluster in clusters)


def score_vocabulary(
    vocabulary: Vocabulary, scorer: Scorer, dictionary_clusters: Sequence[Cluster] = ()
) -> Vocabulary:
    """Give every sense of the wide vocabulary, and every neighbour, a score in all six dimensions."""
    assessed = scorer.assess(
        _usage(sense, cluster)
        for cluster in vocabulary.clusters
        for sense in cluster.senses + cluster.neighbours
    )
    harsher_and_milder = [
        (_usage(sense, cluster), _usage(neighbour, cluster))
        for cluster in vocabulary.clusters
        for sense, neighbour in product(cluster.senses, cluster.neighbours)
        if neighbour.word in cluster.milder
    ]
    assessed = _with_contrasts(dictionary_clusters, with_order(assessed, harsher_and_milder))
    stated = _lasting_statements(dictionary_clusters, assessed)
    scores = {usage: _combine(stated.get(usage, {}), assessment) for usage, assessment in assessed.items()}

    def scored(senses: Sequence[Sense], cluster: Cluster) -> tuple[Sense, ...]:
        return tuple(replace(sense, scores=scores[_usage(sense, cluster)]) for sense in senses)

    clusters = tuple(
        replace(
            cluster, senses=scored(cluster.senses, cluster), neighbours=scored(cluster.neighbours, cluster)
        )
        for cluster in vocabulary.clusters
    )
    sources = {source.id: source for source in scorer.sources + vocabulary.sources}
    return replace(vocabulary, clusters=clusters, sources=tuple(sources.values()))


def _usage(sense: Sense, cluster: Cluster) -> Usage:
    return Usage(sense.word, cluster.pos, sense.synset or cluster.core)


def _labels_alone(wordnet: WordNet, usage: Usage) -> Assessment:
    claims = (claim for label in wordnet_labels(wordnet, usage) for claim in label_scores(label).items())
    return Assessment({}, strongest_scores(claims))


def _with_contrasts(
    clusters: Iterable[Cluster], assessed: Mapping[Usage, Assessment]
) -> dict[Usage, Assessment]:
    """A note that blames one word of a synset, and not another, means that the first is the harsher."""
    estimates = {
        usage: each.inferred[Dimension.ATTITUDE] for usage, each in assessed.items() if each.inferred
    }
    contrasted = dict(assessed)
    for cluster in clusters:
        said = {
            _usage(sense, cluster): stated_scores(cluster, sense.word).get(Dimension.ATTITUDE)
            for sense in cluster.senses
            if sense.synset
        }
        blamed = [usage for usage, claim in said.items() if claim and side(claim.value) < 0]
        for harsher, milder in product(blamed, said.keys() - blamed):
            if harsher.synset == milder.synset and harsher in estimates and milder in estimates:
                own = contrasted[harsher].inferred
                value = on_scale(min(own[Dimension.ATTITUDE].value, estimates[milder].value - _CONTRAST))
                lowered = {**own, Dimension.ATTITUDE: replace(estimates[harsher], value=value)}
                contrasted[harsher] = Assessment(lowered, assessed[harsher].labelled)
    return contrasted


def _score_cluster(cluster: Cluster, assessed: Mapping[Usage, Assessment]) -> Cluster:
    stated = [stated_scores(cluster, sense.word) for sense in cluster.senses]
    scores = [
        _combine(said, assessed[_usage(sense, cluster)])
        for sense, said in zip(cluster.senses, stated, strict=True)
    ]
    for dimension in Dimension:
        _keep_stated_order(dimension, stated, scores)
    senses = tuple(replace(sense, scores=each) for sense, each in zip(cluster.senses, scores, strict=True))
    return replace(cluster, senses=senses)


def _combine(stated: Scores, assessment: Assessment) -> Scores:
    scores = {}
    for dimension in Dimension:
        inferred, labelled = assessment.inferred.get(dimension), assessment.labelled.get(dimension)
        claim = labelled if labelled and is_offensive(labelled) else stated.get(dimension, labelled)
        if claim is None:
            if inferred:
                scores[dimension] = inferred
        elif inferred and _is_only_a_comparison(dimension, claim):
            scores[dimension] = replace(claim, value=inferred.value)
        else:
            scores[dimension] = placed(claim, inferred.value if inferred else None)
    return scores


def _is_only_a_comparison(dimension: Dimension, claim: Score) -> bool:
    """A note that makes A stronger than B calls B middling, which says only that B is below A."""
    return dimension is not Dimension.ATTITUDE and claim.basis is Basis.STATED and side(claim.value) == 0


def _keep_stated_order(dimension: Dimension, stated: Sequence[Scores], scores: Sequence[Scores]) -> None:
    """Bands overlap, so move the words that the note puts lower until they are below those it puts higher."""
    levels: dict[int, list[Scores]] = {}
    for said, each in zip(stated, scores, strict=True):
        if dimension in said and each[dimension].basis is Basis.STATED:
            levels.setdefault(side(said[dimension].value), []).append(each)
    ceiling = 100
    for level in sorted(levels, reverse=True):
        excess = max(0, max(each[dimension].value for each in levels[level]) - ceiling + 1)
        for each in levels[level]:
            each[dimension] = replace(each[dimension], value=on_scale(each[dimension].value - excess))
        ceiling = min(each[dimension].value for each in levels[level])


def _lasting_statements(
    clusters: Iterable[Cluster], assessed: Mapping[Usage, Assessment]
) -> dict[Usage, Scores]:
    """The statements that hold of a word's sense outside the entry that makes them.

    An entry may be aligned to the wrong sense, speak of a second one, or compare only its own words. So
    a statement travels only where the model's estimate is on the same side of neutral.
    """
    lasting: dict[Usage, Scores] = {}
    for cluster in clusters:
        for sense in cluster.senses:
            usage = _usage(sense, cluster)
            if sense.synset is None or usage not in assessed:
                continue
            for dimension, claim in stated_scores(cluster, sense.word).items():
                agreed = side(claim.value) == side(assessed[usage].inferred[dimension].value)
                if agreed and not _is_only_a_comparison(dimension, claim):
                    lasting.setdefault(usage, {}).setdefault(dimension, claim)
    return lasting
