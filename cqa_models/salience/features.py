"""What the model knows about each sentence. Nothing here depends on the batch's other threads."""

import numpy as np

from cqa_models.arrays import Floats, Ints, unit_rows
from cqa_models.batch import Batch
from cqa_models.salience.overlap import Overlap
from cqa_models.salience.wording import TOKENS, Wording

# So that a pasted log with no full stop is not far outside what was fitted.
_LONGEST_SENTENCE = 90
# Each byte's bits, lowest first: [256, 8].
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(float)


class Features:
    """A batch as the model sees it.

    Attributes:
        overlap: Where redundancy is measured.
        measures: [sentences, measures] Place, length and shared terms.
        cues: [sentences, 96] The bits of any word, of the first and of the last.
        first_tokens: [sentences] Offset by `TOKENS`, as a first word has a weight of its own.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.wording = wording = Wording(batch)
        self.overlap = Overlap(batch, wording)
        self.measures = _measures(batch, self.overlap)
        cues = np.array([wording.anywhere, wording.first, wording.last], dtype="<u4").T.copy()
        self.cues: Floats = _BITS.take(cues.view(np.uint8), axis=0).reshape(len(batch), -1)
        self.first_tokens = wording.token[wording.starts] + TOKENS


def similarities(batch: Batch, vectors: Floats) -> Floats:
    """An encoder's view of each sentence, from its [sentences + threads, dimensions] vectors.

    The columns are its cosines with the question, with the thread's centroid, with the other
    answers and with the answers' openings, then its answer's with the question: [sentences, 5].
    """
    units = unit_rows(vectors.astype(np.float64))
    sentences, questions = units[: len(batch)], units[len(batch) :][batch.thread]
    whole, answer = _sums(sentences, batch.thread), _sums(sentences, batch.answer)
    early = _sums(sentences / (1 + batch.position[:, None]), batch.thread)
    targets = [questions, whole, whole - answer, early]
    pairs = [(sentences, target) for target in targets] + [(questions, answer)]
    return np.array([(unit * unit_rows(other)).sum(axis=1) for unit, other in pairs]).T


def centred(values: Floats, batch: Batch) -> Floats:
    """The [sentences] values, less their thread's mean."""
    return values - np.bincount(batch.thread, values)[batch.thread] / batch.sizes[batch.thread]


def _sums(rows: Floats, owners: Ints) -> Floats:
    """For each row, the sum of the rows with its owner. The owners ascend."""
    _, starts, group = np.unique(owners, return_index=True, return_inverse=True)
    sums: Floats = np.add.reduceat(rows, starts)[group]
    return sums


def _measures(batch: Batch, overlap: Overlap) -> Floats:
    place = batch.position + 1.0
    size = np.bincount(batch.answer).astype(float)[batch.answer]
    words = np.minimum(batch.lengths, _LONGEST_SENTENCE).astype(float)
    answer_words = np.bincount(batch.answer, words)[batch.answer]
    early = 1.0 / place
    return np.array(
        [
            early,
            early / np.sqrt(size),
            np.log(place),
            place / size,
            np.log(size),
            np.log(words),
            1 / words,
            np.log(answer_words),
            words / answer_words,
            overlap.centrality,
            overlap.centrality * early,
            overlap.question,
            overlap.question * early,
            overlap.agreement,
            overlap.density,
        ]
    ).T
