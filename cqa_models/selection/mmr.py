"""Maximal Marginal Relevance, with one round of picks for all the threads of a batch at once."""

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings

_NO_LIMIT = 1 << 62


def mmr(batch: Batch, ranking: Ranking, settings: Settings) -> Mask:
    """Repeatedly takes the sentence that fits and has the highest

        (1 - kappa) * relevance - kappa * (its highest cosine with a chosen sentence)

    Ties go to the earlier sentence.
    """
    kappa, relevance = settings.kappa or 0.0, without_repeats(batch, ranking.relevance)
    is_allowed = relevance > -np.inf
    merit = (1 - kappa) * np.where(is_allowed, relevance, 0)
    # The words that would be left with each sentence. One ruled out or taken no longer fits.
    room = np.where(
        is_allowed, min(settings.word_limit or _NO_LIMIT, _NO_LIMIT) - batch.lengths, -1
    )

    (threads,) = batch.sizes.nonzero()
    starts, sizes = batch.starts[threads], batch.sizes[threads]
    picks, chosen = threads[:0], np.zeros(len(batch), dtype=bool)
    redundancy: Floats = np.zeros(len(batch))
    for turn in range(min(settings.sentences or len(batch), len(batch))):
        if turn and kappa and ranking.space is not None:
            cosines = ranking.space.cosines(picks)
            redundancy = np.maximum(redundancy, cosines) if turn > 1 else cosines
        score = np.where(room < 0, -np.inf, merit - kappa * redundancy)
        best = np.maximum.reduceat(score, starts)
        (tops,) = (score == best.repeat(sizes)).nonzero()
        firsts = tops[tops.searchsorted(starts)]
        picks = firsts[best > -np.inf]
        if not len(picks):
            break
        # A thread with no pick now has none later, whatever its room.
        room -= batch.lengths[firsts].repeat(sizes)
        room[picks], chosen[picks] = -1, True
    return chosen


def without_repeats(batch: Batch, relevance: Floats) -> Floats:
    """The relevance, with all but the most relevant copy of a thread's sentence ruled out."""
    result = relevance.astype(float)
    kept: dict[tuple[int, str], int] = {}
    for row, key in enumerate(zip(batch.thread.tolist(), map(str.lower, batch.texts), strict=True)):
        if (other := kept.setdefault(key, row)) != row:
            kept[key], copy = (row, other) if relevance[row] > relevance[other] else (other, row)
            result[copy] = -np.inf
    return result
