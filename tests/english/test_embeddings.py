import os
import sqlite3
import subprocess
import sys

import numpy as np

from kbuild.english import embeddings
from kbuild.english.embeddings import embed, embed_roughly, model_files


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path))
    before = embed(["a thrifty cook"])
    [cache] = tmp_path.glob("vectors/*.sqlite")
    cache.write_bytes(b"junk" * 1000)
    assert np.array_equal(embed(["a thrifty cook"]), before)


def test_rough_vectors_are_near_for_like_texts_and_outlast_a_damaged_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path))
    runs = []
    for _ in range(2):
        embeddings._piece_vectors.cache_clear()
        runs.append(embed_roughly(["a large ship", "a big boat", "a sour lemon", ""]))
        [cache] = tmp_path.glob("vectors/*.npy")
        cache.write_bytes(b"junk")
    ship, boat, lemon, _ = runs[0]
    assert np.array_equal(*runs) and ship @ boat > ship @ lemon + 0.2


def test_the_model_runs_without_telemetry(tmp_path):
    """With telemetry, onnxruntime leaves a device identifier in the user's cache."""
    home = tmp_path / "home"
    home.mkdir()
    settings = {"HOME": home, "KBUILD_CACHE": tmp_path / "cache", "KBUILD_MODEL": model_files()[1].parent}
    code = "from kbuild.english.embeddings import embed; embed(['ship'])"
    subprocess.run([sys.executable, "-c", code], env={"PATH": os.environ["PATH"], **settings}, check=True)
    assert list(home.iterdir()) == []


def test_the_cache_keeps_only_the_newest_vectors(tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path))
    monkeypatch.setattr(embeddings, "MAX_CACHED_VECTORS", 2)
    first = embed(["oar", "mast", "keel"])
    embed(["sail"])
    [cache] = tmp_path.glob("vectors/*.sqlite")
    assert set(sqlite3.connect(cache).execute("SELECT text FROM vectors")) == {("keel",), ("sail",)}
    assert np.array_equal(embed(["oar", "mast", "keel"]), first)
