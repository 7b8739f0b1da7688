"""Vectors of texts from all-MiniLM-L6-v2: exact ones, which are cached on disk, and rough ones."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbuild.errors import InputError
from kbuild.support.files import replacing
from kbuild.support.hub import HubModel
from kbuild.support.paths import cache_folder
from kbuild.support.progress import progress_bar

MINILM = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    checksums={
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    variable="KBUILD_MODEL",
)
DIMENSIONS = 384
MAX_CACHED_VECTORS = 500_000
"""Each takes about a kilobyte. The oldest go first."""
_TOKENS_A_BATCH = 1024
_TEXTS_A_LOOKUP = 900
_TEXTS_A_COMMIT = 4000
_DROP_OLDEST = "DELETE FROM vectors WHERE rowid <= (SELECT MAX(rowid) FROM vectors) - ?"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

Vectors = NDArray[np.float32]


def embed(texts: Sequence[str]) -> Vectors:
    """One unit vector a text. Vectors pass through float16, so a cold and a warm cache agree."""
    path = cache_folder("vectors") / "minilm-l6-v2.sqlite"
    try:
        try:
            known = _cached_vectors(path, list(dict.fromkeys(texts)))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in _DAMAGED:
                raise
            path.unlink()
            known = _cached_vectors(path, list(dict.fromkeys(texts)))
    except sqlite3.DatabaseError as error:
        raise InputError(
            path, str(error), "Check the free space, or set KBUILD_CACHE to another folder"
        ) from error
    packed = np.frombuffer(b"".join(known[text] for text in texts), dtype=np.float16)
    return packed.reshape(len(texts), DIMENSIONS).astype(np.float32)


def _cached_vectors(path: Path, texts: list[str]) -> dict[str, bytes]:
    known: dict[str, bytes] = {}
    with closing(sqlite3.connect(path, timeout=120)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        for start in range(0, len(texts), _TEXTS_A_LOOKUP):
            some = texts[start : start + _TEXTS_A_LOOKUP]
            slots = ",".join("?" * len(some))
            known.update(store.execute(f"SELECT text, vector FROM vectors WHERE text IN ({slots})", some))
        if missing := [text for text in texts if text not in known]:
            store.execute("PRAGMA synchronous = NORMAL")
            with progress_bar("Embedding", len(missing), " texts") as bar:
                for start in range(0, len(missing), _TEXTS_A_COMMIT):
                    fresh = dict(_encode(missing[start : start + _TEXTS_A_COMMIT]))
                    with store:
                        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
                        store.execute(_DROP_OLDEST, [MAX_CACHED_VECTORS])
                    known.update(fresh)
                    bar.update(len(fresh))
    return known


def embed_roughly(texts: Sequence[str]) -> Vectors:
    """One unit vector a text: the sum of those that the model starts from, one for each piece of a word.

    It is a hundred times as fast as ``embed``, knows nothing of word order, and cannot be compared with it.
    """
    pieces, sums = _piece_vectors(), np.empty((len(texts), DIMENSIONS), np.float32)
    for at, encoding in enumerate(_tokenizer().encode_batch(list(texts))):
        sums[at] = pieces.take(encoding.ids[1:-1] or encoding.ids, axis=0).sum(axis=0)
    return unit_rows(sums)


def unit_rows(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None])


def model_files() -> list[Path]:
    return MINILM.files()


def onnx_session(weights: Path, *, threads: int = 0) -> Any:
    """With no number of ``threads``, it uses every core."""
    # onnxruntime reports its use to its makers, unless this is set before it is loaded.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Its switch for Windows.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(model_files()[1]))
    tokenizer.padding = None
    return tokenizer.compile()


@cache
def _piece_vectors() -> Vectors:
    """They are copied out of the model once, since it takes half a second to parse."""
    path = cache_folder("vectors") / f"minilm-{MINILM.revision[:8]}-pieces.npy"
    try:
        return np.asarray(np.load(path, mmap_mode="r"))
    except (OSError, ValueError, EOFError):
        import onnx

        tables = onnx.load(model_files()[0]).graph.initializer
        pieces = onnx.numpy_helper.to_array(next(each for each in tables if "word_embeddings" in each.name))
        with replacing(path) as draft, draft.open("wb") as file:
            np.save(file, pieces)
        return pieces


@cache
def _session() -> Any:
    return onnx_session(model_files()[0], threads=1)


def _encode(texts: list[str]) -> Iterator[tuple[str, bytes]]:
    # Batches of one length need no padding, which is faster and keeps a vector free of its batch.
    by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
    for text, encoding in zip(texts, _tokenizer().encode_batch(texts), strict=True):
        by_length[len(encoding.ids)].append((text, list(encoding.ids)))
    batches = [
        dict(alike[start : start + _TOKENS_A_BATCH // length])
        for length, alike in by_length.items()
        for start in range(0, len(alike), _TOKENS_A_BATCH // length)
    ]
    session = _session()

    def run(batch: dict[str, list[int]]) -> Vectors:
        ids = np.array(list(batch.values()), dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means = session.run(None, inputs)[0].mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))

    # Cores that share one batch wait for each other after every step, so each takes batches of its own.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for batch, vectors in zip(batches, pool.map(run, batches), strict=True):
            yield from zip(batch, map(bytes, vectors.astype(np.float16)), strict=True)
