"""The task that a dump gives for free: from a question, find its own answers' sentences."""

import numpy as np
import tensorflow as tf

from cqa_models.arrays import Floats, unit_rows
from cqa_models.examples import QUESTION
from cqa_models.networks.base import Tensors
from cqa_models.training.threads import Threads


def targets(threads: Threads, labelled: bool) -> dict[str, np.ndarray]:
    """Which rows are `questions` and `sentences`, and the `gains`: [questions, sentences].

    A question gains from its own sentences alone. If `labelled`, from those in the summary.
    Otherwise most from those that open an answer and have some substance, as summaries do.
    """
    is_question = threads.positions == QUESTION
    (questions,), (sentences,) = is_question.nonzero(), (~is_question).nonzero()
    substance = np.sqrt(np.diff(threads.terms.indptr)[sentences])
    opening = (1.0 + threads.positions[sentences]) ** -2
    worth = threads.labels[sentences] if labelled else opening * substance
    gains = (threads.thread[sentences] == np.arange(len(questions))[:, None]) * worth
    return {
        "is_question": is_question,
        "questions": questions,
        "sentences": sentences,
        "gains": gains.astype(np.float32),
    }


def retrieval_loss(vectors: tf.Tensor, inputs: Tensors, temperature: float = 0.1) -> tf.Tensor:
    """Cross-entropy between each question's gains and a softmax of its cosines."""
    unit = tf.math.l2_normalize(vectors, axis=1, epsilon=1e-6)
    questions, sentences = (tf.gather(unit, inputs[name]) for name in ("questions", "sentences"))
    cosines = tf.matmul(questions, sentences, transpose_b=True)
    return cross_entropy(inputs["gains"], cosines / temperature)


def opening_loss(scores: tf.Tensor, inputs: Tensors) -> tf.Tensor:
    """The same for one score a row, [rows], with each softmax over the question's own sentences."""
    logits = tf.where(inputs["gains"] > 0, tf.gather(scores, inputs["sentences"]), -1e4)
    return cross_entropy(inputs["gains"], logits)


def cross_entropy(weights: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
    """The mean over rows, against each row's weights as shares. A row of zeros counts as 0."""
    shares = tf.math.divide_no_nan(weights, tf.reduce_sum(weights, 1, keepdims=True))
    return -tf.reduce_mean(tf.reduce_sum(shares * tf.nn.log_softmax(logits), 1))


def retrieval_score(vectors: Floats, wanted: Tensors) -> float:
    """Mean nDCG of the sentences as each question's cosines rank them, from 0 to 1."""
    unit, gains = unit_rows(vectors), wanted["gains"]
    order = np.argsort(-(unit[wanted["questions"]] @ unit[wanted["sentences"]].T), axis=1)
    discounts = 1 / np.log2(np.arange(gains.shape[1]) + 2)
    found = np.take_along_axis(gains, order, axis=1) @ discounts
    return float(np.mean(found / np.maximum(-np.sort(-gains, axis=1) @ discounts, 1e-12)))


def is_collapsed(vectors: Floats) -> bool:
    """Whether the vectors are not numbers, or all but share one direction."""
    unit = unit_rows(vectors.astype(np.float64))
    return not np.sum(np.var(unit, axis=0)) > 1e-3
