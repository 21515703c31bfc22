"""Training the LSTM auto-encoder."""

from collections.abc import Iterator

import numpy as np
import tensorflow as tf

from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.networks.groups import Group, by_groups
from cqa_models.networks.lstm_ae import LstmAutoEncoder
from cqa_models.training.objective import Arrays, Objective
from cqa_models.training.retrieval import opening_loss, retrieval_loss
from cqa_models.training.threads import Threads
from cqa_models.vocabulary import BUCKETS

UNITS = 64
WORD_WIDTH = 96
_RECONSTRUCTION_WEIGHT = 0.1
_TEMPERATURE = 0.15
# A word of this rank starts at half the weight of a rare one.
_COMMON_RANK = 200


class LstmObjective(Objective):
    """A second LSTM predicts the sentence's words from its vector.

    Outside the paper's recipe, the softmax is over the words of like sentences in the batch, and
    retrieval is added.
    """

    network = LstmAutoEncoder

    def initial_weights(self, batches: Iterator[Threads]) -> Arrays:
        """Separate weights for the encoder and the decoder, over one table of word vectors."""
        words = self.word_table(WORD_WIDTH)
        ids, width = words.shape
        weights = {
            "words": words,
            "decoder_words": self.random.normal(0, 0.05, (ids, UNITS)),
            "decoder_words_bias": np.zeros(ids),
        }
        for name in ("encoder", "decoder"):
            weights |= self.layer(name, width + UNITS, 4 * UNITS, gain=2.0)
        if self.recipe.is_paper:
            return weights
        ranks = np.arange(1, ids - BUCKETS + 1)
        weights["importance"] = np.pad(np.log(ranks / (ranks + _COMMON_RANK)), (BUCKETS, 0))
        weights |= self.layer("state", UNITS, width + 1, gain=0.3)
        return weights | self.layer("decoder_start", width + 1, UNITS)

    def loss(self, network: Network, inputs: Tensors, drop: Drop) -> tf.Tensor:
        """See the class."""
        assert isinstance(network, LstmAutoEncoder)
        errors = []

        def round_trip(group: Group) -> tf.Tensor:
            vectors = network.encode_group(group, drop)
            errors.append(self._decoding_error(network, group, vectors, drop))
            return vectors

        vectors = by_groups(inputs, round_trip)
        tokens = tf.cast(tf.maximum(tf.reduce_sum(inputs["lengths"]), 1), tf.float32)
        reconstruction = sum(errors) / tokens
        if self.recipe.is_paper:
            return reconstruction
        placed = network.placed(vectors, inputs["is_question"])
        return (
            _RECONSTRUCTION_WEIGHT * reconstruction
            + retrieval_loss(placed, inputs, _TEMPERATURE)
            + opening_loss(vectors[:, -1], inputs)
        )

    def _decoding_error(
        self, network: LstmAutoEncoder, group: Group, vectors: tf.Tensor, drop: Drop
    ) -> tf.Tensor:
        """The summed cross-entropy of each token, given the vector and the tokens before it."""
        weights = network.weights
        before = tf.pad(tf.gather(weights["words"], group.tokens[:-1]), [[1, 0], [0, 0], [0, 0]])
        start = vectors if self.recipe.is_paper else network.dense("decoder_start", vectors)
        places = tf.where(group.mask)
        states = drop(tf.gather_nd(network.lstm("decoder", before, start), places))
        wanted = tf.gather_nd(group.tokens, places)
        kernel, bias = weights["decoder_words"], weights["decoder_words_bias"]
        if not self.recipe.is_paper:
            # Id 0 keeps the softmax from being empty in a group of empty rows.
            words, wanted = tf.unique(tf.concat([[0], wanted], 0))
            kernel, bias, wanted = tf.gather(kernel, words), tf.gather(bias, words), wanted[1:]
        logits = tf.nn.bias_add(tf.matmul(states, kernel, transpose_b=True), bias)
        return tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(wanted, logits))
