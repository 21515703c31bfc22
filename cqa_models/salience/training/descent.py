"""Gradient descent, for both readers."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import tensorflow as tf

from cqa_models.arrays import Floats, Ints, owners_of
from cqa_models.salience.head import JUDGEMENTS
from cqa_models.salience.training import head
from cqa_models.salience.training.head import Arrays, Dropout, Tensors
from cqa_models.training import adam
from cqa_models.training.checkpoint import Checkpoint

_WARM_UP = 0.05
_STEPS_A_CHECKPOINT = 100
# A thread of more sentences weighs more, but only as the root of their number.
_USUAL_SENTENCES = 20


@dataclass(frozen=True)
class Example:
    """One thread.

    Attributes:
        inputs: What its reader makes sentence vectors from.
        features: [sentences, features]
        answer: [sentences] Equal for the sentences of one answer.
        targets: [sentences, JUDGEMENTS] From 0 to 1, or NaN where nothing is known. Any further
            columns are a teacher's hints, which together weigh as much as one judgement.
    """

    inputs: object
    features: Floats
    answer: Ints
    targets: Floats

    @property
    def weights(self) -> Floats:
        """How much each target counts, in their shape."""
        sentences = max(len(self.targets), _USUAL_SENTENCES)
        weights: Floats = ~np.isnan(self.targets) / np.sqrt(sentences * _USUAL_SENTENCES)
        return weights


class SentenceEncoder(Protocol):
    """The part of a reader that makes sentence vectors."""

    def batch_of(self, inputs: Sequence[Any], random: np.random.Generator | None) -> Arrays:
        """The arrays for several examples' inputs. With `random`, they may be varied."""

    def vectors(self, weights: Tensors, batch: Tensors, dropout: Dropout) -> tf.Tensor:
        """[sentences, width]"""


@dataclass(frozen=True)
class Hyperparameters:
    """How long and how fast to train.

    Attributes:
        threads: In a step.
        rates: Adam's highest rate for the weights whose names start so.
        dropout: A factor on the share that each layer drops.
    """

    epochs: int
    threads: int
    rates: dict[str, float]
    dropout: float = 1.0
    seed: int = 0

    def rate_of(self, name: str) -> float:
        """That of a weight, or 0 for an array that is not trained."""
        return self.rates.get(name.partition(".")[0], 0.0)

    def steps_an_epoch(self, examples: int) -> int:
        """How many steps go through that many examples once."""
        return -(-examples // self.threads)


def train(
    encoder: SentenceEncoder,
    start: Arrays,
    examples: Sequence[Example],
    hyper: Hyperparameters,
    progress: Callable[[int, int], None] = lambda done, most: None,
    checkpoints: Path | None = None,
) -> Arrays:
    """The trained weights. With `checkpoints`, the same call goes on from where it was stopped."""
    start = {name: np.asarray(array, np.float32) for name, array in start.items()}
    state = start | adam.initial_state(start)
    checkpoint = checkpoints and Checkpoint(checkpoints, _identity(start, examples, hyper))
    state = (checkpoint and checkpoint.load()) or state
    variables = {name: tf.Variable(array) for name, array in state.items()}
    weights = {name: variables[name] for name in start}
    steps_an_epoch = hyper.steps_an_epoch(len(examples))
    steps = hyper.epochs * steps_an_epoch

    def step(batch: Tensors) -> None:
        done = tf.cast(variables["step"] + 1, tf.float32) / (steps + 1)
        pace = tf.minimum(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        with tf.GradientTape() as tape:
            dropout = _seeded_dropout(variables["step"] + hyper.seed * steps, hyper.dropout)
            losses = _losses(weights, encoder.vectors(weights, batch, dropout), batch, dropout)
            loss = tf.reduce_sum(losses * batch["weights"]) / hyper.threads
        gradients = tape.gradient(loss, weights)
        adam.update(variables, gradients, lambda name: pace * hyper.rate_of(name))

    compiled = tf.function(step, input_signature=[_signature(_batch(encoder, examples[:1]))])
    for number in range(int(state["step"]), steps):
        epoch, place = divmod(number, steps_an_epoch)
        order = np.random.default_rng([hyper.seed, epoch]).permutation(len(examples))
        drawn = [examples[index] for index in order[place::steps_an_epoch]]
        compiled(_batch(encoder, drawn, np.random.default_rng([hyper.seed, epoch, place])))
        progress(number + 1, steps)
        if checkpoint and ((number + 1) % _STEPS_A_CHECKPOINT == 0 or number + 1 == steps):
            checkpoint.save({name: np.asarray(each) for name, each in variables.items()})
    return {name: each.numpy() for name, each in weights.items()}


def predict(encoder: SentenceEncoder, weights: Arrays, examples: Sequence[Example]) -> Floats:
    """The examples' [sentences, JUDGEMENTS], as training sees them."""
    tensors = {name: tf.constant(array, tf.float32) for name, array in weights.items()}

    def keep_all(values: tf.Tensor, share: float) -> tf.Tensor:
        return values

    def judged(batch: Tensors) -> tf.Tensor:
        return head.judge(tensors, encoder.vectors(tensors, batch, keep_all), batch, keep_all)

    compiled = tf.function(judged, input_signature=[_signature(_batch(encoder, examples[:1]))])
    parts = (examples[start : start + 8] for start in range(0, len(examples), 8))
    return np.concatenate([compiled(_batch(encoder, part)).numpy() for part in parts])


def _losses(weights: Tensors, vectors: tf.Tensor, batch: Tensors, dropout: Dropout) -> tf.Tensor:
    """One for each target."""
    logits = head.judge(weights, vectors, batch, dropout)
    judgements, hints = tf.split(batch["targets"], [len(JUDGEMENTS), -1], axis=1)
    losses = [tf.nn.sigmoid_cross_entropy_with_logits(judgements, logits)]
    if count := hints.shape[1]:
        losses.append(tf.square(head.hints_from(weights, vectors, batch) - hints) / count)
    return tf.concat(losses, 1)


def _batch(
    encoder: SentenceEncoder, examples: Sequence[Example], random: np.random.Generator | None = None
) -> Arrays:
    thread = owners_of([len(each.answer) for each in examples])
    answer = np.concatenate([each.answer for each in examples])
    opens_answer = np.diff(answer, prepend=0).astype(bool) | np.diff(thread, prepend=0).astype(bool)
    return {
        **encoder.batch_of([each.inputs for each in examples], random),
        **{
            name: np.nan_to_num(
                np.vstack([getattr(each, name) for each in examples], dtype=np.float32)
            )
            for name in ("features", "targets", "weights")
        },
        "thread": thread,
        "answer": opens_answer.cumsum(),
    }


def _signature(batch: Arrays) -> dict[str, tf.TensorSpec]:
    return {name: tf.TensorSpec([None, *a.shape[1:]], a.dtype) for name, a in batch.items()}


def _seeded_dropout(step: tf.Tensor, factor: float) -> Dropout:
    """Dropout that the step fixes, so that a resumed training gives the same weights."""
    uses = iter(range(1 << 20))

    def dropout(values: tf.Tensor, share: float) -> tf.Tensor:
        seed = tf.stack([step, next(uses)])
        return tf.nn.experimental.stateless_dropout(values, factor * share, seed)

    return dropout


def _identity(start: Arrays, examples: Sequence[Example], hyper: Hyperparameters) -> str:
    digest = hashlib.sha256(repr(hyper).encode())
    for array in [*start.values(), *(a for e in examples for a in (e.features, e.targets))]:
        digest.update(array.tobytes())
    return digest.hexdigest()
