"""What goes into a training example, before tf.Transform turns its words into ids.

An example is a thread. Its rows are the question, then every sentence of the answers.
"""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

from cqa_models.batch import Batch
from cqa_models.text.terms import terms_of
from cqa_models.text.words import split_words
from cqa_models.thread import Thread

QUESTION = -1
UNLABELLED = -1
# A sentence is "in the summary" when the references have this share of its pairs of terms.
_SUMMARY_OVERLAP = 0.5


def raw_features(threads: Sequence[Thread], language: str) -> dict[str, list[list[Any]]]:
    """For each feature, a list of values for each thread that has a sentence.

    `terms` and `tokens` run through all of a thread's rows, and `term_counts` and `token_counts`
    say how many belong to each. `positions` and `labels` have one value a row.
    """
    batch = Batch(threads, language)
    positions = batch.position.tolist()
    names = ("terms", "term_counts", "tokens", "token_counts", "positions", "labels")
    features: dict[str, list[list[Any]]] = {name: [] for name in names}
    for index in range(len(threads)):
        if not (rows := batch.rows(index)):
            continue
        own = slice(rows.start, rows.stop)
        for name, words in (("term", batch.terms), ("token", batch.tokens)):
            lists = [words[len(batch) + index], *words[own]]
            features[f"{name}s"].append(list(chain.from_iterable(lists)))
            features[f"{name}_counts"].append(list(map(len, lists)))
        features["positions"].append([QUESTION, *positions[own]])
        features["labels"].append([UNLABELLED, *_labels(batch, index)])
    return features


def _labels(batch: Batch, thread: int) -> list[int]:
    rows = batch.rows(thread)
    if not (references := batch.threads[thread].references):
        return [UNLABELLED] * len(rows)
    language = batch.languages[thread]
    lines = [line for reference in references for line in reference.splitlines()]
    wanted = {pair for line in lines for pair in pairwise(terms_of(split_words(line), language))}
    shares = [
        sum(pair in wanted for pair in pairwise(terms)) / max(len(terms) - 1, 1)
        for terms in batch.terms[rows.start : rows.stop]
    ]
    # A reference in its author's own words copies no sentence: there, the nearest ones count.
    enough = min(_SUMMARY_OVERLAP, max(shares) / 2)
    return [int(share > 0 and share >= enough) for share in shares]
