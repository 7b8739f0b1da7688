"""Sentence vectors from all-MiniLM-L6-v2, cached on disk. Only builds use them."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbuild.errors import InputError, MissingDataError
from kbuild.support.paths import cache_folder
from kbuild.support.progress import progress_bar

MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_FILES = ("onnx/model.onnx", "tokenizer.json")
DIMENSIONS = 384
_TOKENS_A_BATCH = 1024
_TEXTS_A_LOOKUP = 900
_TEXTS_A_COMMIT = 4000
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
                    known.update(fresh)
                    bar.update(len(fresh))
    return known


def model_files() -> list[Path]:
    """The model's files: from the folder that KBUILD_MODEL names, or else from the model hub's cache."""
    if folder := os.environ.get("KBUILD_MODEL"):
        paths = [Path(folder, name) for name in MODEL_FILES]
        if not all(path.is_file() for path in paths):
            raise MissingDataError(
                f"KBUILD_MODEL is {folder}. Put {' and '.join(MODEL_FILES)} of {MODEL} there."
            )
        return paths
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        return [
            Path(str(try_to_load_from_cache(MODEL, name) or hf_hub_download(MODEL, name)))
            for name in MODEL_FILES
        ]
    except Exception as error:  # The hub's client passes on the errors of whichever HTTP library it uses.
        raise MissingDataError(
            f"Could not download {MODEL} ({type(error).__name__}). Check the connection, or set KBUILD_MODEL "
            f"to a folder that holds its {' and '.join(MODEL_FILES)}."
        ) from error


@cache
def _model() -> tuple[Any, Any]:
    # onnxruntime reports its use to its makers, unless this is set before it is loaded.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()  # Its switch for Windows.
    weights, vocabulary = model_files()
    tokenizer: Any = Tokenizer.from_file(str(vocabulary))
    tokenizer.padding = None
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return tokenizer.compile(), onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])


def _encode(texts: list[str]) -> Iterator[tuple[str, bytes]]:
    tokenizer, session = _model()
    # Batches of one length need no padding, which is faster and keeps a vector free of its batch.
    by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
    for text, encoding in zip(texts, tokenizer.encode_batch(texts), strict=True):
        by_length[len(encoding.ids)].append((text, list(encoding.ids)))
    for length, alike in by_length.items():
        size = _TOKENS_A_BATCH // length
        for start in range(0, len(alike), size):
            batch = alike[start : start + size]
            ids = np.array([tokens for _, tokens in batch], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            means = session.run(None, inputs)[0].mean(axis=1)
            vectors = (means / np.linalg.norm(means, axis=1, keepdims=True)).astype(np.float16)
            yield from ((text, vector.tobytes()) for (text, _), vector in zip(batch, vectors, strict=True))
