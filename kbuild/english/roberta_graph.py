"""RoBERTa's layers as an ONNX graph: from a text's vectors to its guesses at some places."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from kbuild.english.roberta import WIDTH
from kbuild.support.files import replacing

_LAYERS, _HEADS = 6, 12
_RUNTIME = "com.microsoft"
_BLOCK = 128


class _Graph:
    def __init__(self, weights: Path) -> None:
        self.weights = load_file(weights)
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is an array, or the name that an earlier call returned."""
        output = f"step{len(self.nodes)}"
        names = [each if isinstance(each, str) else f"{output}.{at}" for at, each in enumerate(inputs)]
        self.constants += [
            numpy_helper.from_array(each, name)
            for name, each in zip(names, inputs, strict=True)
            if not isinstance(each, str)
        ]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def norm(self, state: str, name: str) -> str:
        return self.add(
            "LayerNormalization", state, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        )

    def dense(self, state: str, name: str) -> str:
        matrix, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        blocks = matrix.reshape(len(matrix), -1, _BLOCK)
        scales = abs(blocks).max(axis=2, keepdims=True) / 127
        rounded = (np.rint(blocks / scales) + 128).astype(np.uint8)
        shape = {"N": len(matrix), "K": matrix.shape[1], "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.add("MatMulNBits", state, rounded, scales.ravel(), "", "", bias, domain=_RUNTIME, **shape)

    def layer(self, state: str, name: str, places: str | None) -> str:
        """Every token is heard, but only those at ``places`` need go on."""
        key, value = (self.dense(state, f"{name}.attention.self.{part}") for part in ("key", "value"))
        state = self.add("Gather", state, places, axis=1) if places else state
        query = self.dense(state, f"{name}.attention.self.query")
        heard = self.add("MultiHeadAttention", query, key, value, num_heads=_HEADS, domain=_RUNTIME)
        state = self.add("Add", state, self.dense(heard, f"{name}.attention.output.dense"))
        state = self.norm(state, f"{name}.attention.output.LayerNorm")
        wide = self.add("Gelu", self.dense(state, f"{name}.intermediate.dense"), domain=_RUNTIME)
        state = self.add("Add", state, self.dense(wide, f"{name}.output.dense"))
        return self.norm(state, f"{name}.output.LayerNorm")


def write_graph(weights: Path, path: Path) -> None:
    graph = _Graph(weights)
    graph.weights["lm_head.weight"] = graph.weights["roberta.embeddings.word_embeddings.weight"]
    state = graph.add("Add", "text", graph.weights["roberta.embeddings.token_type_embeddings.weight"])
    state = graph.norm(state, "roberta.embeddings.LayerNorm")
    for number in range(_LAYERS):
        state = graph.layer(
            state, f"roberta.encoder.layer.{number}", "places" if number == _LAYERS - 1 else None
        )
    state = graph.add("Gelu", graph.dense(state, "lm_head.dense"), domain=_RUNTIME)
    guesses = graph.add("LogSoftmax", graph.dense(graph.norm(state, "lm_head.layer_norm"), "lm_head"))
    inputs = [
        helper.make_tensor_value_info("text", TensorProto.FLOAT, [1, "tokens", WIDTH]),
        helper.make_tensor_value_info("places", TensorProto.INT64, ["places"]),
    ]
    outputs = [helper.make_tensor_value_info(guesses, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "roberta", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    with replacing(path) as draft:
        draft.write_bytes(model.SerializeToString())
