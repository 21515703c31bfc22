"""The vocabulary that tf.Transform found, and the same tf-idf weights without TensorFlow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, owners_of
from cqa_models.store import StoredModel


@dataclass(frozen=True)
class Vocabulary:
    """Terms, most frequent first, and their idf: [terms]."""

    terms: Sequence[str]
    idf: Floats

    def tfidf(self, sentences: Sequence[Sequence[str]]) -> sparse.csr_array:
        """count / length * idf for lists of terms: [sentences, terms].

        An unknown term has no column, but counts toward the length, as in `tft.tfidf`.
        """
        lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
        found = map(self._ids.get, chain.from_iterable(sentences), repeat(-1))
        columns = np.fromiter(found, np.int64, lengths.sum())
        rows, columns = owners_of(lengths)[columns >= 0], columns[columns >= 0]
        weights = self.idf[columns] / lengths[rows]
        return sparse.csr_array((weights, (rows, columns)), (len(sentences), len(self.terms)))

    @classmethod
    def from_stored(cls, model: StoredModel) -> "Vocabulary":
        """The vocabulary of any model that carries one."""
        return cls(model.config["terms"], model.arrays["idf"])

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {term: index for index, term in enumerate(self.terms)}
