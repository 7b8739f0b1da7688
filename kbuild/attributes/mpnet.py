"""MPNet in NumPy, from its published weights. A list of nouns is too little work to need a neural runtime."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from kbuild.english.embeddings import Vectors
from kbuild.support.progress import progress_bar

_LAYERS = _HEADS = 12
_PADDING, _FIRST_POSITION = 1, 2
# Up to this length every distance between tokens has a bias of its own. Longer texts are cut.
_MAX_TOKENS = 9
_TEXTS_A_BATCH = 128


class MPNet:
    def __init__(self, weights: Path, vocabulary: Path) -> None:
        self._weights = load_file(weights)
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()

    def encode(self, texts: list[str]) -> Vectors:
        by_length: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for row, encoding in enumerate(self._tokenizer.encode_batch(texts)):
            *tokens, end = (token for token in encoding.ids if token != _PADDING)
            tokens = [*tokens[: _MAX_TOKENS - 1], end]
            by_length[len(tokens)][row] = tokens
        vectors: dict[int, Vectors] = {}
        with progress_bar("Embedding", len(texts), " texts") as bar:
            for alike in by_length.values():
                for start in range(0, len(alike), _TEXTS_A_BATCH):
                    rows = list(alike)[start : start + _TEXTS_A_BATCH]
                    vectors.update(zip(rows, self._run(np.array([alike[row] for row in rows])), strict=True))
                    bar.update(len(rows))
        return np.array([vectors[row] for row in range(len(texts))])

    def _run(self, tokens: NDArray[np.int64]) -> Vectors:
        texts, length = tokens.shape
        places = np.arange(length)
        state = self._weights["embeddings.word_embeddings.weight"][tokens]
        state += self._weights["embeddings.position_embeddings.weight"][places + _FIRST_POSITION]
        state = self._norm(state.reshape(texts * length, -1), "embeddings.LayerNorm")
        distances, biases = places[:, None] - places, self._weights["encoder.relative_attention_bias.weight"]
        bias = biases[(distances < 0) * (len(biases) // 2) + abs(distances)].transpose(2, 0, 1)
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            query, key, value = (
                self._dense(state, f"{layer}.attention.attn.{part}")
                .reshape(texts, length, _HEADS, -1)
                .swapaxes(1, 2)
                for part in "qkv"
            )
            attention = softmax(query @ key.swapaxes(2, 3) / key.shape[-1] ** 0.5 + bias, axis=-1)
            heard = self._dense(
                (attention @ value).swapaxes(1, 2).reshape(state.shape), f"{layer}.attention.attn.o"
            )
            state = self._norm(state + heard, f"{layer}.attention.LayerNorm")
            inner = self._dense(state, f"{layer}.intermediate.dense")
            outer = self._dense(inner * (1 + erf(inner / 2**0.5)) / 2, f"{layer}.output.dense")
            state = self._norm(state + outer, f"{layer}.output.LayerNorm")
        return np.asarray(state.reshape(texts, length, -1).mean(axis=1))

    def _dense(self, rows: Vectors, name: str) -> Vectors:
        return np.asarray(rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _norm(self, rows: Vectors, name: str) -> Vectors:
        rows = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5)
        return np.asarray(rows * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])
