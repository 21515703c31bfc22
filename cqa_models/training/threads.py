"""Examples, parsed into the rows that models train on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import tensorflow as tf
from scipy import sparse

from cqa_models.arrays import Ints, starts_of
from cqa_models.examples import QUESTION
from cqa_models.networks.rows import by_place
from cqa_models.vocabulary import BUCKETS, MOST_WORDS

FEATURES = {
    name: tf.io.RaggedFeature(tf.float32 if name == "tfidf" else tf.int64)
    for name in "term_ids tfidf term_counts token_ids token_counts positions labels".split()
}


@dataclass(frozen=True)
class Threads:
    """Some threads, each a question's row followed by its sentences' rows.

    Attributes:
        terms: [rows, ids] Tf-idf weights.
        tokens: [rows, places] Token ids.
        positions: [rows] Place in the answer, or `QUESTION`.
        labels: [rows] 1 for a sentence that is in the summary, 0 if not, -1 if unknown.
    """

    terms: sparse.csr_array
    tokens: sparse.csr_array
    positions: Ints
    labels: Ints

    @classmethod
    def of(cls, values: Mapping[str, np.ndarray]) -> "Threads":
        """The threads in one element of `parsed`."""
        starts = starts_of(values["term_counts"])
        shape = (len(starts) - 1, BUCKETS + MOST_WORDS)
        terms = sparse.csr_array((values["tfidf"], values["term_ids"], starts), shape, copy=True)
        tokens = by_place(values["token_ids"], values["token_counts"])
        return cls(terms, tokens, values["positions"], values["labels"])

    @property
    def thread(self) -> Ints:
        """Each row's thread: [rows]."""
        return np.cumsum(self.positions == QUESTION) - 1

    def sampled(self, most: int, random: np.random.Generator) -> "Threads":
        """The threads, each with its question and at most that many of its sentences."""
        thread = self.thread
        order = np.lexsort((random.random(len(thread)), self.positions != QUESTION, thread))
        rank = np.arange(len(thread)) - thread.searchsorted(thread)
        rows = np.sort(order[rank <= most])
        return Threads(self.terms[rows], self.tokens[rows], self.positions[rows], self.labels[rows])


def parsed(records: tf.data.Dataset, threads: int) -> Iterator[dict[str, np.ndarray]]:
    """The features of that many examples at a time, each as one flat array."""

    def parse(batch: tf.Tensor) -> dict[str, tf.Tensor]:
        return {name: each.values for name, each in tf.io.parse_example(batch, FEATURES).items()}

    parse_in_graph = tf.autograph.experimental.do_not_convert(parse)
    yield from records.batch(threads).map(parse_in_graph).as_numpy_iterator()
