"""The sentence half of the CNN: a convolution and max-pooling over word vectors."""

import tensorflow as tf

from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.networks.groups import Group, by_groups

WINDOW = 3


class Cnn(Network):
    """One set of filters reads sentences and questions, so that their vectors can be compared."""

    def forward(self, inputs: Tensors, drop: Drop = tf.identity) -> tf.Tensor:
        """[rows, filters]"""
        return by_groups(inputs, lambda group: self._pooled(group, drop))

    def _pooled(self, group: Group, drop: Drop) -> tf.Tensor:
        mask = tf.cast(group.mask, tf.float32)[..., None]
        words = drop(tf.gather(self.weights["words"], group.tokens)) * mask
        padded = tf.pad(words, [[WINDOW // 2, WINDOW // 2], [0, 0], [0, 0]])
        steps = tf.shape(words)[0]
        windows = tf.concat([padded[shift : shift + steps] for shift in range(WINDOW)], -1)
        pooled = tf.reduce_max(tf.nn.relu(self.dense("filters", windows)) * mask, axis=0)
        # Maxima are all positive: left as they are, every two sentences look alike.
        return pooled if self.is_paper else pooled - tf.reduce_mean(pooled, 1, keepdims=True)
