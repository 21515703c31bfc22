"""One step of training, shared among the processes of a cluster."""

import itertools
from collections.abc import Mapping, Sequence

import numpy as np
import tensorflow as tf

from cqa_models.networks.base import Tensors, graph_of
from cqa_models.training import adam
from cqa_models.training.cluster import Cluster
from cqa_models.training.objective import Arrays, Objective
from cqa_models.training.retrieval import targets
from cqa_models.training.threads import Threads


class Learner:
    """A network with its optimizer. `state` holds its weights and `adam.initial_state`."""

    def __init__(self, objective: Objective, cluster: Cluster, state: Arrays) -> None:
        self._objective, self._strategy = objective, cluster.strategy
        self._variables = cluster.variables(state)
        self._trained = {
            name: variable
            for name, variable in self._variables.items()
            if f"mean/{name}" in state and objective.learning_rate(name)
        }
        recipe = objective.recipe
        self.network = objective.network(objective.vocabulary, self._variables, recipe.is_paper)
        self._step = graph_of(self._distributed_step)

    def step(self, batches: Sequence[tuple[Threads, np.random.Generator]]) -> float:
        """Learns from this process's batches and the others', and gives their mean loss."""
        objective = self._objective
        inputs = [
            self.network.inputs(objective.rows(threads))
            | targets(threads, objective.labelled)
            | {"seed": random.integers(1 << 30, size=2)}
            for threads, random in batches
        ]
        return float(self._step(inputs))

    def state(self) -> Arrays:
        """All that it takes to go on from here."""
        return {name: np.asarray(each.numpy()) for name, each in self._variables.items()}

    def encoder_weights(self) -> Arrays:
        """The weights that summarizing needs."""
        return {
            name: variable.numpy()
            for name, variable in self._variables.items()
            if f"mean/{name}" in self._variables and not name.startswith("decoder")
        }

    def _distributed_step(self, batches: Sequence[Tensors]) -> tf.Tensor:
        loss, gradients = self._strategy.run(self._gradients, (batches,))
        (summed,) = self._strategy.experimental_local_results(gradients)
        adam.update(self._variables, summed, self._objective.learning_rate)
        return self._strategy.experimental_local_results(loss)[0]

    @tf.autograph.experimental.do_not_convert
    def _gradients(self, batches: Sequence[Tensors]) -> tuple[tf.Tensor, Mapping[str, tf.Tensor]]:
        with tf.GradientTape() as tape:
            loss = tf.add_n([self._loss(inputs) for inputs in batches])
            loss /= len(batches) * self._strategy.num_replicas_in_sync
        results = (loss, tape.gradient(loss, self._trained, unconnected_gradients="zero"))
        return tf.distribute.get_replica_context().all_reduce("sum", results)

    def _loss(self, inputs: Tensors) -> tf.Tensor:
        rate, uses = self._objective.recipe.dropout, itertools.count()

        def drop(values: tf.Tensor) -> tf.Tensor:
            seed = tf.ensure_shape(inputs["seed"], [2]) + next(uses)
            return tf.nn.experimental.stateless_dropout(values, rate, seed) if rate else values

        return self._objective.loss(self.network, inputs, drop)
