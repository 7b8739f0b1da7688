import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from themed_counts import CLASSES, TRUE_GROUPS, groups, write_rows, write_themes

from kbuild.attributes import MODELS
from kbuild.attributes.features import Matrix
from kbuild.attributes.models import cluster_words
from kbuild.attributes.models.bisection import extended_jaccard, repeated_bisection
from kbuild.attributes.models.spectral import spectral_clustering
from kbuild.errors import InputError, KbuildError

WORDS = list(CLASSES)
VECTORS = arrays(float, st.tuples(st.integers(3, 12), st.integers(1, 5)), elements=st.integers(0, 3))


@pytest.fixture
def counts(tmp_path):
    return write_themes(tmp_path / "counts.parquet")


def test_extended_jaccard_is_clutos():
    similarity = extended_jaccard(Matrix(np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 0.0]])))
    assert similarity == pytest.approx(np.array([[1, 3 / 11, 0], [3 / 11, 1, 0], [0, 0, 0]]))


@pytest.mark.parametrize("method", [repeated_bisection, spectral_clustering])
@settings(max_examples=15)
@given(vectors=VECTORS, clusters=st.integers(2, 3))
def test_every_cluster_is_used_and_a_seed_repeats(method, vectors, clusters):
    similarity = extended_jaccard(Matrix(vectors))
    labels = method(similarity, clusters, 1)
    assert set(labels) == set(range(clusters))
    assert labels.tolist() == method(similarity, clusters, 1).tolist()


@given(vectors=VECTORS)
def test_after_refinement_no_single_move_raises_the_criterion(vectors):
    similarity = extended_jaccard(Matrix(vectors))

    def criterion(labels):
        return sum(np.sqrt(similarity[np.ix_(labels == each, labels == each)].sum()) for each in range(3))

    labels = repeated_bisection(similarity, 3, 0)
    for row, target in np.ndindex(len(labels), 3):
        moved = np.where(np.arange(len(labels)) == row, target, labels)
        assert len(set(moved)) < 3 or criterion(moved) <= criterion(labels) + 1e-6


@pytest.mark.parametrize("sizes", [(20, 4), (25, 8, 4), (15, 15, 5, 5, 30, 10)])
def test_clear_groups_of_unlike_size_are_not_evened_out(sizes):
    truth = np.repeat(range(len(sizes)), sizes)
    points = np.eye(40)[truth] + np.random.default_rng(0).normal(0, 0.08, (len(truth), 40))
    found = spectral_clustering(points @ points.T, len(sizes), 0)
    assert groups(range(len(truth)), found) == groups(range(len(truth)), truth)


@pytest.mark.parametrize("model", [model for model in MODELS if model != "best"])
def test_each_model_finds_the_classes(counts, model):
    assert groups(WORDS, cluster_words(counts, WORDS, 3, model=model)) == TRUE_GROUPS


def test_pretrained_vectors_place_a_word_that_the_corpus_lacks(counts, caplog):
    clusters = dict(
        zip([*WORDS, "apricot"], cluster_words(counts, [*WORDS, "apricot"], 3, model="best"), strict=True)
    )
    assert clusters["apricot"] == clusters["plum"] != clusters["dog"]
    assert "apricot" in caplog.text


def test_one_cluster_and_one_for_each_word(counts):
    assert cluster_words(counts, WORDS[:3], 1) == [1, 1, 1]
    assert cluster_words(counts, WORDS[:3], 3) == [1, 2, 3]


@pytest.mark.parametrize("clusters", [0, 16])
def test_an_impossible_number_of_clusters_is_refused(counts, clusters):
    with pytest.raises(KbuildError, match="Ask for 1 to 15"):
        cluster_words(counts, WORDS, clusters)


def test_counts_that_cannot_serve_are_refused(tmp_path):
    counts = write_rows(tmp_path / "counts.parquet", [("dog", "value", "wild", 1)])
    with pytest.raises(InputError, match="--parse"):
        cluster_words(counts, WORDS, 2, model="parsed")
    with pytest.raises(InputError, match="none of the words"):
        cluster_words(counts, ["sofa", "lamp", "rug"], 2)
