"""Two starts for the deep auto-encoder: latent semantic analysis, and stacked RBMs."""

import itertools
from collections.abc import Iterator

import numpy as np
from scipy import sparse, special
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from cqa_models.arrays import Floats
from cqa_models.networks.ae import WIDTHS
from cqa_models.settings import Recipe
from cqa_models.training.objective import Arrays
from cqa_models.training.threads import Threads
from cqa_models.vocabulary import BUCKETS

_ANALYSIS_BATCHES = 320
_RBM_RATE = 0.02


def term_vectors(batches: Iterator[Threads], ids: int, width: int) -> Floats:
    """Vectors that are close for terms that share threads: [listed terms, at most `width`]."""
    if ids < BUCKETS + 2:
        return np.zeros((ids - BUCKETS, 0))
    sums = []
    for threads in itertools.islice(batches, _ANALYSIS_BATCHES):
        rows = np.arange(len(threads.positions))
        members = sparse.csr_array((np.ones(len(rows)), (threads.thread, rows)))
        sums.append(members @ normalize(threads.terms))
    documents = normalize(sparse.vstack(sums)[:, BUCKETS:ids].sqrt())
    _, strengths, axes = randomized_svd(documents, width + 1, n_iter=3, random_state=0)
    # The first axis is only frequency.
    vectors: Floats = (axes.T * strengths)[:, 1:]
    return vectors


def pretrain(
    weights: Arrays, batches: Iterator[Arrays], recipe: Recipe, random: np.random.Generator
) -> None:
    """Trains each layer in place as a restricted Boltzmann machine on the layer below.

    It takes one step of contrastive divergence a batch. Units are 0 or 1 under the paper's
    sigmoid, and -1 or 1 under tanh. The first machine's visible units are linear, and are the
    batch's own terms. The batches are the auto-encoder's `inputs`.
    """
    mean, off = (special.expit, 0.0) if recipe.is_paper else (np.tanh, -1.0)
    for layer in range(len(WIDTHS)):
        for inputs in itertools.islice(batches, recipe.rbm_steps):
            visible = np.zeros(inputs["shape"])
            visible[tuple(inputs["places"].T)] = inputs["values"]
            units = inputs["words"]
            for below in range(layer):
                kernel, bias = weights[f"encoder{below}"], weights[f"encoder{below}_bias"]
                visible, units = mean(visible @ kernel[units] + bias), np.arange(len(bias))

            kernel, bias = weights[f"encoder{layer}"], weights[f"encoder{layer}_bias"]
            visible_bias = weights[f"decoder{layer}_bias"]
            hidden = mean(visible @ kernel[units] + bias)
            sample = np.where(random.uniform(off, 1, hidden.shape) < hidden, 1.0, off)
            dream = sample @ kernel[units].T + visible_bias[units]
            dream = mean(dream) if layer else dream
            echo = mean(dream @ kernel[units] + bias)
            kernel[units] += _RBM_RATE * (visible.T @ hidden - dream.T @ echo) / len(visible)
            bias += _RBM_RATE * (hidden - echo).mean(axis=0)
            visible_bias[units] += _RBM_RATE * (visible - dream).mean(axis=0)
