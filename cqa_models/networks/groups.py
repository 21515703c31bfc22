"""Rows of tokens in groups of like length, so that little of a network's work is on padding."""

from collections.abc import Callable
from typing import NamedTuple

import tensorflow as tf

from cqa_models.networks.base import Tensors

_GROUPS = 4


class Group(NamedTuple):
    """Rows of like length.

    Attributes:
        tokens, mask: [steps, rows] Ids, and which of them are not padding.
        lengths: [rows]
    """

    tokens: tf.Tensor
    mask: tf.Tensor
    lengths: tf.Tensor


def by_groups(inputs: Tensors, function: Callable[[Group], tf.Tensor]) -> tf.Tensor:
    """The function's result for every row, in the rows' order. There must be four or more."""
    order = tf.argsort(inputs["lengths"], stable=True)
    results = []
    for index in range(_GROUPS):
        rows = order[tf.size(order) * index // _GROUPS : tf.size(order) * (index + 1) // _GROUPS]
        lengths = tf.gather(inputs["lengths"], rows)
        steps = tf.maximum(lengths[-1], 1)
        tokens = tf.transpose(tf.gather(inputs["tokens"], rows)[:, :steps])
        results.append(function(Group(tokens, tf.range(steps)[:, None] < lengths, lengths)))
    results = tf.concat(results, 0)
    return tf.gather(results, tf.math.invert_permutation(order))
