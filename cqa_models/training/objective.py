"""What a network is trained for, and the weights that it starts from."""

import abc
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import tensorflow as tf
from scipy import sparse

from cqa_models.arrays import Floats, unit_rows
from cqa_models.networks.base import Drop, Network, Tensors
from cqa_models.settings import Recipe
from cqa_models.training.threads import Threads
from cqa_models.vocabulary import BUCKETS, Vocabulary
from cqa_models.word_vectors import WordVectors

Arrays = dict[str, np.ndarray]

LEARNING_RATE = 0.001
_NOISE = 0.15


@dataclass
class Objective(abc.ABC):
    """One network's part in training. Weights named `decoder…` are not saved."""

    network: ClassVar[type[Network]]
    labelled: ClassVar[bool] = False

    recipe: Recipe
    vocabulary: Vocabulary
    word_vectors: WordVectors | None
    random: np.random.Generator

    @abc.abstractmethod
    def initial_weights(self, batches: Iterator[Threads]) -> Arrays:
        """All the weights, of the network and of the loss. The batches are for pre-training."""

    @abc.abstractmethod
    def loss(self, network: Network, inputs: Tensors, drop: Drop) -> tf.Tensor:
        """The loss on the network's own inputs, joined with `retrieval.targets`."""

    def rows(self, threads: Threads) -> sparse.csr_array:
        """What the network reads of the threads."""
        return threads.tokens

    def learning_rate(self, weight: str) -> float:
        """Adam's rate for a weight. Word vectors move slowly, and in the paper not at all."""
        if weight != "words":
            return LEARNING_RATE
        return 0.0 if self.recipe.is_paper else LEARNING_RATE / 10

    def layer(self, name: str, inputs: int, outputs: int, gain: float = 1.0) -> Arrays:
        """An orthogonal kernel, which keeps cosines as they are, and a bias of zeros."""
        tall = np.linalg.qr(self.random.normal(size=sorted((inputs, outputs), reverse=True)))[0]
        return {
            name: gain * (tall if inputs >= outputs else tall.T),
            f"{name}_bias": np.zeros(outputs),
        }

    def word_table(self, width: int) -> Floats:
        """A vector for each token id. Outside the paper's recipe, of unit length and this wide."""
        assert self.word_vectors is not None
        buckets = [f"<{bucket}>" for bucket in range(BUCKETS)]
        table = self.word_vectors.of([*buckets, *self.vocabulary.tokens])
        if self.recipe.is_paper:
            return table
        axes = np.linalg.svd(table[BUCKETS:], full_matrices=False)[2][:width]
        return self.noisy_table(table[BUCKETS:] @ axes.T, width)

    def noisy_table(self, listed: Floats, width: int) -> Floats:
        """Unit vectors: random for the buckets, then the listed words' with a little noise."""
        table = unit_rows(self.random.normal(size=(BUCKETS + len(listed), width)))
        # The noise tells apart the rarer words, whose learnt vectors are much alike.
        table[BUCKETS:] *= _NOISE
        table[BUCKETS:, : listed.shape[1]] += unit_rows(listed)
        return unit_rows(table)
