"""Adam that touches only the rows of a table that a batch used.

Keras's Adam updates every row on every step, which costs more than the rest of the step does.
"""

from collections.abc import Callable, Mapping

import numpy as np
import tensorflow as tf

_BETA1, _BETA2, _EPSILON = 0.9, 0.999, 1e-7


def initial_state(weights: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The count of steps, and two moments for each weight."""
    moments = {
        f"{moment}/{name}": np.zeros_like(weight)
        for name, weight in weights.items()
        for moment in ("mean", "square")
    }
    return {"step": np.zeros((), np.int64), **moments}


def update(
    variables: Mapping[str, tf.Variable],
    gradients: Mapping[str, tf.Tensor | tf.IndexedSlices],
    rate_of: Callable[[str], float],
) -> None:
    """One step, on variables that hold the weights and their `initial_state`."""
    step = tf.cast(variables["step"].assign_add(1), tf.float32)
    correction = tf.sqrt(1 - _BETA2**step) / (1 - _BETA1**step)
    for name, gradient in gradients.items():
        rate = rate_of(name) * correction
        weight, mean, square = (variables[f"{part}{name}"] for part in ("", "mean/", "square/"))
        if isinstance(gradient, tf.IndexedSlices):
            rows, where = tf.unique(gradient.indices)
            values = tf.math.unsorted_segment_sum(gradient.values, where, tf.size(rows))
            first, second = _moments(tf.gather(mean, rows), tf.gather(square, rows), values)
            mean.scatter_update(tf.IndexedSlices(first, rows))
            square.scatter_update(tf.IndexedSlices(second, rows))
            weight.scatter_sub(tf.IndexedSlices(rate * first / (tf.sqrt(second) + _EPSILON), rows))
        else:
            first, second = _moments(mean, square, gradient)
            mean.assign(first)
            square.assign(second)
            weight.assign_sub(rate * first / (tf.sqrt(second) + _EPSILON))


def _moments(mean: tf.Tensor, square: tf.Tensor, gradient: tf.Tensor) -> tuple[tf.Tensor, ...]:
    return (
        _BETA1 * mean + (1 - _BETA1) * gradient,
        _BETA2 * square + (1 - _BETA2) * tf.square(gradient),
    )
