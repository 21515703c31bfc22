"""`salience.head` in TensorFlow."""

from collections.abc import Callable, Mapping

import numpy as np
import tensorflow as tf

from cqa_models.salience.head import JUDGEMENTS

Arrays = dict[str, np.ndarray]
Tensors = Mapping[str, tf.Tensor]
# Given values and the share to drop, the values with that dropout. It does nothing once trained.
Dropout = Callable[[tf.Tensor, float], tf.Tensor]

WIDTH = 48
_DROPOUT = 0.1


def random_matrix(random: np.random.Generator, *shape: int) -> np.ndarray:
    """Starting weights that keep the size of what passes through them."""
    return random.normal(0, shape[-2] ** -0.5, shape)


def initial_head(vector_width: int, features: int, random: np.random.Generator) -> Arrays:
    """The weights to start from."""
    shapes = {
        "vectors": (vector_width, WIDTH),
        "features": (features, WIDTH),
        **dict.fromkeys(["own", "previous", "next", "answer", "thread"], (WIDTH, WIDTH)),
        **dict.fromkeys(["from_alone", "from_context"], (WIDTH, len(JUDGEMENTS))),
    }
    weights = {name: random_matrix(random, *shape) / 2 for name, shape in shapes.items()}
    weights |= {"bias": np.zeros(WIDTH), "context_bias": np.zeros(WIDTH)}
    weights["judgement_bias"] = np.full(len(JUDGEMENTS), -1.0)
    return {f"head.{name}": array for name, array in weights.items()}


def initial_hint_layer(reader: Mapping[str, np.ndarray], hints: int) -> Arrays:
    """The weights of `hints_from` for a reader with these arrays. They guess 0 as yet."""
    inputs = len(reader["head.vectors"]) + len(reader["head.features"])
    return {"aid.hints": np.zeros((inputs, hints))}


def hints_from(weights: Tensors, vectors: tf.Tensor, batch: Tensors) -> tf.Tensor:
    """A guess at what a teacher saw in each sentence (Romero et al., 2015): [sentences, hints]."""
    return tf.concat([vectors, batch["features"]], 1) @ weights["aid.hints"]


def pooled(tokens: tf.Tensor, sentence: tf.Tensor) -> tf.Tensor:
    """As `salience.head.pooled`, given each token's sentence."""
    number = tf.range(tf.size(sentence))
    place = tf.cast(number - tf.gather(tf.math.segment_min(number, sentence), sentence), tf.float32)
    opening = tf.math.segment_sum(tokens / (2 * place[:, None] + 2), sentence)
    return tf.concat([tf.math.segment_mean(tokens, sentence), opening], 1)


def judge(weights: Tensors, vectors: tf.Tensor, batch: Tensors, dropout: Dropout) -> tf.Tensor:
    """[sentences, JUDGEMENTS]"""
    own = {name.removeprefix("head."): each for name, each in weights.items()}
    alone = vectors @ own["vectors"] + batch["features"] @ own["features"] + own["bias"]
    alone = dropout(tf.nn.relu(alone), _DROPOUT)
    follows = tf.cast(batch["answer"][1:] == batch["answer"][:-1], tf.float32)[:, None]
    context = alone @ own["own"] + own["context_bias"]
    context += tf.pad(alone[:-1] @ own["previous"] * follows, [[1, 0], [0, 0]])
    context += tf.pad(alone[1:] @ own["next"] * follows, [[0, 1], [0, 0]])
    for name in ("answer", "thread"):
        context += tf.gather(tf.math.segment_mean(alone, batch[name]) @ own[name], batch[name])
    context = dropout(tf.nn.relu(context), _DROPOUT)
    return alone @ own["from_alone"] + context @ own["from_context"] + own["judgement_bias"]
