"""The processes that train together: one, or those that TF_CONFIG names."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import tensorflow as tf

from cqa_models.errors import CqaError


@dataclass(frozen=True)
class Cluster:
    """A strategy with one replica a process, and this process's place in it."""

    strategy: tf.distribute.Strategy
    size: int = 1
    index: int = 0

    def variables(self, arrays: Mapping[str, np.ndarray]) -> dict[str, tf.Variable]:
        """Variables that start, in every process, from the chief's arrays."""
        with self.strategy.scope():
            return {name: tf.Variable(array) for name, array in arrays.items()}

    def chiefs(self, value: float) -> float:
        """The value that the chief passed, so that all processes decide alike."""
        return float(self.variables({"value": np.array(value, np.float64)})["value"].numpy())


@functools.cache
def join() -> Cluster:
    """This process's cluster. TensorFlow lets a process join only before its first operation."""
    if not os.environ.get("TF_CONFIG"):
        return Cluster(tf.distribute.get_strategy())
    try:
        resolver = tf.distribute.cluster_resolver.TFConfigClusterResolver()
        tasks = resolver.cluster_spec().as_dict()
        chiefs = len(tasks.get("chief", ()))
        index = resolver.task_id + chiefs * (resolver.task_type != "chief")
        if gpus := tf.config.list_physical_devices("GPU"):
            own = gpus[index % len(gpus)]
            tf.config.set_visible_devices(own, "GPU")
            tf.config.experimental.set_memory_growth(own, True)
        strategy = tf.distribute.MultiWorkerMirroredStrategy(resolver)
    except (ValueError, RuntimeError, TypeError) as error:
        raise CqaError(f"cannot join the cluster in TF_CONFIG: {error}") from error
    return Cluster(strategy, strategy.num_replicas_in_sync, index)
