"""Entries to clusters, their groups, and users' corrections."""

import json

import pytest

from kbuild.errors import InputError
from kbuild.model import Entry, Pos
from kbuild.nuances import extract_clusters, group_clusters
from kbuild.nuances.clusters import part_of_speech

TEXT = "Frugal implies care with money. Stingy suggests greed. Stingy is pejorative."


def entry(words, text="", source="own", pos=None):
    words = tuple(words.split(", "))
    return Entry(source, "-".join(words[:2]), words[0], words, text, "line 1", pos and Pos(pos))


@pytest.fixture
def corrected(wordnet, tmp_path):
    def corrected(*rows, header="action,entry,word,class,frequency,concept,senses,new_class,new_concept,pos"):
        (tmp_path / "fixes.csv").write_text("\n".join([header, *rows]))
        found = extract_clusters(
            [entry("frugal, stingy, mean", TEXT)], wordnet, corrections=tmp_path / "fixes.csv"
        )
        return next(iter(found.clusters), None), [
            each for each in found.problems if each.source == "fixes.csv"
        ]

    return corrected


def facts(cluster):
    return {
        (each.word, each.kind, each.frequency, each.concept and each.concept.label)
        for each in cluster.distinctions
    }


def test_a_cluster_has_senses_a_core_and_concepts(wordnet):
    found = extract_clusters([entry("frugal, stingy, mean, zzyx", TEXT)], wordnet)
    (cluster,) = found.clusters
    assert (cluster.key, cluster.pos, cluster.core) == ("frugal-stingy", "a", cluster.senses[0].synset)
    assert "generosity" in wordnet.synset(cluster.senses[2].synset).definition
    assert ("stingy", "suggestion", "usually", "greed") in facts(cluster)
    assert [problem.message for problem in found.problems] == ["WordNet has no adjective sense for: zzyx"]


@pytest.mark.parametrize(
    ("words", "text", "stated", "pos"),
    [
        ("walk, stroll", "To walk is plain. To stroll is idle.", None, "v"),
        ("walk, stroll", "A walk is plain. A stroll is idle.", None, "n"),
        ("walk, stroll", "These nouns differ.", None, "n"),
        ("crippled, disabled", "", None, "a"),
        ("walk, stroll", "To walk is plain.", "n", "n"),
    ],
)
def test_the_part_of_speech_comes_from_the_words_and_the_prose(wordnet, words, text, stated, pos):
    assert part_of_speech(entry(words, text, pos=stated), wordnet) == pos


def test_clusters_of_one_sense_in_different_dictionaries_are_grouped(wordnet):
    entries = [
        entry("bank, shore, riverside", source="one", pos="n"),
        entry("shore, riverside, coast", source="one", pos="n"),
        entry("bank, riverside", source="two", pos="n"),
        entry("bank, credit union, thrift institution", source="two", pos="n"),
    ]
    (group,) = group_clusters(extract_clusters(entries, wordnet).clusters, wordnet)
    assert group.clusters == (("one", "bank-shore"), ("two", "bank-riverside"))


def test_distinctions_are_added_changed_and_dropped(corrected):
    cluster, problems = corrected(
        "drop,frugal,frugal,,,care",
        "change,Frugal,stingy,suggestion,sometimes,greed,,implication,great selfishness",
        "add,frugal-stingy,thrifty,Favourable",
        "add,frugal,mean,formality,always",
        ",frugal,stingy,pejorative,never",
    )
    assert problems == []
    assert facts(cluster) == {
        ("stingy", "implication", "sometimes", "selfishness"),
        ("stingy", "pejorative", "usually", None),
        ("thrifty", "favorable", "usually", None),
        ("mean", "formality", None, None),
    }
    assert cluster.senses[-1].word == "thrifty" and cluster.senses[-1].synset


def test_senses_are_changed_and_dropped_and_the_core_follows(corrected, wordnet):
    average = wordnet.lemmas("mean", Pos.ADJECTIVE)[0]
    cluster, problems = corrected(f"change,frugal,mean,,,,{average.key}", "drop,frugal,frugal,,,,none")
    assert problems == []
    assert [sense.sense_keys for sense in cluster.senses[::2]] == [(), (average.key,)]
    assert (cluster.senses[2].synset, cluster.core) == (average.synset, cluster.senses[1].synset)


def test_words_entries_and_parts_of_speech_are_corrected(corrected):
    cluster, _ = corrected("drop,frugal,stingy", "change,frugal,,,,,,,,verb")
    assert ([sense.word for sense in cluster.senses], cluster.pos) == (["frugal", "mean"], "v")
    assert corrected("drop,frugal") == (None, [])


@pytest.mark.parametrize(
    "row",
    [
        "drop,lavish,stingy",
        "drop,frugal,lavish",
        "change,frugal,stingy,force",
        "change,frugal,mean,,,,nap%2:29:00::",
    ],
)
def test_a_correction_that_matches_nothing_is_reported(corrected, row):
    cluster, (problem,) = corrected(row)
    assert problem.place == "line 2" and "matches nothing" in problem.message
    assert cluster == corrected()[0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("erase,frugal,stingy", "'erase' is no action. Use one of add, change, drop"),
        ("add,frugal,stingy,rude", "'rude' is no class"),
        ("add,frugal,stingy,implication", "the concept of the implication is missing"),
        ("change,frugal,stingy,,,,stingy%9", "WordNet 3.0 has no sense"),
        ("drop,frugal,stingy,,never", "the class is missing"),
    ],
)
def test_a_malformed_correction_is_refused(corrected, row, message):
    with pytest.raises(InputError, match=f"line 2: {message}"):
        corrected(row)


def test_a_misspelt_column_does_not_widen_a_correction(corrected):
    with pytest.raises(InputError, match="no column is named clas"):
        corrected("drop,frugal,stingy,pejorative", header="action,entry,word,clas")


def test_extract_prints_rows_that_can_be_pasted_as_corrections(run, tmp_path):
    (guide := tmp_path / "guide.md").write_text(f"frugal, stingy\n{TEXT}")
    header, first, *rest = run("extract", guide, "--format", "tsv")[1].splitlines()
    assert " ".join(header.split()) == "entry word class frequency strength concept pos senses condition"
    assert first.split("\t")[:7] == [
        "frugal",
        "frugal",
        "implication",
        "usually",
        "medium",
        "care with money",
        "a",
    ]
    (fixes := tmp_path / "fixes.tsv").write_text(f"action\t{header}\ndrop\t{first}")
    assert run("extract", guide, "--format", "tsv", "--corrections", fixes)[1].splitlines()[1:] == rest


def test_extract_writes_files_that_it_reads_back_and_spares_its_inputs(run, tmp_path):
    (guide := tmp_path / "guide.md").write_text(f"frugal, stingy\n{TEXT}")
    forms, cues = tmp_path / "out.lisp", tmp_path / "cues.toml"
    rows = run("extract", guide, "--format", "json", "--write-defclusters", forms, "--write-cues", cues)[1]
    assert json.loads(run("extract", forms, "--format", "json", "--cues", cues)[1]) == json.loads(rows)
    assert run("extract", guide, "--write-cues", guide)[0] == 1
    assert guide.read_text().endswith(TEXT)
