"""The weights that training starts from, if not from the shipped ones."""

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.models_folder import SALIENCE
from cqa_models.salience.base_model import NAME, WIDTH, MiniLm
from cqa_models.salience.features import Features
from cqa_models.salience.training import small
from cqa_models.salience.training.head import initial_head
from cqa_models.salience.training.minilm import MiniLmEncoder
from cqa_models.store import StoredModel

_WORDS, _DIMENSIONS = 18_000, 64
# MiniLM lists its words by frequency. This many at the start count about alike.
_COMMON_WORDS = 1000


def untrained_small(features: Features, base: MiniLm, seed: int) -> StoredModel:
    """A small reader that knows only MiniLM's vectors for its commonest words."""
    random = np.random.default_rng(seed)
    words = [word for word in base.vocabulary if word.isascii() and word.isalnum()][:_WORDS]
    table = _reduced(base.word_vectors(words))
    weights = small.initial_weights(np.pad(table, [(1, 0), (0, 0)]), random)
    return _with_head(features, {"words": words}, weights, 2 * small.WIDTH, random)


def untrained_careful(features: Features, encoder: MiniLmEncoder, seed: int) -> StoredModel:
    """A careful reader that is MiniLM as published."""
    random = np.random.default_rng(seed)
    return _with_head(features, {"base": NAME}, encoder.initial_weights(random), 2 * WIDTH, random)


def _with_head(
    features: Features,
    config: dict[str, object],
    weights: dict[str, np.ndarray],
    width: int,
    random: np.random.Generator,
) -> StoredModel:
    """A reader with an untrained head over vectors of that width, and over all the features."""
    table = features.table(names := features.names())
    is_measure = np.array([name in features.measures for name in names])
    scaling = {
        "mean": table.mean(axis=0) * is_measure,
        "spread": np.where(is_measure & (table.std(axis=0) > 0), table.std(axis=0), 1),
    }
    arrays = weights | initial_head(width, len(names), random) | scaling
    return StoredModel(SALIENCE, {"features": list(names), **config}, arrays)


def _reduced(centred: Floats) -> Floats:
    """The principal components, mostly of the common words, with a spread of 1."""
    weights = (np.arange(len(centred))[:, None] + _COMMON_WORDS) ** -0.5
    reduced: Floats = (
        centred @ np.linalg.svd(centred * weights, full_matrices=False)[2][:_DIMENSIONS].T
    )
    return reduced / float(reduced.std())
