"""What readers thought of each answer. The gold sets have no votes, so nothing here is fitted."""

from math import log

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch

# On the model's scale, where opening an answer is worth about 0.15.
_ACCEPTED = 0.10
_TOP_VOTED = 0.15
# A lead of one vote to none is weak evidence, so the scale is never finer than this.
_LEAST_SCALE = log(1 + 3)


def bonuses(batch: Batch) -> Floats:
    """What each sentence gains from its answer: [sentences]."""
    gains = []
    for thread in batch.threads:
        approvals = [log(1 + max(answer.score or 0, 0)) for answer in thread.answers]
        most = max([_LEAST_SCALE, *approvals])
        for answer, approval in zip(thread.answers, approvals, strict=True):
            gains.append(_ACCEPTED * answer.best + _TOP_VOTED * approval / most)
    return np.array(gains)[batch.answer]


def voted_down(batch: Batch, is_filler: Mask) -> Mask:
    """An answer voted below zero is passed over if one that is not has anything to say."""
    below_zero = [(answer.score or 0) < 0 for answer in batch.answers]
    is_voted_down: Mask = np.array(below_zero)[batch.answer]
    if any(below_zero):
        is_voted_down &= (np.bincount(batch.thread, ~(is_voted_down | is_filler)) > 0)[batch.thread]
    return is_voted_down
