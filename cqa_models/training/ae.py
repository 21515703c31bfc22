"""Training the deep auto-encoder."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import tensorflow as tf
from scipy import sparse

from cqa_models.networks.ae import WIDTHS, DeepAutoEncoder
from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.training.objective import LEARNING_RATE, Arrays, Objective
from cqa_models.training.pretraining import pretrain, term_vectors
from cqa_models.training.retrieval import cross_entropy, retrieval_loss
from cqa_models.training.threads import Threads
from cqa_models.vocabulary import BUCKETS

_RECONSTRUCTION_WEIGHT = 3.0


class AeObjective(Objective):
    """The paper's squared error; or a softmax over the batch's own terms, and retrieval."""

    network = DeepAutoEncoder

    def initial_weights(self, batches: Iterator[Threads]) -> Arrays:
        """Four layers in and four out. Both outer layers have a row for each term id."""
        ids = BUCKETS + len(self.vocabulary.terms)
        weights = {
            "encoder0": self.random.normal(0, WIDTHS[0] ** -0.5, (ids, WIDTHS[0])),
            "encoder0_bias": np.zeros(WIDTHS[0]),
            "decoder0_bias": np.zeros(ids),
        }
        for layer, (wide, narrow) in enumerate(pairwise(WIDTHS), 1):
            weights |= self.layer(f"encoder{layer}", wide, narrow)
            weights[f"decoder{layer}_bias"] = np.zeros(wide)
        if self.recipe.rbm_steps:
            reader = self.network(self.vocabulary, {}, self.recipe.is_paper)
            rows = (reader.inputs(threads.terms) for threads in batches)
            pretrain(weights, rows, self.recipe, self.random)
        elif not self.recipe.is_paper:
            # The inner layers start out orthogonal, so the middle starts out as these vectors.
            inward = np.linalg.multi_dot([weights[f"encoder{n}"] for n in range(1, len(WIDTHS))])
            table = self.noisy_table(term_vectors(batches, ids, WIDTHS[-1]), WIDTHS[-1])
            weights["encoder0"] = table @ inward.T
        weights["decoder0"] = weights["encoder0"].copy()
        return weights | {f"decoder{n}": weights[f"encoder{n}"].T for n in range(1, len(WIDTHS))}

    def learning_rate(self, weight: str) -> float:
        """Outside the paper's recipe, slow enough to keep what the network starts with."""
        return LEARNING_RATE if self.recipe.is_paper else LEARNING_RATE / 5

    def rows(self, threads: Threads) -> sparse.csr_array:
        """The tf-idf weights."""
        return threads.terms

    def loss(self, network: Network, inputs: Tensors, drop: Drop) -> tf.Tensor:
        """See the class."""
        assert isinstance(network, DeepAutoEncoder)
        hidden = vectors = network.forward(inputs, drop)
        for layer in range(len(WIDTHS) - 1, 0, -1):
            hidden = drop(network.activation(network.dense(f"decoder{layer}", hidden)))
        kernel, bias = network.weights["decoder0"], network.weights["decoder0_bias"]
        words, places, values = inputs["words"], inputs["places"], inputs["values"]
        if self.recipe.is_paper:
            outputs = tf.sigmoid(tf.matmul(hidden, kernel, transpose_b=True) + bias)
            places = tf.stack([places[:, 0], tf.cast(tf.gather(words, places[:, 1]), tf.int64)], 1)
            wanted = tf.scatter_nd(places, values, tf.shape(outputs, tf.int64))
            return tf.reduce_mean(tf.reduce_sum((outputs - wanted) ** 2, 1))
        logits = tf.matmul(hidden, tf.gather(kernel, words), transpose_b=True)
        wanted = tf.scatter_nd(places, values, inputs["shape"])
        reconstruction = cross_entropy(wanted, logits + tf.gather(bias, words))
        return _RECONSTRUCTION_WEIGHT * reconstruction + retrieval_loss(vectors, inputs)
