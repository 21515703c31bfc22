"""Training the CNN, on threads that have references."""

from collections.abc import Iterator

import tensorflow as tf

from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.networks.cnn import WINDOW, Cnn
from cqa_models.training.objective import Arrays, Objective
from cqa_models.training.retrieval import retrieval_loss
from cqa_models.training.threads import Threads

_FILTERS = 128
_WORD_WIDTH = 96
_HIDDEN = 64


class CnnObjective(Objective):
    """A sentence's vector, its question's and their bilinear match predict "is in the summary".

    Outside the paper's recipe retrieval is added, since it is cosines that sparse coding uses.
    """

    network = Cnn
    labelled = True

    def initial_weights(self, batches: Iterator[Threads]) -> Arrays:
        """The filters, the match and the classifier."""
        words = self.word_table(_WORD_WIDTH)
        return {
            "words": words,
            **self.layer("filters", WINDOW * words.shape[1], _FILTERS),
            **self.layer("decoder_match", _FILTERS, _FILTERS, gain=0.1),
            **self.layer("decoder_hidden", 2 * _FILTERS + 1, _HIDDEN),
            **self.layer("decoder_output", _HIDDEN, 1),
        }

    def loss(self, network: Network, inputs: Tensors, drop: Drop) -> tf.Tensor:
        """See the class."""
        vectors = network.forward(inputs, drop)
        sentences = tf.gather(vectors, inputs["sentences"])
        owners = tf.searchsorted(inputs["questions"], inputs["sentences"]) - 1
        questions = tf.gather(vectors, tf.gather(inputs["questions"], owners))
        match = network.dense("decoder_match", questions) * sentences
        joined = tf.concat([questions, tf.reduce_sum(match, 1, keepdims=True), sentences], 1)
        hidden = drop(tf.tanh(network.dense("decoder_hidden", joined)))
        logits = network.dense("decoder_output", hidden)[:, 0]
        labels = tf.reduce_sum(inputs["gains"], axis=0)
        error = tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(labels, logits))
        return error if self.recipe.is_paper else error + retrieval_loss(vectors, inputs)
