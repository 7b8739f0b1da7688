import math

import numpy as np
import pytest
from themed_counts import write_rows

from kbuild.attributes.features import WEIGHTINGS, Features, Matrix, mutual_information, strongest, t_test
from kbuild.attributes.models import paper_vectors

COUNTS = Matrix(np.array([[8.0, 2.0], [2.0, 8.0]]))


def test_the_t_test_is_the_papers_equation_and_keeps_positive_weights():
    weight = (8 / 20 - 10 * 10 / 20**2) / math.sqrt(8 / 20**2)
    assert t_test(COUNTS).toarray() == pytest.approx(np.diag([weight, weight]))


def test_a_lone_concept_has_weights_as_part_of_a_longer_text():
    lone = Matrix(np.array([[3.0, 1.0]]))
    assert t_test(lone).nnz == 0
    assert t_test(lone, least_total=1000).nnz == 2


def test_other_weightings():
    assert WEIGHTINGS["boolean"](COUNTS).toarray().tolist() == [[1, 1], [1, 1]]
    assert (mutual_information(COUNTS, [0, 1]).toarray() > 0).tolist() == [[True, False], [False, True]]
    assert strongest(COUNTS, 1).toarray().tolist() == [[8, 0], [0, 8]]


def test_words_are_found_as_users_write_them(tmp_path):
    rows = [(word, "value", "small", 1) for word in ("cafe", "pump", "t-shirt", "glasses", "glass")]
    features = Features.read(write_rows(tmp_path / "counts.parquet", rows))
    found = features.find(["café", "pumps", "coolant pump", "t shirt", "glasses", "unheard"])
    assert [features.words[row] for row in found] == ["cafe", "pump", "pump", "t-shirt", "glasses", ""]


def test_repeated_rows_add_up(tmp_path):
    features = Features.read(write_rows(tmp_path / "counts.parquet", [("car", "value", "red", 2)] * 2))
    assert features.evidence[features.rows(["car"])] == [4]


def test_filtering_applies_the_cut_offs_and_the_noun_filter(tmp_path):
    counts = {"wheel": 2, "hood": 1, "name": 5001, "color": 5000, "gone": 9}
    rows = [("car", "possessive", word, count) for word, count in counts.items()]
    features = Features.read(write_rows(tmp_path / "counts.parquet", rows))

    def kept(filtered):
        vectors = paper_vectors(["car"], features, "attributes", weighting="raw", filtered=filtered)
        return {features.words[column] for column in vectors.indices}

    assert kept(True) == {"wheel", "color"}
    assert kept(False) == set(counts)
