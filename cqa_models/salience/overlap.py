"""The terms that each sentence shares with its thread, with other answers and with the question."""

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, Ints, Mask
from cqa_models.batch import Batch
from cqa_models.salience.wording import Wording
from cqa_models.space import Space

_LOW_HALF = (1 << 32) - 1


class Overlap:
    """Sentences as sets of terms, with a column for each term of each thread.

    A term weighs by how rare it is in its own thread, so redundancy all but ignores the words
    that every sentence has, and no language needs a table of frequencies.

    Attributes:
        space: The sentences' unit vectors.
        features: Arrays of [sentences].
    """

    def __init__(self, batch: Batch, wording: Wording) -> None:
        count, threads = len(batch), len(batch.threads)
        # One sort brings together a term's sentences, and among them each thread's and answer's.
        keys = _keys(wording.term, wording.row)[wording.term > 0]
        keys.sort()
        keys = keys[_changes(keys)]
        row = keys & _LOW_HALF
        keys += batch.thread[row] - row
        opens_column = _changes(keys)
        (starts,) = opens_column.nonzero()
        keys = keys[starts]
        bounds = np.concatenate([starts, [len(row)]])
        thread, frequency = keys & _LOW_HALF, bounds[1:] - starts
        answers = np.add.reduceat(opens_column | _changes(batch.answer[row]), starts, dtype=float)

        sizes = batch.starts[1:] - batch.starts[:-1]
        weight = np.log1p(sizes[thread] / (frequency + 1))
        values = weight.repeat(frequency)
        norms = np.sqrt(np.bincount(row, values * values, count))
        values /= norms[row]
        matrix = sparse.csc_array((values, row, bounds), shape=(count, len(keys)))
        self.space = Space(matrix)

        asked = _keys(wording.asked_term, wording.asked_in % threads)
        column = keys.searchsorted(asked)
        is_found = np.concatenate([keys, [0]])[column] == asked
        in_question, in_body = is_asked = np.zeros((2, len(keys) + 1))
        is_asked[wording.asked_in[is_found] // threads, column[is_found]] = 1
        in_question, in_body = in_question[:-1], in_body[:-1]

        # Cosines with: the centroid, the answers' openings, the question and its body.
        early = np.add.reduceat(values / (1 + batch.position[row]), starts)
        targets = [np.add.reduceat(values, starts), early, in_question * weight, in_body * weight]
        scales = np.sqrt([np.bincount(thread, each * each, threads) + 1e-9 for each in targets])
        # Counts of terms, once the weights that the matrix holds are divided out.
        common = np.log(frequency)
        counted = [common, common * (1 - in_question), np.log(answers), frequency == 1, in_question]
        products = (matrix @ np.array([*targets, *(np.array(counted) / weight)]).T).T
        cosines = products[: len(targets)] / scales[:, batch.thread]
        sums = products[len(targets) :] * norms
        terms = np.bincount(row, minlength=count)
        question_terms = np.bincount(wording.asked_in, wording.asked_term > 0, threads)
        self.features: list[Floats] = [
            *cosines,
            *(cosines[::2] / (1 + batch.position)),
            *(sums / (terms + 1)),
            sums[-1] / (question_terms[batch.thread] + 1),
            sums[2] / np.sqrt(terms + 1),
            terms / wording.counts,
            # The share of the centroid that is the sentence itself.
            1 / np.maximum(products[0], 1),
        ]


def _keys(terms: Ints, rows: Ints) -> Ints:
    return terms.astype(np.int64) << 32 | rows


def _changes(values: Ints) -> Mask:
    """Where a value differs from the one before it, the first included."""
    changes = np.empty(len(values), dtype=bool)
    changes[:1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes
