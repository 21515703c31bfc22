"""`salience.small` in TensorFlow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import tensorflow as tf

from cqa_models.arrays import Floats, Ints, owners_of
from cqa_models.salience.features import SHAPES
from cqa_models.salience.training.head import Arrays, Dropout, Tensors, pooled, random_matrix

WIDTH = 32
_UNKNOWN_WORDS, _DROPOUT = 0.1, 0.15


class Words(NamedTuple):
    """A thread's tokens, as numbers in the vocabulary and shapes, and each sentence's count."""

    words: Ints
    shapes: Ints
    sizes: Ints


def initial_weights(table: Floats, random: np.random.Generator) -> Arrays:
    """Given a vector for each word of the vocabulary, after one for unknown words."""
    return {
        "words": table,
        "small.filters": random_matrix(random, 3, table.shape[1], WIDTH) / 2,
        "small.shapes": np.zeros((SHAPES, WIDTH)),
    }


class SmallEncoder:
    """A convolution three words wide, pooled over the sentence."""

    def batch_of(self, inputs: Sequence[Words], random: np.random.Generator | None) -> Arrays:
        """In training, some words are taken for unknown ones."""
        words, shapes, sizes = map(np.concatenate, zip(*inputs, strict=True))
        if random is not None:
            words = words * (random.random(len(words)) > _UNKNOWN_WORDS)
        return {"words": words, "shapes": shapes, "sentence": owners_of(sizes)}

    def word_vectors(self, weights: Tensors, words: tf.Tensor) -> tf.Tensor:
        """[words, dimensions]"""
        return tf.gather(weights["words"], words)

    def vectors(self, weights: Tensors, batch: Tensors, dropout: Dropout) -> tf.Tensor:
        """[sentences, 2 * WIDTH]"""
        words = dropout(self.word_vectors(weights, batch["words"]), _DROPOUT)
        before, own, after = tf.unstack(weights["small.filters"])
        sentence = batch["sentence"]
        follows = tf.cast(sentence[1:] == sentence[:-1], tf.float32)[:, None]
        tokens = words @ own + tf.gather(weights["small.shapes"], batch["shapes"])
        tokens += tf.pad(words[:-1] @ before * follows, [[1, 0], [0, 0]])
        tokens += tf.pad(words[1:] @ after * follows, [[0, 1], [0, 0]])
        return dropout(pooled(tf.nn.relu(tokens), sentence), _DROPOUT)
