"""A user's build over another knowledge base."""

from pathlib import Path

import pytest
from pyoxigraph import NamedNode, parse

import kbuild
from kbuild.store.checks import check_export

EXAMPLES = Path(__file__).parents[2] / "examples"


def guide(folder, name, rows, **options):
    (folder / f"{name}.csv").write_text(f"avoid,prefer\n{rows}\n")
    kbuild.build(dictionaries=[folder / f"{name}.csv"], out=folder / name, **{"attributes": False, **options})
    return folder / name


def test_layers_answer_together_and_the_first_wins(tmp_path, sample_export):
    house, desk = guide(tmp_path, "house", "cheap,low-cost"), guide(tmp_path, "desk", "cheap,affordable")
    for layers, best in (([house, desk], "low-cost"), ([desk, house], "affordable")):
        offered = [
            each.word for each in kbuild.load([*layers, sample_export]).pick("cheap", least="pejorative")
        ]
        assert offered[0] == best
        assert {"low-cost", "affordable", "inexpensive"} <= set(offered)


def test_a_discouraged_word_sinks_in_the_clusters_beneath(tmp_path, sample_export):
    kb = kbuild.load([guide(tmp_path, "house", "frugal,thrifty"), sample_export])
    last = kb.pick("chintzy", least="pejorative")[1]
    assert (last.word, last.basis) == ("frugal", "stated")
    assert last.evidence.startswith("discouraged (house, ")


def test_two_builds_share_no_ontology_link_or_corpus(tmp_path):
    def own_names(name):
        built = guide(tmp_path, name, "mob,crowd", attributes=True, corpora=[EXAMPLES / "plant-notes"])
        kinds = ("Ontology", "AttributeLink", "Category")
        return {
            each.subject.value
            for each in parse(path=built / "attributes.ttl")
            if "/source/corpus" in each.subject.value
            or (
                "/ontology#" not in each.subject.value
                and isinstance(each.object, NamedNode)
                and each.object.value.endswith(kinds)
            )
        }

    one, other = own_names("one"), own_names("other")
    assert len(one) > 2
    assert sorted(one & other) == []


def test_an_endpoint_is_no_layer(sample_export):
    with pytest.raises(kbuild.KbuildError, match="Load the others into it"):
        kbuild.load([sample_export, "http://127.0.0.1:1/query"])


def test_an_export_of_format_1_opens_whole(shared, sample_export):
    released = shared.parent / "released" / "0.2.0" / "kb"
    assert check_export(released) == []
    for kb in (kbuild.load(released), kbuild.load([released, sample_export])):
        choices = kb.pick("regime", least="pejorative")
        assert "regime" in [each.word for each in choices[1:]]
        assert [row["nearSynonym"] for row in kb.query("least-pejorative", word="regime")] == [
            each.word for each in choices
        ]
        assert kb.attributes("pump")
