"""What readers thought of each answer. The gold sets have no votes, so nothing here is fitted."""

from math import log
from typing import NamedTuple

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch

# On the model's scale, where opening an answer is worth about 0.15.
_ACCEPTED = 0.10
_TOP_VOTED = 0.15
# A lead of one vote to none is weak evidence, so the scale is never finer than this.
_LEAST_SCALE = log(1 + 3)


class Standing(NamedTuple):
    """[sentences] What each gains from its answer, and whether that answer is to be passed over."""

    bonus: Floats
    is_voted_down: Mask


def has_votes(batch: Batch) -> bool:
    """Whether any answer was accepted or voted on."""
    return any(answer.best or answer.score for answer in batch.answers)


def standing(batch: Batch, is_filler: Mask) -> Standing:
    """An answer voted below zero is passed over if one that is not has anything to say."""
    bonuses = []
    for thread in batch.threads:
        approvals = [log(1 + max(answer.score or 0, 0)) for answer in thread.answers]
        most = max([_LEAST_SCALE, *approvals])
        for answer, approval in zip(thread.answers, approvals, strict=True):
            bonuses.append(_ACCEPTED * answer.best + _TOP_VOTED * approval / most)
    is_below_zero = np.array([(answer.score or 0) < 0 for answer in batch.answers])[batch.answer]
    has_better = np.bincount(batch.thread, ~(is_below_zero | is_filler)) > 0
    return Standing(np.array(bonuses)[batch.answer], is_below_zero & has_better[batch.thread])
