"""The terms that each sentence shares with its thread, with other answers and with the question."""

import numpy as np

from cqa_models.arrays import Floats, Ints, Mask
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
        keys = keys[_changes(keys)]
        row = keys & _LOW_HALF
        keys += batch.thread[row] - row
        opens_column = _changes(keys)
        (starts,) = opens_column.nonzero()
        column, keys = opens_column.cumsum() - 1, keys[starts]
        thread, frequency = keys & _LOW_HALF, np.bincount(column)

        weight = np.log1p(batch.sizes[thread] / (frequency + 1))
        values = weight[column]
        values /= np.sqrt(np.bincount(row, values * values, count))[row]
        is_shared = frequency[column] > 1
        self._count, self._shared = count, (row[is_shared], column[is_shared], values[is_shared])

        def cosines_with(target: Floats) -> Floats:
            norms = np.sqrt(np.bincount(thread, target * target, len(batch.threads)) + 1e-9)
            return np.bincount(row, values * target[column], count) / norms[batch.thread]

        asked = wording.asked_term << 32 | wording.asked_in
        places = keys.searchsorted(asked)
        in_question = np.zeros(len(keys))
        in_question[places[places < keys.searchsorted(asked, "right")]] = 1
        answers = np.bincount(column, opens_column | _changes(batch.answer[row]))
        terms = np.bincount(row, minlength=count) + 1

        self.centrality = cosines_with(np.add.reduceat(values, starts))
        self.question = cosines_with(in_question * weight)
        self.agreement = np.bincount(row, np.log(answers)[column], count) / terms
        self.density = terms / (wording.counts + 1)

    def cosines(self, targets: Ints) -> Floats:
        """Each sentence's cosine with its thread's target, given at most one row a thread."""
        # A term that only one sentence has adds nothing to its cosine with another.
        row, column, values = self._shared
        is_target = np.zeros(self._count)
        is_target[targets] = 1
        target = np.bincount(column, values * is_target[row])
        return np.maximum(np.bincount(row, values * target[column], self._count), is_target)


def _changes(values: Ints) -> Mask:
    """Where a value differs from the one before it, the first included."""
    changes = np.empty(len(values), dtype=bool)
    changes[:1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes
