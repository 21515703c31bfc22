"""The layers that every reader ends in: from sentence vectors and features to judgements.

`training/head.py` is the same in TensorFlow.
"""

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, Ints, runs_of
from cqa_models.errors import CqaError
from cqa_models.salience.features import Features, columns_of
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
        # In single precision, a product's last bits would differ with a row's place in the batch.
        self._weights = weights = {
            name.removeprefix("head."): array.astype(np.float64)
            for name, array in stored.arrays.items()
            if name.startswith("head.")
        }
        # Training sees each feature less its mean and over its spread.
        weights["features"] /= stored.arrays["spread"][:, None]
        weights["bias"] -= stored.arrays["mean"] @ weights["features"]
        # A category has one value, whose weights can be looked up. One that is not named has none.
        measures, categories = columns_of(tuple(stored.config["features"]))
        by_column = np.pad(weights.pop("features"), [(0, 1), (0, 0)])
        self._measures, weights["measures"] = list(measures), by_column[list(measures.values())]
        self._categories = {name: by_column[columns] for name, columns in categories.items()}

    def projected(self, vectors: Floats) -> Floats:
        """All that it takes from these sentence vectors: [sentences, the first layer's width]."""
        return _times(vectors.astype(np.float64), self._weights["vectors"])

    def judge(
        self, vectors: Floats, features: Features, rows: Ints | slice = slice(None)
    ) -> Floats:
        """[rows, JUDGEMENTS] as log odds, given those rows' vectors."""
        weights, batch = self._weights, features.batch
        try:
            measures = np.array([features.measures[name] for name in self._measures]).T[rows]
        except KeyError as error:
            raise CqaError(
                f"the salience model weighs {error}, which is of a later release"
            ) from error
        alone = self.projected(vectors)
        alone += _times(measures, weights["measures"])
        for name, by_value in self._categories.items():
            alone += by_value.take(features.categories[name][rows], axis=0)
        alone += weights["bias"]
        _rectify(alone)

        (firsts, sizes), context = runs_of(batch.answer[rows]), _times(alone, weights["own"])
        before, after = _times(alone, weights["previous"]), _times(alone, weights["next"])
        before[firsts - 1] = after[firsts] = 0
        context[1:] += before[:-1]
        context[:-1] += after[1:]

        # What its answer and its thread add is the same for all of an answer's sentences.
        sums, (opens, answers) = np.add.reduceat(alone, firsts), runs_of(batch.thread[rows][firsts])
        means = np.add.reduceat(sums, opens) / np.add.reduceat(sizes, opens)[:, None]
        shared = _times(means, weights["thread"]).repeat(answers, axis=0) + weights["context_bias"]
        context += (shared + _times(sums / sizes[:, None], weights["answer"])).repeat(sizes, axis=0)

        _rectify(context)
        judged = _times(alone, weights["from_alone"]) + _times(context, weights["from_context"])
        return judged + weights["judgement_bias"]


def _rectify(values: Floats) -> None:
    """ReLU, in place. NumPy's `maximum` is several times slower with a scalar."""
    values.clip(0, np.inf, out=values)


def _times(rows: Floats, matrix: Floats) -> Floats:
    """`rows @ matrix`, a few rows at a time. For more, BLAS wakes threads that then only spin."""
    if (whole := len(rows) - len(rows) % _BLOCK_ROWS) == 0:
        return rows @ matrix
    product = np.empty((len(rows), matrix.shape[1]))
    blocks = rows[:whole].reshape(-1, _BLOCK_ROWS, len(matrix))
    np.matmul(blocks, matrix, out=product[:whole].reshape(len(blocks), _BLOCK_ROWS, -1))
    product[whole:] = rows[whole:] @ matrix
    return product


def pooled(tokens: Floats | Ints, bounds: Ints) -> Floats:
    """Each sentence's mean token, then a sum that its first tokens weigh most in.

    [tokens, width] to [sentences, 2 * width], given each sentence's first token and the last's end.
    """
    sizes, each = bounds[1:] - bounds[:-1], np.arange(len(tokens), dtype=np.int32)
    mean, opening = (1 / sizes).repeat(sizes), 0.5 / (each + 1 - bounds[:-1].repeat(sizes))
    # One sparse product does both: its rows are each sentence's mean, then each one's opening.
    shares = np.concatenate([mean, opening], dtype=np.float32)
    starts = np.concatenate([bounds[:-1], bounds + len(tokens)], dtype=np.int32)
    matrix = sparse.csr_array(
        (shares, np.concatenate([each, each]), starts), (2 * len(sizes), len(tokens))
    )
    sums = matrix @ tokens
    return np.concatenate([sums[: len(sizes)], sums[len(sizes) :]], axis=1)
