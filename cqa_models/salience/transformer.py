"""MiniLM with its low-rank updates, run by ONNX Runtime. `training/minilm.py` is its twin."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.salience.base_model import HEADS, WIDTH
from cqa_models.salience.passages import Passage

_GPU, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# ONNX Runtime's own operators, which fuse several of ONNX's.
_FUSED = "com.microsoft"
_EPSILON = 1e-12
# Processors without VNNI add two products in 16 bits, which all eight bits could overflow.
_LARGEST_WEIGHT = 63


class Transformer:
    """Gives a vector for each token. On a CPU, its matrices are 8-bit unless it must be `exact`."""

    def __init__(
        self, base: Mapping[str, np.ndarray], updates: Mapping[str, np.ndarray], exact: bool = False
    ) -> None:
        import onnxruntime

        self._tables = [base[name] for name in ("words", "places", "sides")]
        has_gpu = _GPU in onnxruntime.get_available_providers()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Beam's workers are the parallelism.
        graph = _Graph(base, updates, is_quantized=not (has_gpu or exact)).serialized()
        self._session = onnxruntime.InferenceSession(graph, options, [*[_GPU] * has_gpu, _CPU])

    def read(self, passage: Passage) -> Floats:
        """[the sentences' tokens, WIDTH]

        A passage is run alone. In a batch it would be padded, and rounded to 8 bits on the same
        scale as the others, which would make its vectors depend on them.
        """
        words, places, sides = self._tables
        tokens = words[passage.ids] + places[: len(passage.ids)]
        tokens[: passage.asked] += sides[0]
        tokens[passage.asked :] += sides[1]
        vectors: Floats = self._session.run(None, {"tokens": tokens[None]})[0][0, passage.asked :]
        return vectors


class _Graph:
    def __init__(
        self, base: Mapping[str, np.ndarray], updates: Mapping[str, np.ndarray], is_quantized: bool
    ) -> None:
        self._base, self._updates, self._is_quantized = base, updates, is_quantized
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def serialized(self) -> bytes:
        from onnx import TensorProto, helper

        tokens = self._add("LayerNormalization", ["tokens", *self._norm("norm")], epsilon=_EPSILON)
        for layer in range(sum(name.endswith(".mix.up") for name in self._updates)):
            parts = [f"{layer}.{part}" for part in ("query", "key", "value")]
            packed = self._linear(tokens, f"{layer}.attention")
            self._nodes.append(helper.make_node("Split", [packed], parts, axis=-1, num_outputs=3))
            mixed = self._add("MultiHeadAttention", parts, _FUSED, num_heads=HEADS)
            tokens = self._residual(tokens, mixed, f"{layer}.mix")
            wide = self._add("FastGelu", [self._linear(tokens, f"{layer}.widen")], _FUSED)
            tokens = self._residual(tokens, wide, f"{layer}.narrow")
        inputs, outputs = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "length", WIDTH])]
            for name in ("tokens", tokens)
        ]
        graph = helper.make_graph(self._nodes, "minilm", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
        model: bytes = helper.make_model(
            graph, opset_imports=versions, ir_version=8
        ).SerializeToString()
        return model

    def _residual(self, tokens: str, values: str, name: str) -> str:
        inputs: list[str | np.ndarray] = [
            self._linear(values, name),
            tokens,
            *self._norm(f"{name}.norm"),
        ]
        return self._add("SkipLayerNormalization", inputs, _FUSED, epsilon=_EPSILON)

    def _linear(self, values: str, name: str) -> str:
        down, up = (self._updates[f"update.{name}.{n}"].astype(np.float32) for n in ("down", "up"))
        matrix, bias = self._base[name] + down @ up, self._base[f"{name}.bias"]
        if not self._is_quantized:
            return self._add("Add", [self._add("MatMul", [values, matrix]), bias])
        scales = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
        rounded = np.rint(matrix / scales).astype(np.int8)
        return self._add("DynamicQuantizeMatMul", [values, rounded, scales, "", bias], _FUSED)

    def _norm(self, name: str) -> list[np.ndarray]:
        return [self._base[f"{name}.scale"], self._base[f"{name}.bias"]]

    def _add(
        self, operator: str, inputs: Sequence[str | np.ndarray], domain: str = "", **settings: Any
    ) -> str:
        """Adds a node, given its inputs by name or by value, and names its output."""
        from onnx import helper, numpy_helper

        names = []
        for each in inputs:
            if not isinstance(each, str):
                self._constants.append(numpy_helper.from_array(each, f"c{len(self._constants)}"))
            names.append(each if isinstance(each, str) else self._constants[-1].name)
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **settings))
        return output
