import gzip
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

import kbuild
from kbuild.knowledge_base import KnowledgeBase
from kbuild.store import blocks, excerpt, filling, indexes
from kbuild.store.queries import bundled_query


@pytest.fixture
def export(sample_export, tmp_path, monkeypatch):
    """A copy of the sample that is indexed on disk, in a cache of its own."""
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(indexes, "_SMALL_BYTES", 0)
    return shutil.copytree(sample_export, tmp_path / "kb")


def stores(export):
    return list(export.parent.glob("cache/stores/*/*/"))


def test_a_store_is_made_once(export, caplog):
    first = kbuild.load(export).pick("cheap")
    with caplog.at_level("INFO", "kbuild"):
        assert kbuild.load(export).pick("cheap") == first
    assert "Indexing" not in caplog.text


def test_an_excerpt_answers_as_the_whole_export_does(export, kb, monkeypatch):
    monkeypatch.setattr(blocks, "_LANDMARK_BYTES", 500)
    monkeypatch.setattr(excerpt, "_MAX_BLOCKS", 30)

    def answers(asked):
        words = ("blunders", "chinchy", "cheap", "faux pas", "02098325-a", "selfish%3:00:00::")
        picks = [asked.pick(word, implies=["haste", "secretly"]) for word in words]
        return picks, asked.compare("slip", "error")

    from_excerpt = answers(kbuild.load(export))
    assert not list(export.parent.glob("cache/**/*.sst"))
    assert from_excerpt == answers(KnowledgeBase(SimpleNamespace(query=lambda text, _: kb.store.query(text))))


@pytest.mark.parametrize("name", ["least-pejorative", "rank", "distinctions", "scores", "neighbours"])
@pytest.mark.parametrize("given", [{}, {"word": ["cheap", "error"]}])
def test_a_bundled_query_about_words_waits_for_no_index(export, kb, name, given):
    rows = kbuild.load(export).query(name, **given)
    assert not list(export.parent.glob("cache/**/*.sst"))
    assert rows
    assert rows == kb.query(f"{bundled_query(name)}# edited", **given)


def test_a_store_made_in_pieces_is_whole(export, kb, monkeypatch):
    monkeypatch.setattr(filling, "_MAX_PIECE_BYTES", 1000)
    monkeypatch.setattr(filling, "_OPENING_BYTES", 3000)
    assert len(kbuild.load(export).store.index()) == len(kb.store.index())


def test_a_changed_export_replaces_its_store(export):
    kbuild.load(export).pick("cheap")
    earlier, module = stores(export), export / "vocabulary.ttl"
    module.write_text(module.read_text().replace('"inexpensive"', '"low-cost"'))
    assert "low-cost" in [choice.word for choice in kbuild.load(export).pick("cheap")]
    assert not set(stores(export)) & set(earlier)


@pytest.mark.parametrize("damaged", ["*.sst", "blocks", "keys", "contents.json"])
def test_a_damaged_store_is_made_again(export, damaged):
    def answers():
        return kbuild.load(export).pick("cheap"), kbuild.load(export).attributes("ship")

    expected = answers()
    next(export.parent.glob(f"cache/stores/*/*/{damaged}")).write_bytes(b"")
    assert answers() == expected


def test_a_bad_file_is_named_and_leaves_no_store(export):
    with (export / "vocabulary.ttl").open("a") as module:
        module.write("this is not Turtle")
    with pytest.raises(kbuild.InputError, match=r"vocabulary\.ttl.*line \d+"):
        kbuild.load(export).pick("cheap")
    assert not list(export.parent.glob("cache/**/CURRENT"))


def test_a_truncated_archive_is_named(export):
    (export / "cut.ttl.gz").write_bytes(gzip.compress((export / "vocabulary.ttl").read_bytes())[:2000])
    with pytest.raises(kbuild.InputError, match=r"cut\.ttl\.gz: damaged or cut short"):
        kbuild.load(export / "cut.ttl.gz").pick("cheap")


def test_an_unwritable_cache_only_costs_time(export, monkeypatch):
    monkeypatch.setenv("KBUILD_CACHE", str(export / "schema.ttl" / "cache"))
    assert kbuild.load(export).pick("frugal")[1].word == "economical"


def test_processes_can_start_on_one_cache_at_once(export):
    code = "import sys, kbuild.store.indexes; kbuild.store.indexes._SMALL_BYTES = 0\n"
    code += "kbuild.load(sys.argv[1]).pick('cheap')"
    processes = [subprocess.Popen([sys.executable, "-c", code, export]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert not [each for each in stores(export) if each.suffix]
