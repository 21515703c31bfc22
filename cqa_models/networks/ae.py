"""The encoding half of the deep auto-encoder: four layers from tf-idf weights to 100 numbers."""

import numpy as np
import tensorflow as tf
from scipy import sparse

from cqa_models.arrays import owners_of, unit_values
from cqa_models.batch import Batch
from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.networks.rows import term_rows

WIDTHS = (256, 192, 128, 100)


class DeepAutoEncoder(Network):
    """Sigmoid layers in the paper's recipe; otherwise tanh, with a linear middle."""

    def rows(self, batch: Batch) -> sparse.csr_array:
        """The batch's tf-idf weights."""
        return term_rows(batch.terms, self.vocabulary)

    def inputs(self, rows: sparse.csr_array) -> dict[str, np.ndarray]:
        """The rows as a sparse matrix over `words`, the ids of the terms that they use."""
        rows.sum_duplicates()
        row, values = owners_of(np.diff(rows.indptr)), rows.data
        if not self.is_paper:
            values = unit_values(values, row)
        words, column = np.unique(rows.indices, return_inverse=True)
        return {
            "words": words.astype(np.int32),
            "places": np.stack([row, column], axis=1).astype(np.int64),
            "values": values.astype(np.float32),
            "shape": np.array([rows.shape[0], len(words)], np.int64),
        }

    def forward(self, inputs: Tensors, drop: Drop = tf.identity) -> tf.Tensor:
        """[rows, 100]"""
        row, column = inputs["places"][:, 0], inputs["places"][:, 1]
        used = tf.gather(self.weights["encoder0"], tf.gather(inputs["words"], column))
        hidden = tf.math.unsorted_segment_sum(
            used * inputs["values"][:, None], row, inputs["shape"][0]
        )
        hidden += self.weights["encoder0_bias"]
        for layer in range(1, len(WIDTHS)):
            hidden = self.dense(f"encoder{layer}", drop(self.activation(hidden)))
        return self.activation(hidden) if self.is_paper else hidden

    def activation(self, values: tf.Tensor) -> tf.Tensor:
        """What follows each hidden layer."""
        return tf.sigmoid(values) if self.is_paper else tf.tanh(values)
