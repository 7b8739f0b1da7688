"""DistilRoBERTa, which guesses a hidden word from the words around it.

Its makers publish no ONNX file, so the first use writes one from their weights, in eight bits for speed.
"""

import os
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from kbuild.english.embeddings import Vectors, onnx_session
from kbuild.support.hub import HubModel
from kbuild.support.paths import cache_folder

ROBERTA = HubModel(
    "distilbert/distilroberta-base",
    revision="fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    checksums={
        "model.safetensors": "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    },
    variable="KBUILD_CONTEXT_MODEL",
)
OFF = "none"
START, END, MASK = 0, 2, 50264
WIDTH = 768
_EMBEDDINGS = "roberta.embeddings.word_embeddings.weight"
_POSITIONS = "roberta.embeddings.position_embeddings.weight"
_FIRST_POSITION = 2
_COMMON_TOKENS = slice(1000, 3000)


class Roberta:
    def __init__(self) -> None:
        weights, vocabulary = ROBERTA.files()
        graph = cache_folder("models") / f"distilroberta-{ROBERTA.revision[:8]}-1.onnx"
        if not graph.exists():
            from kbuild.english.roberta_graph import write_graph

            write_graph(weights, graph)
        self._session = onnx_session(graph)
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
        # Few of the embeddings are ever needed, so they stay on disk.
        file = cast(Any, safe_open(weights, "numpy"))
        self._embeddings = file.get_slice(_EMBEDDINGS)
        self._positions = file.get_tensor(_POSITIONS)[_FIRST_POSITION:]
        self._centre = self._embeddings[_COMMON_TOKENS].mean(axis=0)

    def tokens(self, text: str) -> list[int]:
        """A word in running text starts with its space."""
        return list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)[1:-1]

    def word(self, token: int) -> str:
        return str(self._tokenizer.decode([token])).strip().lower()

    def directions(self, tokens: Sequence[int]) -> Vectors:
        """What each token means, as a vector of length 1, without what all tokens have in common."""
        vectors = self._vectors(tokens) - self._centre
        directions: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return directions

    def guess(self, tokens: Sequence[int], places: Sequence[int]) -> Vectors:
        """For each of the places, the logarithm of every token's probability there."""
        text = self._vectors(tokens) + self._positions[: len(tokens)]
        inputs = {"text": text[None], "places": np.array(places, np.int64)}
        guesses: Vectors = self._session.run(None, inputs)[0][0]
        return guesses

    def _vectors(self, tokens: Sequence[int]) -> Vectors:
        return np.array([self._embeddings[token] for token in tokens], np.float32).reshape(-1, WIDTH)


def load_roberta() -> Roberta | None:
    """None, if the user has turned it off."""
    return None if os.environ.get(ROBERTA.variable) == OFF else Roberta()
