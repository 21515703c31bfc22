"""The relevance of `salience`: the model's score, the votes, then the rules of reading."""

from pathlib import Path

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.evidence import Evidence
from cqa_models.ranking import Ranking
from cqa_models.salience.features import Features, centred, similarities
from cqa_models.salience.model import Model, model_for
from cqa_models.salience.reading import Reading
from cqa_models.salience.votes import has_votes, standing
from cqa_models.selection.mmr import SETBACK
from cqa_models.settings import Settings
from cqa_models.store import has_model

# The relevance of a thread's average sentence.
_AVERAGE = 0.5
# Tiers, each far below the last. MMR's penalty for a dangling sentence comes before them.
_VOTED_DOWN, _FILLER = 3 * SETBACK, 6 * SETBACK
# A sentence this far below its thread's mean is padding, unless it is among its answer's first.
_PADDING, _OPENING_SENTENCES = -0.12, 2
# An aside is padding, wherever it stands, unless it is this far above the mean.
_ASIDE = 0.05
_NEAR_DUPLICATE = 0.8
# The model scores value per word. When only sentences are counted, a longer one brings more.
_LENGTH_UNDER_WORD_LIMIT, _LENGTH_UNDER_SENTENCE_LIMIT = 0.03, 0.08
_FULL_SENTENCE = 35
# Enough to settle close calls. On the gold sets more is no better, and often worse.
_AUTO_ENCODER = 0.005


def salience(evidence: Evidence, settings: Settings) -> Ranking:
    """How much a reader wants each sentence, with the shipped model or that in `models`."""
    return ranked_by(model_for(settings), evidence, settings)


def ranked_by(model: Model, evidence: Evidence, settings: Settings) -> Ranking:
    """The ranking that this model leads to."""
    batch = evidence.batch
    features = features_of(evidence)
    reading = evidence.once(Reading, lambda: Reading(batch, features.wording))

    merit = model.score(features, evidence, settings)
    if settings.models is not None:
        merit += _auto_encoders(evidence, Path(settings.models))
    for row, items in reading.listed.items():
        merit[row] = merit[row : items.stop].max()
    is_unwanted = (merit < _PADDING) & (batch.position >= _OPENING_SENTENCES)
    is_unwanted |= reading.is_filler | (merit < _ASIDE) & reading.is_aside

    length = _LENGTH_UNDER_SENTENCE_LIMIT if settings.sentences else _LENGTH_UNDER_WORD_LIMIT
    fullness = np.minimum(reading.lengths / _FULL_SENTENCE, 1.0)
    relevance = _AVERAGE + merit + length * np.log(fullness)
    relevance[reading.is_filler] -= _FILLER
    precedence = None
    if has_votes(batch):
        bonus, is_voted_down = standing(batch, reading.is_filler)
        relevance += bonus - _VOTED_DOWN * is_voted_down
        is_unwanted |= is_voted_down
        precedence = bonus - is_voted_down
    if not settings.sentences:
        # A thread with nothing else keeps them, and the floor then leaves it one sentence.
        has_others = np.zeros(len(batch.threads), dtype=bool)
        has_others[batch.thread[~is_unwanted]] = True
        relevance[is_unwanted & has_others[batch.thread]] = -np.inf
    return Ranking(
        # Rounded, because a product of matrices differs in its last bits with the batch's size.
        relevance.round(5),
        reading.lengths,
        features.overlap,
        floor=-np.inf if settings.sentences else -SETBACK / 2,
        needs=reading.needs,
        texts=reading.texts,
        blocks=reading.blocks,
        duplicate=_NEAR_DUPLICATE,
        precedence=precedence,
    )


def features_of(evidence: Evidence) -> Features:
    """The batch's features, computed once."""
    return evidence.once(Features, lambda: Features(evidence.batch))


def _auto_encoders(evidence: Evidence, models: Path) -> Floats | float:
    """A little for being near the question and the centroid, in each auto-encoder there is."""
    total: Floats | float = 0.0
    for name in ("lstm-ae", "ae"):
        if has_model(models, name):
            nearness = similarities(evidence.batch, evidence.vectors(name))[:, :2].sum(axis=1)
            total += _AUTO_ENCODER * centred(nearness, evidence.batch)
    return total
