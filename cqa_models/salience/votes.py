"""What readers thought of each answer. The gold sets have no votes, so nothing here is fitted."""

from typing import NamedTuple

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch

# On the model's scale, where opening an answer is worth about 0.15.
_ACCEPTED = 0.10
_TOP_VOTED = 0.15
_MOST_VOTES = 10**9


class Standing(NamedTuple):
    """[sentences] What each gains from its answer, and whether that answer is to be passed over."""

    bonus: Floats
    is_voted_down: Mask


def standing(batch: Batch, is_filler: Mask) -> Standing:
    """An answer voted below zero is passed over if one that is not has anything to say."""
    scores = [max(-1, min(answer.score or 0, _MOST_VOTES)) for answer in batch.answers]
    votes = np.array(scores)[batch.answer]
    accepted = np.array([answer.best for answer in batch.answers])[batch.answer]
    approval = np.log1p(np.maximum(votes, 0))
    # A lead of one vote to none is weak evidence, so the scale is never finer than this.
    most = np.full(len(batch.threads), np.log1p(3))
    np.maximum.at(most, batch.thread, approval)
    has_better = np.bincount(batch.thread, (votes >= 0) & ~is_filler) > 0
    return Standing(
        _ACCEPTED * accepted + _TOP_VOTED * approval / most[batch.thread],
        (votes < 0) & has_better[batch.thread],
    )
