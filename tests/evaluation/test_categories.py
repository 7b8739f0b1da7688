import json
import math
from xml.etree import ElementTree

import numpy as np
import pytest
import rdflib
from themed_counts import CLASSES, TRUE_GROUPS, groups, write_themes

from kbuild.evaluation.categories.drawing import draw_clusters
from kbuild.evaluation.categories.measures import anova, as_turtle, cluster_purities, measure, uniqueness
from kbuild.evaluation.nouns import ClassedNoun
from kbuild.store.queries import bundled_query

NOUNS = [
    *(ClassedNoun(word, ("animal",)) for word in ("cat", "dog", "cow")),
    ClassedNoun("bull", ("animal", "document")),
    *(ClassedNoun(word, ("document",)) for word in ("deed", "writ")),
]
CLUSTERS = [1, 1, 1, 2, 2, 2]
ATTRIBUTES = {"cat": ["tail", "name"], "dog": ["tail", "name"], "cow": ["tail"], "deed": ["name"]}


@pytest.fixture
def files(tmp_path):
    words = tmp_path / "nouns.csv"
    words.write_text("word,class\n" + "".join(f"{word},{label}\n" for word, label in CLASSES.items()))
    return write_themes(tmp_path / "counts.parquet"), "--words", words


def test_measures_agree_with_sums_done_by_hand():
    entropy = -(math.log(1 / 3) / 3 + 2 * math.log(2 / 3) / 3) / math.log(2) / 2
    assert measure(NOUNS, CLUSTERS) == pytest.approx((5 / 6, 1, entropy, 5 / 6, 2 * 4 / (6 + 7)))
    assert cluster_purities(NOUNS, CLUSTERS) == pytest.approx([1, 1, 1, 2 / 3, 2 / 3, 2 / 3])


def test_accuracy_lets_a_class_claim_only_one_cluster():
    measures = measure(NOUNS, [1, 1, 2, 2, 2, 1])
    assert (measures.purity, measures.accuracy) == pytest.approx((4 / 6, 3 / 6))


def test_uniqueness_is_the_papers_formula():
    assert uniqueness(NOUNS, ATTRIBUTES) == {"animal": [("tail", 0.75), ("name", 0.333)]}


def test_the_queries_give_the_same_on_rdflib():
    graph = rdflib.Graph().parse(data=as_turtle(NOUNS, CLUSTERS, ATTRIBUTES), format="turtle")
    assert [float(row.purity) for row in graph.query(bundled_query("categories-purity"))] == [1]
    rows = graph.query(bundled_query("categories-uniqueness"))
    animal = [(str(row.attribute), float(row.uniqueness)) for row in rows if str(row.label) == "animal"]
    assert animal == [("tail", 0.75), ("name", 0.333)]


def test_anova():
    assert anova(list("aabb"), np.array([1.0, 3.0, 5.0, 7.0]))[:3] == pytest.approx((1, 2, 8))
    assert anova(list("aabb"), np.ones(4)) == (1, 2, None, None)
    assert anova(list("aaaa"), np.arange(4.0)).f is None


def test_words_stay_text_in_the_picture_and_the_graph():
    nouns = [ClassedNoun('<script>&"\x01', ("a> .",)), *NOUNS]
    picture = ElementTree.fromstring(draw_clusters(nouns, [1, *CLUSTERS], "Title"))
    assert "<script>&" in "".join(picture.itertext())
    assert measure(nouns, [3, *CLUSTERS]).purity == pytest.approx(6 / 7)


def test_the_command_gives_every_table_beside_the_papers_figures(run, files, tmp_path):
    picture, graph = tmp_path / "clusters.svg", tmp_path / "clusters.ttl"
    options = ("--seeds", 1, "--format", "json", "--draw", picture, "--export", graph)
    status, output, _ = run("evaluate", "categories", *files, *options)
    rows = json.loads(output)
    assert status == 0
    assert {row["table"] for row in rows} == {"table2", "table3", "weightings", "anova", "table4"}
    [whole] = [row for row in rows if (row["table"], row["model"]) == ("table3", "attributes")]
    assert (whole["purity"], whole["entropy"], whole["paper_purity"]) == (1, 0, 0.709)
    [animal] = [row for row in rows if row["class"] == "animal"]
    assert (animal["attributes"], animal["paper_uniqueness"]) == ("diet, fur, paw, tail, rest", 0.81)
    assert "animal: 5 of 5" in picture.read_text()
    answer = rdflib.Graph().parse(graph).query(bundled_query("categories-purity"))
    assert [int(row.majority) for row in answer] == [15]


def test_the_cluster_command(run, files):
    status, output, _ = run("cluster", *files, "-k", 3, "--format", "json")
    rows = json.loads(output)
    assert status == 0
    assert groups([row["word"] for row in rows], [row["cluster"] for row in rows]) == TRUE_GROUPS
