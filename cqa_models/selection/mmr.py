"""Maximal Marginal Relevance, with one round of picks for all the threads of a batch at once."""

import numpy as np

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings

# What a sentence loses while the one that it needs is not chosen, or once a duplicate is.
SETBACK = 2.0

_LOWEST = float(np.finfo(float).min)
_NO_LIMIT, _NO_ROOM = 1 << 62, np.array(0)


def mmr(batch: Batch, ranking: Ranking, settings: Settings) -> Mask:
    """Repeatedly takes the sentence that fits and has the highest

        (1 - kappa) * relevance - kappa * (its highest cosine with a chosen sentence)

    Ties go to the earlier sentence.
    """
    count, needs = len(batch), ranking.needs
    # As arrays, since NumPy would convert a number in every round.
    kappa, duplicate = np.array(settings.kappa or 0.0), np.array(ranking.duplicate)
    space = ranking.space if settings.kappa or ranking.duplicate < 1 else None
    merit = without_repeats(batch, ranking.relevance)
    (ruled_out,) = (merit == -np.inf).nonzero()
    merit[ruled_out] = 0
    merit *= 1 - kappa
    # What waiting for each sentence costs, until it is chosen. The last is for needing none.
    setbacks = np.zeros(count + 1)
    setbacks[:count] = SETBACK
    # The words that would be left with each sentence. One ruled out or taken no longer fits.
    room = min(settings.word_limit or _NO_LIMIT, _NO_LIMIT) - ranking.lengths
    room[ruled_out] = -1

    (threads,) = batch.sizes.nonzero()
    starts, sizes = batch.starts[threads], batch.sizes[threads]
    floor = np.array(max(ranking.floor, _LOWEST))
    picks, penalty = threads[:0], np.zeros(count)
    for turn in range(min(settings.sentences or count, count - len(ruled_out))):
        if turn and space is not None:
            cosines = space.cosines(picks)
            overlap = kappa * cosines
            overlap[cosines > duplicate] = SETBACK
            penalty = np.maximum(penalty, overlap) if turn > 1 else overlap
        score = (merit if needs is None else merit - setbacks[needs]) - penalty
        score[room < _NO_ROOM] = -np.inf
        best = np.maximum.reduceat(score, starts)
        (tops,) = (score == best.repeat(sizes)).nonzero()
        firsts = tops[tops.searchsorted(starts)]
        picks = firsts[best >= (floor if turn else _LOWEST)]
        if not len(picks):
            break
        # A thread with no pick now has none later, whatever its room.
        room -= ranking.lengths[firsts].repeat(sizes)
        room[picks] = -1
        setbacks[picks] = 0
    chosen: Mask = setbacks[:count] == 0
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
