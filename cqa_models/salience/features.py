"""What the model knows about each sentence. Nothing here depends on the batch's other threads."""

import numpy as np

from cqa_models.arrays import Floats, Ints, unit_rows
from cqa_models.batch import Batch
from cqa_models.salience.overlap import Overlap
from cqa_models.salience.wording import TOKENS, Wording

_LONG_SENTENCE = 30


class Features:
    """A batch as the model sees it.

    Attributes:
        space: Where redundancy is measured.
        measures: [sentences, measures] Place, length and shared terms.
        cues: [sentences, 96] The bits of any word, of the first and of the last.
        first_tokens: [sentences] Offset by `TOKENS`, as a first word has a weight of its own.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.wording = wording = Wording(batch)
        overlap = Overlap(batch, wording)
        self.space = overlap.space
        self.measures = np.array([*_place(batch), *_length(batch), *overlap.features]).T
        cues = np.array([wording.anywhere, wording.first, wording.last], dtype="<u4").T.copy()
        self.cues = np.unpackbits(cues.view(np.uint8), axis=1, bitorder="little")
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


def centred(values: Floats, thread: Ints) -> Floats:
    """The [sentences] values, less their thread's mean."""
    return values - np.bincount(thread, values)[thread] / np.bincount(thread)[thread]


def _sums(rows: Floats, owners: Ints) -> Floats:
    """For each row, the sum of the rows with its owner. The owners ascend."""
    _, starts, group = np.unique(owners, return_index=True, return_inverse=True)
    sums: Floats = np.add.reduceat(rows, starts)[group]
    return sums


def _place(batch: Batch) -> list[Floats]:
    place = batch.position + 1.0
    size = np.bincount(batch.answer)[batch.answer]
    early = 1 / place
    return [
        early,
        early / np.sqrt(size),
        np.log(place),
        place / size,
        place == 1,
        place == 2,
        place == size,
        np.log(size),
        1 / size,
    ]


def _length(batch: Batch) -> list[Floats]:
    # Capped, so that a pasted log with no full stop is not far outside what was fitted.
    words = np.minimum(batch.lengths, 3 * _LONG_SENTENCE)
    answer = np.bincount(batch.answer, words)[batch.answer]
    excess = np.maximum(words / _LONG_SENTENCE - 1, 0)
    return [np.log(words), 1 / words, excess, np.log(answer), words / answer]
