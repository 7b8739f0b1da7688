import errno
import gzip
import itertools
import json
import random
import string
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kbuild.attributes.counts import corpus_files
from kbuild.attributes.mining import mine, miner, run
from kbuild.attributes.mining.tally import Tally
from kbuild.errors import InputError, KbuildError
from kbuild.sources.corpora import streams

TOKENS = "the The a of and car cars car's park valve seat kubelet kubelets Bill red marks 3.5 , ( ’ é 語 -"
SENTENCES = st.lists(st.sampled_from(TOKENS.split()), min_size=1, max_size=30).map(
    lambda s: " ".join(s) + "."
)


@pytest.fixture
def corpus(tmp_path, sentences):
    path = tmp_path / "corpus.txt"
    path.write_text("\n".join(sentences), "utf-8")
    return path


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(SENTENCES, min_size=2, max_size=40), st.integers(16, 400))
def test_counts_do_not_depend_on_how_the_corpus_is_split(tmp_path, counts_of, lines, size):
    whole, first, second = (tmp_path / name for name in ("whole.txt", "first.txt.gz", "second.jsonl"))
    whole.write_text("\n".join(lines), "utf-8")
    expected = counts_of(whole, workers=1)
    cut = size % len(lines)
    first.write_bytes(gzip.compress("\n".join(reversed(lines[:cut])).encode()))
    second.write_text("\n".join(json.dumps({"text": line}) for line in lines[cut:]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run, "TASK_BYTES", (200, size + 200))
        patch.setattr(run, "_PARTS_ADDED_AT_ONCE", 3)
        patch.setattr(streams, "BLOCK_BYTES", size)
        assert counts_of(whole, workers=2) == expected
        assert counts_of(second, first, workers=3) == expected


def test_any_bytes_give_sound_counts(tmp_path, counts_of):
    draw = random.Random(1)
    pieces = [
        *(bytes([byte]) for byte in range(1, 256)),
        *[b" of the ", b"'s ", b"car", b"x" * 99, b"\n"] * 30,
    ]
    (tmp_path / "noise.txt").write_bytes(b"A " + b"".join(draw.choices(pieces, k=30_000)))
    counts = counts_of(tmp_path / "noise.txt")
    assert counts and all("".join(pair).isascii() and "".join(pair).isprintable() for pair in counts)


def test_the_table_of_words_grows(tmp_path, counts_of):
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=5))
    text = "".join(f"the zq{word}ts.\n" for word in itertools.islice(words, 400_000))
    (tmp_path / "new.txt").write_text(text + "the zqaaaaats.")
    counts = counts_of(tmp_path / "new.txt", patterns="frequency", workers=1)
    assert len(counts) == 400_000 and counts["zqaaaaat", "frequency", ""] == 2


def test_the_same_input_gives_the_same_bytes(tmp_path, corpus, small_tasks):
    for workers in (1, 3):
        mine([corpus], tmp_path / f"{workers}.parquet", workers=workers)
    assert (tmp_path / "1.parquet").read_bytes() == (tmp_path / "3.parquet").read_bytes()


def test_processes_count_as_threads_do(tmp_path, sentences, counts_of, small_tasks, monkeypatch):
    for number in range(4):
        (tmp_path / f"{number}.html").write_text("<p>".join(sentences[number::4]), "utf-8")
    expected = counts_of(tmp_path / "*.html", workers=2)
    monkeypatch.setattr(run, "_WORTH_PROCESSES", 0)
    assert counts_of(tmp_path / "*.html", workers=2) == expected


def test_counts_of_separate_runs_add_up(tmp_path, corpus, counts_of):
    other, total = tmp_path / "other.txt", tmp_path / "total.parquet"
    other.write_text("The hull of the ship was red. The mast of the yacht was tall.")
    earlier = counts_of(corpus, out=total)
    assert counts_of(total, other, out=total) == Counter(earlier) + Counter(counts_of(other))
    assert [file.name for file in corpus_files(total)] == [corpus.name, other.name]


def test_output_in_the_corpus_folder_is_not_counted_again(tmp_path, corpus, counts_of):
    out = tmp_path / "out.parquet"
    assert counts_of(tmp_path, out=out) == counts_of(tmp_path, corpus, out=out)


def test_another_file_is_never_overwritten(corpus):
    with pytest.raises(InputError, match="would be overwritten"):
        mine([corpus], corpus)


def test_a_second_run_on_the_same_output_is_refused(tmp_path, corpus):
    with run._parts_folder(tmp_path / "out.parquet"), pytest.raises(InputError, match="another run"):
        mine([corpus], tmp_path / "out.parquet")


def test_words_without_parsing_are_refused(tmp_path, corpus):
    with pytest.raises(KbuildError, match="--parse"):
        mine([corpus], tmp_path / "out.parquet", words=["car"])


def fail_after(patch, parts):
    save, calls = Tally.save, itertools.count()

    def saving(tally, path):
        if next(calls) >= parts:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(tally, path)

    patch.setattr(Tally, "save", saving)


@pytest.mark.parametrize("packed", [False, True])
def test_a_full_disk_keeps_the_old_output_and_the_next_run_resumes(
    tmp_path, corpus, counts_of, monkeypatch, packed
):
    expected, out = counts_of(corpus), tmp_path / "out" / "counts.parquet"
    if packed:
        (corpus := tmp_path / "corpus.txt.gz").write_bytes(
            gzip.compress((tmp_path / "corpus.txt").read_bytes())
        )
        monkeypatch.setattr(streams, "BLOCK_BYTES", 20_000)
        monkeypatch.setattr(miner.Miner, "is_full", True)
    else:
        monkeypatch.setattr(run, "TASK_BYTES", (2_000, 20_000))
    mine([corpus], out, patterns="paper", workers=1)
    before = out.read_bytes()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError, match="No space"):
        fail_after(patch, 4)
        mine([corpus], out, workers=1)
    assert out.read_bytes() == before

    add, mined = miner.Miner.add, []
    monkeypatch.setattr(miner.Miner, "add", lambda self, block: mined.append(block) or add(self, block))
    assert counts_of(corpus, out=out, workers=1) == expected
    assert 0 < sum(map(len, mined)) < (tmp_path / "corpus.txt").stat().st_size / 2
    assert {path.name for path in out.parent.iterdir()} == {out.name, ".kbuild-written"}


def test_parts_of_a_file_that_has_changed_are_not_used(tmp_path, corpus, counts_of, small_tasks):
    out = tmp_path / "out.parquet"
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError):
        fail_after(patch, 2)
        mine([corpus], out, workers=1)
    corpus.write_bytes(corpus.read_bytes().replace(b"ship", b"boat"))
    assert counts_of(corpus, out=out, workers=1) == counts_of(corpus)
