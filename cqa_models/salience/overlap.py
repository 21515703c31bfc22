"""The terms that each sentence shares with its thread, with other answers and with the question."""

from typing import cast

import numpy as np

from cqa_models.arrays import Floats, Ints, opens_run, owners_of, runs_of, unit_values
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
        is_asked: [tokens of sentences] Its term is in the question.
        is_given: [tokens of sentences] Its term is in an earlier sentence of its answer.
    """

    def __init__(self, batch: Batch, wording: Wording) -> None:
        count, tokens = len(batch), wording.bounds[-1]
        (terms,) = wording.is_term.nonzero()
        hashes = wording.tokens.term[terms].view(np.int64) & ~_LOW_HALF
        end = terms.searchsorted(tokens)
        asked = hashes[end:] | wording.row[terms[end:]] - count

        # One sort brings together the uses of a term, in the order of the text. A `use` is a
        # token, an entry is a term of a sentence, and a column is a term of a thread.
        uses = np.sort(hashes[:end] | terms[:end])
        token = uses & _LOW_HALF
        uses += wording.row[token] - token
        opens_entry = opens_run(uses)
        entries = uses[opens_entry]
        row = entries & _LOW_HALF
        entries += batch.thread[row] - row
        starts, frequency = runs_of(entries)
        columns, column = entries[starts], owners_of(frequency)
        thread = columns & _LOW_HALF

        weight = np.log1p(batch.sizes[thread] / (frequency + 1))
        values = unit_values(weight[column], row)
        (shared,) = (frequency[column] > 1).nonzero()
        self._shape = count, len(columns)
        self._shared = row[shared], column[shared], values[shared]

        def cosines_with(target: Floats) -> Floats:
            norms = np.sqrt(np.bincount(thread, target * target, len(batch.threads)) + 1e-9)
            return np.bincount(row, values * target[column], count) / norms[batch.thread]

        places = columns.searchsorted(asked)
        in_question = np.zeros(len(columns), dtype=bool)
        in_question[places[places < columns.searchsorted(asked, "right")]] = True
        is_new = opens_run(entries) | opens_run(batch.answer[row])
        distinct = np.bincount(row, minlength=count) + 1.0

        self.centrality = cosines_with(cast(Floats, np.bincount(column, values)))
        self.question = cosines_with(in_question * weight)
        answers = np.log(np.bincount(column, is_new))
        self.agreement = np.bincount(row, answers[column], count) / distinct
        self.density = distinct / (wording.sizes + 1)
        entry = opens_entry.cumsum() - 1
        self.is_asked, self.is_given = np.zeros((2, tokens), dtype=bool)
        self.is_asked[token], self.is_given[token] = in_question[column][entry], ~is_new[entry]

    def cosines(self, targets: Ints) -> Floats:
        """Each other sentence's cosine with its thread's target, given at most one row a thread."""
        # A term that only one sentence has adds nothing to its cosine with another.
        (count, width), (row, column, values) = self._shape, self._shared
        is_target, target = np.zeros(count, bool), np.zeros(width)
        is_target[targets] = True
        (own,) = is_target[row].nonzero()
        target[column[own]] = values[own]
        return cast(Floats, np.bincount(row, values * target[column], count))
