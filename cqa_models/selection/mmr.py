"""Maximal Marginal Relevance, with one round of picks for all the threads of a batch at once."""

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings

# What a sentence loses while the one that it needs is not chosen.
_DANGLING = 2.0


def mmr(batch: Batch, ranking: Ranking, settings: Settings) -> Mask:
    """Repeatedly takes the sentence that fits and has the highest

        (1 - kappa) * relevance - kappa * (its highest cosine with a chosen sentence)

    Ties go to the earlier sentence.
    """
    count, kappa, space = len(batch), settings.kappa or 0.0, ranking.space
    chosen = np.zeros(count, dtype=bool)
    relevance = without_repeats(batch, ranking.relevance)
    merit = np.where(relevance > -np.inf, (1 - kappa) * np.nan_to_num(relevance), -np.inf)
    is_first = batch.starts[:-1] < batch.starts[1:]
    starts = batch.starts[:-1][is_first]
    group = (is_first.cumsum() - 1)[batch.thread]
    room = np.full(len(starts), settings.word_limit or ranking.lengths.sum())
    countdown = np.arange(count, 0, -1)
    penalty: Floats | None = None

    for turn in range(min(settings.sentences or count, count)):
        merit[ranking.lengths > room[group]] = -np.inf
        score = merit if penalty is None else merit - penalty
        if ranking.needs is not None:
            score = score - _DANGLING * ((ranking.needs >= 0) & ~chosen[ranking.needs])
        if turn:
            score = np.where(score < ranking.floor, -np.inf, score)
        best = np.maximum.reduceat(score, starts)
        (unfinished,) = (best > -np.inf).nonzero()
        if not len(unfinished):
            break
        picks = count - np.maximum.reduceat((score == best[group]) * countdown, starts)[unfinished]
        chosen[picks] = True
        merit[picks] = -np.inf
        room[unfinished] -= ranking.lengths[picks]
        if space is not None and (kappa or ranking.duplicate < 1):
            cosines = space.cosines(picks)[:count]
            overlap = kappa * cosines + _DANGLING * (cosines > ranking.duplicate)
            penalty = overlap if penalty is None else np.maximum(penalty, overlap)
    return chosen


def without_repeats(batch: Batch, relevance: Floats) -> Floats:
    """The relevance, with all but the most relevant copy of a thread's sentence ruled out."""
    keys = list(zip(batch.thread.tolist(), map(str.lower, batch.texts), strict=True))
    if len(set(keys)) == len(keys):
        return relevance
    worst_first = np.argsort(-relevance, kind="stable")[::-1].tolist()
    kept = list({keys[row]: row for row in worst_first}.values())
    result = np.full(len(batch), -np.inf)
    result[kept] = relevance[kept]
    return result
