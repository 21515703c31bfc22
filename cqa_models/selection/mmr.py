"""Maximal Marginal Relevance, with one round of picks for all the threads of a batch at once."""

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings

# What a sentence loses while the one that it needs is not chosen, or once a duplicate is.
SETBACK = 2.0

_LOWEST = float(np.finfo(float).min)


def mmr(batch: Batch, ranking: Ranking, settings: Settings) -> Mask:
    """Repeatedly takes the sentence that fits and has the highest

        (1 - kappa) * relevance - kappa * (its highest cosine with a chosen sentence)

    Ties go to the earlier sentence.
    """
    count, kappa, needs = len(batch), settings.kappa or 0.0, ranking.needs
    space = ranking.space if kappa or ranking.duplicate < 1 else None
    merit = without_repeats(batch, ranking.relevance)
    is_allowed = merit > -np.inf
    merit = (1 - kappa) * np.where(is_allowed, merit, 0)
    waiting = merit if needs is None else merit - SETBACK * (needs >= 0)

    (threads,) = batch.sizes.nonzero()
    starts, sizes = batch.starts[threads], batch.sizes[threads]
    # The words that would be left with each sentence. One ruled out or taken no longer fits.
    room = np.where(is_allowed, (settings.word_limit or np.inf) - ranking.lengths, -1)
    chosen = np.zeros(count, dtype=bool)
    penalty: Floats = np.zeros(count)
    floor = max(ranking.floor, _LOWEST)

    for turn in range(min(settings.sentences or count, count)):
        score = (merit if needs is None else np.where(chosen[needs], merit, waiting)) - penalty
        score[room < 0] = -np.inf
        best = np.maximum.reduceat(score, starts)
        (tops,) = (score == best.repeat(sizes)).nonzero()
        firsts = tops[tops.searchsorted(starts)]
        picks = firsts[best >= (floor if turn else _LOWEST)]
        if not len(picks):
            break
        # A thread with no pick now has none later, whatever its room.
        room -= ranking.lengths[firsts].repeat(sizes)
        room[picks] = -1
        chosen[picks] = True
        if space is not None:
            cosines = space.cosines(picks)[:count]
            overlap = kappa * cosines
            overlap[cosines > ranking.duplicate] = SETBACK
            penalty = np.maximum(penalty, overlap) if turn else overlap
    return chosen


def without_repeats(batch: Batch, relevance: Floats) -> Floats:
    """The relevance, with all but the most relevant copy of a thread's sentence ruled out."""
    hashes = np.fromiter(map(hash, map(str.lower, batch.texts)), np.int64, len(batch))
    keys = hashes ^ batch.thread
    order = np.lexsort((-relevance, keys))
    keys = keys[order]
    result = relevance.astype(float)
    result[order[1:][keys[1:] == keys[:-1]]] = -np.inf
    return result
