"""The small reader while it is taught, with aids that cost nothing once it is trained.

Most of its words are rare in any set of threads. Two aids let what is learnt of one word reach the
like ones, on sites that have other words.
"""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from cqa_models.arrays import Floats, Ints, unit_rows
from cqa_models.salience.training.head import Arrays, Tensors, random_matrix
from cqa_models.salience.training.small import SmallEncoder, Words

_HIDDEN = 256
# That of the word network's inputs.
_SPREAD = 0.3
# This share of words is replaced by one of its nearest. The commonest have no synonyms, and stay.
_REPLACED, _NEAREST, _COMMONEST = 0.15, 8, 500
_WORDS_AT_ONCE = 1000


class TaughtEncoder(SmallEncoder):
    """A word's vector is its row in the table, plus what a network makes of MiniLM's whole one."""

    def __init__(self, centred: Floats, used: Ints) -> None:
        """Given MiniLM's vector for each word of the vocabulary, and the words of the threads."""
        # The first row is that of unknown words.
        whole = np.pad(centred * (_SPREAD / centred.std()), [(1, 0), (0, 0)]).astype(np.float32)
        self._whole = tf.constant(whole)
        self._nearest = _nearest_words(unit_rows(whole), np.unique(used[used > _COMMONEST]))

    def initial_weights(self, dimensions: int, random: np.random.Generator) -> Arrays:
        """Those of a word network that adds nothing yet."""
        inputs = self._whole.shape[1]
        return {
            "aid.hidden": random_matrix(random, inputs, _HIDDEN) / 2,
            "aid.hidden_bias": np.zeros(_HIDDEN),
            "aid.words": np.zeros((inputs + _HIDDEN, dimensions)),
        }

    def table(self, weights: Arrays) -> Floats:
        """Every word's vector, so that the word network is needed no more."""
        tensors = {name: tf.constant(each) for name, each in weights.items()}
        table: Floats = self.word_vectors(tensors, tf.range(len(weights["words"]))).numpy()
        return table

    def batch_of(self, inputs: Sequence[Words], random: np.random.Generator | None) -> Arrays:
        """In training, some words are also replaced by like ones."""
        batch = super().batch_of(inputs, random)
        if random is not None:
            words = batch["words"]
            like = self._nearest[words, random.integers(_NEAREST, size=len(words))]
            batch["words"] = np.where(random.random(len(words)) < _REPLACED, like, words)
        return batch

    def word_vectors(self, weights: Tensors, words: tf.Tensor) -> tf.Tensor:
        """[words, dimensions]"""
        distinct, places = tf.unique(words)
        whole = tf.gather(self._whole, distinct)
        hidden = tf.nn.relu(whole @ weights["aid.hidden"] + weights["aid.hidden_bias"])
        added = tf.concat([whole, hidden], 1) @ weights["aid.words"]
        return tf.gather(super().word_vectors(weights, distinct) + added, places)


def _nearest_words(vectors: Floats, wanted: Ints) -> Ints:
    """[words, _NEAREST] By cosine, for the wanted words. Any other has only itself."""
    nearest = np.arange(len(vectors))[:, None].repeat(_NEAREST, axis=1)
    for words in np.array_split(wanted, len(wanted) // _WORDS_AT_ONCE + 1):
        cosines = vectors[words] @ vectors.T
        cosines[np.arange(len(words)), words] = -1
        nearest[words] = np.argpartition(-cosines, _NEAREST)[:, :_NEAREST]
    return nearest
