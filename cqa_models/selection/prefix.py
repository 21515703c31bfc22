"""Selection of an unbroken run of sentences."""

import numpy as np

from cqa_models.arrays import Ints, Mask, starts_of
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.selection.mmr import without_repeats
from cqa_models.settings import Settings


def prefix(batch: Batch, ranking: Ranking, settings: Settings) -> Mask:
    """The sentences that are not ruled out, in their order, up to the first that does not fit."""
    allowed = without_repeats(batch, ranking.relevance) > -np.inf

    def within(costs: Ints, limit: int | None) -> Mask:
        spent = starts_of(costs * allowed)
        fits: Mask = spent[1:] - spent[batch.starts[batch.thread]] <= (limit or np.inf)
        return fits

    one_each = np.ones(len(batch), dtype=np.int64)
    return (
        allowed & within(batch.lengths, settings.word_limit) & within(one_each, settings.sentences)
    )
