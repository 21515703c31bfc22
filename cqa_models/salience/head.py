"""The layers that every reader ends in: from sentence vectors and features to judgements.

`training/head.py` is the same in TensorFlow.
"""

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, Ints, runs_of
from cqa_models.errors import CqaError
from cqa_models.salience.features import Features
from cqa_models.store import StoredModel

# What a reader tells of each sentence, as log odds:
#   point    It states one of the thread's points.
#   first    It states the most valuable one. Learning this helps to learn the others.
#   value    The share of the thread's points that it states, the nth weighing 1/n.
#   noise    A reader would object to it in a summary.
#   leans    It cannot be understood without the sentence before it.
#   summary  How much of it a person's summary would have.
JUDGEMENTS = ("point", "first", "value", "noise", "leans", "summary")

_BLOCK_ROWS = 48


class Head:
    """One layer over a sentence alone, then one over its neighbours, its answer and its thread."""

    def __init__(self, stored: StoredModel) -> None:
        self._names = tuple(stored.config["features"])
        # In single precision, a product's last bits would differ with the size of the batch.
        self._weights = weights = {
            name.removeprefix("head."): array.astype(np.float64)
            for name, array in stored.arrays.items()
            if name.startswith("head.")
        }
        # Training sees each feature less its mean and over its spread.
        weights["features"] /= stored.arrays["spread"][:, None]
        weights["bias"] -= stored.arrays["mean"] @ weights["features"]

    def judge(
        self, vectors: Floats, features: Features, rows: Ints | slice = slice(None)
    ) -> Floats:
        """[rows, JUDGEMENTS] as log odds, given those rows' vectors."""
        weights, answer, thread = (
            self._weights,
            features.batch.answer[rows],
            features.batch.thread[rows],
        )
        try:
            table = features.table(self._names)[rows]
        except KeyError as error:
            raise CqaError(
                f"the salience model weighs {error}, which is of a later release"
            ) from error
        alone = _times(vectors, weights["vectors"]) + _times(table, weights["features"])
        alone += weights["bias"]
        np.maximum(alone, 0, out=alone)
        follows = (answer[1:] == answer[:-1])[:, None]
        context = _times(alone, weights["own"]) + weights["context_bias"]
        context[1:] += _times(alone[:-1], weights["previous"]) * follows
        context[:-1] += _times(alone[1:], weights["next"]) * follows
        for name, owner in (("answer", answer), ("thread", thread)):
            starts, sizes = runs_of(owner)
            means = np.add.reduceat(alone, starts) / sizes[:, None]
            context += _times(means, weights[name]).repeat(sizes, axis=0)
        np.maximum(context, 0, out=context)
        judged = _times(alone, weights["from_alone"]) + _times(context, weights["from_context"])
        return judged + weights["judgement_bias"]


def _times(rows: Floats, matrix: Floats) -> Floats:
    """`rows @ matrix`, a few rows at a time. For more, BLAS wakes threads that then only spin."""
    if (whole := len(rows) - len(rows) % _BLOCK_ROWS) == 0:
        return rows @ matrix
    product = np.empty((len(rows), matrix.shape[1]))
    blocks = rows[:whole].reshape(-1, _BLOCK_ROWS, len(matrix))
    np.matmul(blocks, matrix, out=product[:whole].reshape(len(blocks), _BLOCK_ROWS, -1))
    product[whole:] = rows[whole:] @ matrix
    return product


def pooled(tokens: Floats, bounds: Ints) -> Floats:
    """Each sentence's mean token, then a sum that its first tokens weigh most in.

    [tokens, width] to [sentences, 2 * width], given each sentence's first token and the last's end.
    """
    sizes, each = bounds[1:] - bounds[:-1], np.arange(len(tokens), dtype=np.int32)
    mean, opening = (1 / sizes).repeat(sizes), 0.5 / (each + 1 - bounds[:-1].repeat(sizes))
    # One sparse product does both: its rows are each sentence's mean, then each one's opening.
    shares = np.concatenate([mean, opening], dtype=tokens.dtype)
    starts = np.concatenate([bounds[:-1], bounds + len(tokens)], dtype=np.int32)
    matrix = sparse.csr_array(
        (shares, np.concatenate([each, each]), starts), (2 * len(sizes), len(tokens))
    )
    sums = matrix @ tokens
    return np.concatenate([sums[: len(sizes)], sums[len(sizes) :]], axis=1)
