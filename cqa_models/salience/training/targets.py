"""What labels and references say that a reader should make of each sentence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.batch import Batch
from cqa_models.rouge import rouge_tokens
from cqa_models.salience.head import JUDGEMENTS
from cqa_models.salience.labels import Labels

POINT, FIRST, VALUE, NOISE, LEANS, SUMMARY = range(len(JUDGEMENTS))

# So that a thread whose references share little with any sentence does not get high targets.
_LEAST_SHARE = 0.1


def targets_of(batch: Batch, labels: Mapping[tuple[str, str], Labels]) -> Floats:
    """What the labels and references say, from 0 to 1, or NaN: [sentences, JUDGEMENTS].

    In a thread with references and no labels, what its summaries quote is taken for its points.
    """
    targets = np.full((len(batch), len(JUDGEMENTS)), np.nan)
    for index, thread in enumerate(batch.threads):
        rows, found = batch.rows(index), labels.get((thread.source, thread.id))
        if thread.references and rows:
            shares = _summary_shares([batch.texts[row] for row in rows], thread.references)
            targets[rows, SUMMARY] = shares
            if not found:
                targets[rows, POINT] = shares
                targets[rows, VALUE] = shares**2 / max(float(shares @ shares), 1)
        if found:
            for row, number in zip(rows, found.numbers_in(batch, index), strict=True):
                if number is not None:
                    targets[row, :SUMMARY] = _labelled(found, number)
    return targets


def _labelled(labels: Labels, number: int) -> list[float]:
    weights = [1 / rank for rank in range(1, len(labels.points) + 1)]
    own = [weight for weight, point in zip(weights, labels.points, strict=True) if number in point]
    is_noise = number in labels.noise
    leans = np.nan if is_noise else number in labels.leans  # Labels do not say whether noise leans.
    return [bool(own), 1 in own, sum(own) / sum(weights or [1]), is_noise, leans]


def _summary_shares(sentences: Sequence[str], references: Sequence[str]) -> Floats:
    """Bigrams shared with the references for each token, relative to the thread's best sentence.

    That puts extractive and abstractive references on one scale.
    """
    wanted = [Counter(pairwise(rouge_tokens(text))) for text in references]
    shares = np.zeros(len(sentences))
    for row, tokens in enumerate(map(rouge_tokens, sentences)):
        shared = sum((Counter(pairwise(tokens)) & each).total() for each in wanted)
        shares[row] = shared / len(wanted) / max(len(tokens), 1)
    relative: Floats = shares / (shares.max() + _LEAST_SHARE)
    return relative
