"""MiniLM in TensorFlow, with low-rank updates (Hu et al., 2021) as all that is trained."""

from collections.abc import Mapping, Sequence

import numpy as np
import tensorflow as tf

from cqa_models.arrays import owners_of
from cqa_models.salience.base_model import HEADS, LAYERS, MATRICES, WIDTH
from cqa_models.salience.passages import PASSAGE_TOKENS, Passage
from cqa_models.salience.training.head import Arrays, Dropout, Tensors, pooled, random_matrix

RANK = 32
_DROPOUT = 0.1


class MiniLmEncoder:
    """A sentence's vector is pooled from its tokens' in the last layer."""

    def __init__(self, base: Mapping[str, np.ndarray]) -> None:
        self._base = {name: tf.constant(array) for name, array in base.items()}

    def initial_weights(self, random: np.random.Generator) -> Arrays:
        """Updates that change nothing yet."""
        weights = {}
        for name in (f"{layer}.{matrix}" for layer in range(LAYERS) for matrix in MATRICES):
            inputs, outputs = self._base[name].shape
            weights[f"update.{name}.down"] = random_matrix(random, inputs, RANK)
            weights[f"update.{name}.up"] = np.zeros((RANK, outputs))
        return weights

    def batch_of(
        self, inputs: Sequence[Sequence[Passage]], random: np.random.Generator | None
    ) -> Arrays:
        """The passages packed into lines of one length, so that little work goes on padding."""
        passages = [passage for each in inputs for passage in each]
        used: list[int] = []
        starts = {}
        for index in sorted(range(len(passages)), key=lambda index: -len(passages[index].ids)):
            size = len(passages[index].ids)
            line = next((n for n, full in enumerate(used) if full + size <= PASSAGE_TOKENS), None)
            if line is None:
                line, used = len(used), [*used, 0]
            starts[index] = line * PASSAGE_TOKENS + used[line]
            used[line] += size
        ids, place, side, owner = np.zeros((4, len(used) * PASSAGE_TOKENS), np.int32)
        read = []
        for index, (tokens, asked, _) in enumerate(passages):
            own = np.arange(len(tokens)) + starts[index]
            ids[own], place[own], owner[own] = tokens, own - own[0], index + 1
            side[own[asked:]] = 1
            read.append(own[asked:])
        return {
            "ids": ids,
            "place": place,
            "side": side,
            "passage": owner.reshape(-1, PASSAGE_TOKENS),
            "read": np.concatenate(read),
            "sentence": owners_of([size for passage in passages for size in passage.sizes]),
        }

    def vectors(self, weights: Tensors, batch: Tensors, dropout: Dropout) -> tf.Tensor:
        """[sentences, 2 * WIDTH]"""
        base = self._base

        def linear(values: tf.Tensor, name: str) -> tf.Tensor:
            update = values @ weights[f"update.{name}.down"] @ weights[f"update.{name}.up"]
            return values @ base[name] + base[f"{name}.bias"] + update

        def normalised(values: tf.Tensor, name: str) -> tf.Tensor:
            values -= tf.reduce_mean(values, -1, keepdims=True)
            spread = tf.math.rsqrt(tf.reduce_mean(tf.square(values), -1, keepdims=True) + 1e-12)
            return values * spread * base[f"{name}.scale"] + base[f"{name}.bias"]

        is_apart = batch["passage"][:, None, :, None] != batch["passage"][:, None, None, :]
        unseen = tf.cast(is_apart, tf.float32) * -1e4
        tables = {"words": "ids", "places": "place", "sides": "side"}
        tokens = tf.add_n([tf.gather(base[table], batch[name]) for table, name in tables.items()])
        tokens = dropout(normalised(tokens, "norm"), _DROPOUT)
        for layer in range(LAYERS):
            split = tf.reshape(
                linear(tokens, f"{layer}.attention"), [-1, PASSAGE_TOKENS, 3, HEADS, WIDTH // HEADS]
            )
            query, key, value = tf.unstack(tf.transpose(split, [2, 0, 3, 1, 4]))
            affinity = tf.matmul(query * (WIDTH / HEADS) ** -0.5, key, transpose_b=True) + unseen
            mixed = tf.transpose(tf.nn.softmax(affinity) @ value, [0, 2, 1, 3])
            mixed = linear(tf.reshape(mixed, [-1, WIDTH]), f"{layer}.mix")
            tokens = normalised(tokens + mixed, f"{layer}.mix.norm")
            wide = tf.nn.gelu(linear(tokens, f"{layer}.widen"), approximate=True)
            tokens = normalised(tokens + linear(wide, f"{layer}.narrow"), f"{layer}.narrow.norm")
        return dropout(pooled(tf.gather(tokens, batch["read"]), batch["sentence"]), _DROPOUT)
