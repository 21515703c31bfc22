"""The encoding half of the LSTM auto-encoder."""

from collections.abc import Callable
from typing import NamedTuple

import tensorflow as tf

from cqa_models.networks.base import Drop, Network, Tensors

# Rows run in groups of like length, so that little of the work is on padding.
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


class LstmAutoEncoder(Network):
    """A sentence's vector is the LSTM's last state.

    Outside the paper's recipe, the LSTM reads backward, and a weighted sum of the word vectors
    is added to its state: the last state alone loses the rare words that a question turns on.
    """

    def forward(self, inputs: Tensors, drop: Drop = tf.identity) -> tf.Tensor:
        """[rows, dimensions]"""
        return by_groups(inputs, lambda group: self.encode_group(group, drop))

    def encode_group(self, group: Group, drop: Drop) -> tf.Tensor:
        """[the group's rows, dimensions]"""
        tokens = group.tokens
        if not self.is_paper:
            tokens = tf.reverse_sequence(tokens, group.lengths, seq_axis=0, batch_axis=1)
        words = drop(tf.gather(self.weights["words"], tokens))
        states = self.lstm("encoder", words)
        last = tf.stack([tf.maximum(group.lengths - 1, 0), tf.range(tf.size(group.lengths))], 1)
        state = tf.gather_nd(states, last)
        if self.is_paper:
            return state
        shares = tf.exp(tf.gather(self.weights["importance"], tokens))
        shares = tf.math.l2_normalize(shares * tf.cast(group.mask, tf.float32), axis=0)
        return self.dense("state", drop(state)) + tf.reduce_sum(words * shares[..., None], 0)

    def lstm(self, name: str, words: tf.Tensor, start: tf.Tensor | None = None) -> tf.Tensor:
        """The states of the named LSTM: [steps, rows, word width] to [steps, rows, units]."""
        kernel = self.weights[name]
        units = kernel.shape[1] // 4
        if start is None:
            start = tf.zeros([tf.shape(words)[1], units])
        no_peephole = tf.zeros([units])
        return tf.raw_ops.BlockLSTMV2(
            seq_len_max=tf.shape(words, tf.int64)[0],
            x=words,
            cs_prev=start,
            h_prev=start,
            w=kernel,
            wci=no_peephole,
            wcf=no_peephole,
            wco=no_peephole,
            b=self.weights[f"{name}_bias"],
        ).h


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
