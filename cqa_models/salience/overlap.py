"""The terms that each sentence shares with its thread, with other answers and with the question."""

from typing import cast

import numpy as np

from cqa_models.arrays import Floats, Ints, Mask, owners_of, unit_values
from cqa_models.batch import Batch
from cqa_models.salience.wording import Wording

_LOW_HALF = (1 << 32) - 1


class Overlap:
    """Sentences as unit vectors of terms, with a column for each term of each thread.

    A term weighs by how rare it is in its own thread, so redundancy all but ignores the words
    that every sentence has, and no language needs a table of frequencies.

    Attributes:
        centrality, question: [sentences] Cosines with the thread's centroid and its question.
        agreement: [sentences] How many answers use its terms, as a mean of logarithms.
        density: [sentences] Distinct terms for each token.
    """

    def __init__(self, batch: Batch, wording: Wording) -> None:
        count = len(batch)
        # One sort brings together a term's sentences, and among them each thread's and answer's.
        keys = wording.term << 32 | wording.row
        keys.sort()
        keys = keys[_edges(keys)[:-1]]
        row = keys & _LOW_HALF
        keys += batch.thread[row] - row
        is_edge = _edges(keys)
        (edges,) = is_edge.nonzero()
        starts = edges[:-1]
        frequency, keys = edges[1:] - starts, keys[starts]
        column, thread = owners_of(frequency), keys & _LOW_HALF

        weight = np.log1p(batch.sizes[thread] / (frequency + 1))
        values = unit_values(weight[column], row)
        (shared,) = (frequency[column] > 1).nonzero()
        self._shape = count, len(keys)
        self._shared = row[shared], column[shared], values[shared]

        def cosines_with(target: Floats) -> Floats:
            norms = np.sqrt(np.bincount(thread, target * target, len(batch.threads)) + 1e-9)
            return np.bincount(row, values * target[column], count) / norms[batch.thread]

        asked = wording.asked_term << 32 | wording.asked_in
        places = keys.searchsorted(asked)
        in_question = np.zeros(len(keys))
        in_question[places[places < keys.searchsorted(asked, "right")]] = 1
        answers = np.bincount(column, (is_edge | _edges(batch.answer[row]))[:-1])
        terms = np.bincount(row, minlength=count) + 1.0

        self.centrality = cosines_with(np.add.reduceat(values, starts))
        self.question = cosines_with(in_question * weight)
        self.agreement = np.bincount(row, np.log(answers)[column], count) / terms
        self.density = terms / (wording.counts + 1)

    def cosines(self, targets: Ints) -> Floats:
        """Each other sentence's cosine with its thread's target, given at most one row a thread."""
        # A term that only one sentence has adds nothing to its cosine with another.
        (count, width), (row, column, values) = self._shape, self._shared
        is_target, target = np.zeros(count, bool), np.zeros(width)
        is_target[targets] = True
        (own,) = is_target[row].nonzero()
        target[column[own]] = values[own]
        return cast(Floats, np.bincount(row, values * target[column], count))


def _edges(values: Ints) -> Mask:
    """Where a run of equal values starts, and where the last one ends: [values + 1]."""
    edges = np.empty(len(values) + 1, dtype=bool)
    edges[0] = edges[-1] = True
    np.not_equal(values[1:], values[:-1], edges[1:-1])
    return edges
