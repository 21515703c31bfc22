"""Sparse tf-idf vectors."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from scipy import sparse

from cqa_models.batch import Batch
from cqa_models.encoders import Encoder, stored_model
from cqa_models.settings import Settings
from cqa_models.store import has_model
from cqa_models.vocabulary import Vocabulary


def load(settings: Settings) -> Encoder:
    """Weights from the prepared vocabulary or, without one, from each thread itself."""
    if settings.models is None or not has_model(Path(settings.models), "vocabulary"):
        return ThreadTfidf()
    return PreparedTfidf(Vocabulary.from_stored(stored_model(settings, "vocabulary")))


@dataclass(frozen=True)
class PreparedTfidf:
    """The dump's vocabulary and idf."""

    vocabulary: Vocabulary

    def encode(self, batch: Batch) -> sparse.csr_array:
        """[sentences + threads, terms]"""
        return self.vocabulary.tfidf(batch.terms)


class ThreadTfidf:
    """Every term, with its idf among the sentences of its own thread."""

    def encode(self, batch: Batch) -> sparse.csr_array:
        """[sentences + threads, the batch's terms]"""
        terms = sorted(set(chain.from_iterable(batch.terms)))
        vectors = Vocabulary(terms, np.ones(len(terms))).tfidf(batch.terms)
        thread = batch.owners.repeat(np.diff(vectors.indptr))
        _, term, frequency = np.unique(
            thread * len(terms) + vectors.indices, return_inverse=True, return_counts=True
        )
        rows = np.bincount(batch.owners)[thread]
        vectors.data *= 1 + np.log((rows + 1) / (frequency[term] + 1))
        return vectors
