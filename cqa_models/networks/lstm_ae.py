"""The encoding half of the LSTM auto-encoder."""

import tensorflow as tf

from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.networks.groups import Group, by_groups

# The last dimension of a question, and the scale of a sentence's, beside a unit vector.
_QUESTION_LEAN = 0.7
_OPENING_SCALE = 0.2


class LstmAutoEncoder(Network):
    """A sentence's vector is the LSTM's last state.

    Outside the paper's recipe, the LSTM reads backward, and a weighted sum of the word vectors
    is added to its state: the last state alone loses the rare words that a question turns on.
    One more output says how much the sentence reads like the opening of an answer.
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
        shares = tf.where(group.mask, shares, 0.0)[..., None]
        pooled = _sum_in_order(words * shares) * tf.math.rsqrt(_sum_in_order(shares**2) + 1e-12)
        return self.dense("state", drop(state)) + tf.pad(pooled, [[0, 0], [0, 1]])

    def placed(self, outputs: tf.Tensor, is_question: tf.Tensor) -> tf.Tensor:
        """The meaning at unit length, then the dimension along which all questions lean."""
        if self.is_paper:
            return outputs
        meaning = tf.math.l2_normalize(outputs[:, :-1], axis=1, epsilon=1e-6)
        lean = tf.where(is_question, _QUESTION_LEAN, _OPENING_SCALE * outputs[:, -1])
        return tf.concat([meaning, lean[:, None]], 1)

    def lstm(self, name: str, words: tf.Tensor, start: tf.Tensor | None = None) -> tf.Tensor:
        """The states of the named LSTM: [steps, rows, word width] to [steps, rows, units]."""
        kernel = self.weights[name]
        units = kernel.shape[1] // 4
        if start is None:
            start = tf.zeros([tf.shape(words)[1], units])
        no_peephole = tf.zeros([units])
        # Not BlockLSTMV2: TensorFlow gives it the gradient of this one, whose gates are in
        # another order, so it trains on wrong gradients.
        return tf.raw_ops.BlockLSTM(
            seq_len_max=tf.shape(words, tf.int64)[0],
            x=words,
            cs_prev=start,
            h_prev=start,
            w=kernel,
            wci=no_peephole,
            wcf=no_peephole,
            wco=no_peephole,
            b=self.weights[f"{name}_bias"],
            forget_bias=1.0,
            cell_clip=-1.0,
        ).h


def _sum_in_order(values: tf.Tensor) -> tf.Tensor:
    """The sum over steps. `reduce_sum` would round it differently for each amount of padding."""
    return tf.math.unsorted_segment_sum(values, tf.zeros(tf.shape(values)[:1], tf.int32), 1)[0]
