"""Ridge regression from features to the share of a sentence's bigrams that a reference has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr

from cqa_models.arrays import Floats, Ints, Mask, owners_of, unit_rows
from cqa_models.batch import Batch
from cqa_models.evidence import Evidence
from cqa_models.rouge import rouge_tokens
from cqa_models.salience.features import Features, similarities
from cqa_models.salience.model import ENCODED, FEATURE_VERSION, NAME, PLAIN, probe
from cqa_models.salience.rank import features_of
from cqa_models.salience.wording import TOKENS
from cqa_models.store import StoredModel

_RIDGE = 2000.0
# A set weighs this much for each of its threads, to the power below: small sets count for more.
_SET_WEIGHT, _SET_POWER = 1100.0, 0.35
# A column's scale sets how freely it is fitted. Measures are scaled by their own spread.
_CUE_SCALE, _WORD_SCALE, _FIRST_WORD_SCALE, _DIMENSION_SCALE = 3.0, 3.0, 1.5, 10.0
_LEAST_SPREAD = 0.15
# A word in fewer threads gets no weight.
_WORD_THREADS = 15
_HEAVIEST_SENTENCE = 40


@dataclass(frozen=True)
class Examples:
    """Sentences to fit to, a row each.

    Attributes:
        columns: The dense features, by the name of their weights: [sentences, features].
        words: [sentences, 2 * TOKENS]
        thread, source: [sentences] Each one's thread, ascending, and its gold set.
        probe: What tells the encoder, if there is one.
    """

    columns: dict[str, Floats]
    words: sparse.csr_array
    target: Floats
    lengths: Ints
    thread: Ints
    source: Ints
    probe: Floats | None

    @classmethod
    def of(cls, evidence: Evidence, sources: Ints, encoded: bool) -> "Examples":
        """The sentences of threads with references, given each thread's gold set."""
        batch, features = evidence.batch, features_of(evidence)
        columns: dict[str, Floats] = {"measures": features.measures, "cues": features.cues}
        if encoded:
            vectors = evidence.vectors("minilm")
            columns["similarities"] = similarities(batch, vectors)
            columns["dimensions"] = unit_rows(vectors[: len(batch)])
        return cls(
            columns,
            _words(features),
            _targets(batch),
            batch.lengths,
            batch.thread,
            sources[batch.thread],
            probe(evidence) if encoded else None,
        )


def regress(examples: Examples, rows: Mask) -> StoredModel:
    """The model fitted to these rows alone."""
    thread = np.unique(examples.thread[rows], return_inverse=True)[1]
    weights = _row_weights(examples.lengths[rows], thread, examples.source[rows])
    words = examples.words[rows]
    member = sparse.csr_array((np.ones(len(thread)), (thread, np.arange(len(thread)))))
    (tokens,) = (((member @ words) > 0).sum(axis=0) >= _WORD_THREADS).nonzero()
    columns = {name: values[rows] for name, values in examples.columns.items()}
    columns["words"] = words[:, tokens]
    scales: dict[str, Floats | float] = {
        "cues": _CUE_SCALE,
        "dimensions": _DIMENSION_SCALE,
        "words": np.where(tokens < TOKENS, _WORD_SCALE, _FIRST_WORD_SCALE),
    }
    for name in columns.keys() - scales.keys():
        scales[name] = 1 / np.maximum(columns[name].std(axis=0), _LEAST_SPREAD)

    def solved(names: Sequence[str]) -> list[Floats]:
        matrix = sparse.hstack([sparse.csr_array(columns[n] * scales[n]) for n in names], "csr")
        solution = _ridge(matrix, examples.target[rows], weights, thread)
        parts = np.split(solution, np.cumsum([columns[name].shape[1] for name in names])[:-1])
        return [part * scales[name] for name, part in zip(names, parts, strict=True)]

    shared = ["measures", "cues", "words"]
    arrays = dict(zip([f"{PLAIN}.{name}" for name in shared], solved(shared), strict=True))
    if examples.probe is not None:
        own = ["similarities", "dimensions"]
        names = [f"{ENCODED}.{name}" for name in shared] + own
        arrays.update(zip(names, solved(shared + own), strict=True), probe=examples.probe)
    arrays = {name: values.astype(np.float32) for name, values in arrays.items()}
    config = {"features": FEATURE_VERSION, "threads": int(thread.max()) + 1}
    return StoredModel(NAME, config, {**arrays, "tokens": tokens.astype(np.int32)})


def _ridge(matrix: sparse.csr_array, target: Floats, weights: Floats, thread: Ints) -> Floats:
    """Fits the differences within each thread, which are all that selection sees."""
    roots, totals = np.sqrt(weights), np.bincount(thread, weights)

    def within(weighted: Floats) -> Floats:
        return weighted - roots * (np.bincount(thread, roots * weighted) / totals)[thread]

    operator = LinearOperator(
        matrix.shape,
        matvec=lambda solution: within(roots * (matrix @ solution)),
        rmatvec=lambda residuals: matrix.T @ (roots * within(residuals)),
        dtype=float,
    )
    solution: Floats = lsqr(operator, roots * target, damp=_RIDGE**0.5)[0]
    return solution


def _row_weights(lengths: Ints, thread: Ints, source: Ints) -> Floats:
    """A long sentence matters more to a summary, but a long thread or a large set only a little."""
    weights = np.minimum(lengths, _HEAVIEST_SENTENCE) / np.sqrt(np.bincount(thread)[thread])
    threads = np.bincount(source, 1 / np.bincount(thread)[thread])[source]
    result: Floats = (
        weights / np.bincount(source, weights)[source] * _SET_WEIGHT * threads**_SET_POWER
    )
    return result


def _words(features: Features) -> sparse.csr_array:
    wording, count = features.wording, len(features.batch)
    row = owners_of(wording.counts)
    values = np.concatenate([wording.counts[row] ** -0.5, np.ones(count)])
    rows = np.concatenate([row, np.arange(count)])
    tokens = np.concatenate([wording.token, features.first_tokens])
    return sparse.csr_array((values, (rows, tokens)), shape=(count, 2 * TOKENS))


def _targets(batch: Batch) -> Floats:
    """Bigrams shared with the references for each token, relative to the thread's best sentence.

    That puts extractive and abstractive references on one scale.
    """
    targets = np.zeros(len(batch))
    for index, thread in enumerate(batch.threads):
        references = [Counter(pairwise(rouge_tokens(text))) for text in thread.references]
        rows = batch.rows(index)
        for row in rows:
            tokens = rouge_tokens(batch.texts[row])
            shared = sum((Counter(pairwise(tokens)) & each).total() for each in references)
            targets[row] = shared / len(references) / max(len(tokens), 1)
        targets[rows] /= targets[rows].max(initial=0) + 0.1
    return targets
