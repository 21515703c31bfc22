"""What the networks share: named weights, and vectors that do not depend on the batch."""

import abc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import tensorflow as tf
from scipy import sparse

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch
from cqa_models.networks.rows import token_rows
from cqa_models.store import StoredModel
from cqa_models.vocabulary import Vocabulary

Tensors = Mapping[str, tf.Tensor]
Drop = Callable[[tf.Tensor], tf.Tensor]

# An operation's rounding depends on its shape, so every block has this many rows.
_BLOCK_ROWS = 256


@dataclass
class Network(abc.ABC):
    """An encoder, on variables while it trains and on constants once it is loaded."""

    vocabulary: Vocabulary
    weights: Tensors
    is_paper: bool

    @classmethod
    def from_stored(cls, model: StoredModel) -> "Network":
        """The network that training saved."""
        weights = {name: tf.constant(array) for name, array in model.arrays.items()}
        return cls(Vocabulary.from_stored(model), weights, model.config["recipe"] == "paper")

    def rows(self, batch: Batch) -> sparse.csr_array:
        """What the network reads of a batch. Unless overridden, its tokens."""
        return token_rows(batch.tokens, self.vocabulary)

    def inputs(self, rows: sparse.csr_array) -> dict[str, np.ndarray]:
        """The rows as the arrays that `forward` takes."""
        lengths = np.diff(rows.indptr)
        return {"tokens": rows.toarray().astype(np.int32), "lengths": lengths.astype(np.int32)}

    @abc.abstractmethod
    def forward(self, inputs: Tensors, drop: Drop = tf.identity) -> tf.Tensor:
        """[rows, dimensions]. `drop` is applied to hidden units."""

    def placed(self, outputs: tf.Tensor, is_question: tf.Tensor) -> tf.Tensor:
        """The vectors that cosines compare. Unless overridden, what `forward` gave."""
        return outputs

    def encode(self, batch: Batch) -> Floats:
        """[sentences + threads, dimensions]"""
        return self.vectors(self.rows(batch), np.arange(len(batch.owners)) >= len(batch))

    def vectors(self, rows: sparse.csr_array, is_question: Mask) -> Floats:
        """[rows, dimensions]"""
        count = rows.shape[0]
        padded = rows.copy()
        padded.resize(((count // _BLOCK_ROWS + 1) * _BLOCK_ROWS, rows.shape[1]))
        order = np.argsort(np.diff(padded.indptr), kind="stable")
        flags = np.resize(is_question, len(order))
        blocks = [
            self._graph(self.inputs(padded[block]) | {"is_question": flags[block]})
            for block in order.reshape(-1, _BLOCK_ROWS)
        ]
        vectors: Floats = np.concatenate(blocks)[order.argsort()[:count]]
        return vectors

    def dense(self, name: str, values: tf.Tensor) -> tf.Tensor:
        """The affine layer of that name."""
        return tf.nn.bias_add(values @ self.weights[name], self.weights[f"{name}_bias"])

    @cached_property
    def _graph(self) -> Callable[[Any], tf.Tensor]:
        return graph_of(lambda inputs: self.placed(self.forward(inputs), inputs["is_question"]))


def graph_of(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The function as a graph, traced on its first call for arrays of any size."""
    traced: list[Any] = []

    def call(arrays: Any) -> Any:
        if not traced:
            spec = tf.nest.map_structure(lambda a: tf.TensorSpec([None] * a.ndim, a.dtype), arrays)
            traced.append(tf.function(lambda each: function(each), [spec], autograph=False))
        return traced[0](arrays)

    return call
