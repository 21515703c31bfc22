"""What any sentence encoder adds: how near each sentence is to the question and to the answers."""

import numpy as np
from scipy.special import expit

from cqa_models.arrays import Floats, Ints, unit_rows
from cqa_models.batch import Batch

_RIDGE = 1.0


def nearness(batch: Batch, vectors: Floats) -> Floats:
    """From an encoder's [sentences + threads, dimensions] vectors to [sentences, 5].

    The columns are a sentence's cosines with the question, with the thread's centroid, with the
    other answers and with the answers' openings, then its answer's with the question. Each is
    less its thread's mean, since encoders differ most in how alike they find everything.
    """
    units = unit_rows(vectors.astype(np.float64))
    sentences, questions = units[: len(batch)], units[len(batch) :][batch.thread]
    whole, answer = _sums(sentences, batch.thread), _sums(sentences, batch.answer)
    early = _sums(sentences / (1 + batch.position[:, None]), batch.thread)
    targets = [questions, whole, whole - answer, early]
    pairs = [(sentences, target) for target in targets] + [(questions, answer)]
    return centred(np.array([np.vecdot(unit, unit_rows(other)) for unit, other in pairs]).T, batch)


def centred(values: Floats, batch: Batch) -> Floats:
    """The [sentences, columns] values, less their thread's mean."""
    return values - _sums(values, batch.thread) / batch.sizes[batch.thread, None]


def fit_nearness(near: Floats, log_odds: Floats, targets: Floats) -> Floats:
    """The [5, JUDGEMENTS] weights whose sums best correct the log odds. A target may be NaN."""
    from scipy import optimize  # Slow to import, and summarizing has no use for it.

    is_known, shape = ~np.isnan(targets), (near.shape[1], targets.shape[1])
    targets = np.nan_to_num(targets)

    def loss(flat: Floats) -> tuple[float, Floats]:
        corrected = log_odds + near @ flat.reshape(shape)
        losses = (np.logaddexp(0, corrected) - targets * corrected) * is_known
        gradient = near.T @ ((expit(corrected) - targets) * is_known)
        return losses.sum() + _RIDGE * flat @ flat / 2, gradient.ravel() + _RIDGE * flat

    weights: Floats = optimize.minimize(
        loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B"
    ).x
    return weights.reshape(shape)


def _sums(rows: Floats, owners: Ints) -> Floats:
    """For each row, the sum of the rows with its owner. The owners ascend."""
    _, starts, group = np.unique(owners, return_index=True, return_inverse=True)
    sums: Floats = np.add.reduceat(rows, starts)[group]
    return sums
