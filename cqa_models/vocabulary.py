"""The vocabulary that tf.Transform found, and the same tf-idf weights without TensorFlow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, Ints, owners_of
from cqa_models.store import StoredModel

MOST_WORDS = 20_000
# In examples and networks, ids below this are hashes of rare words, and the vocabulary follows.
BUCKETS = 4096


@dataclass(frozen=True)
class Vocabulary:
    """The words of a dump, most frequent first.

    Attributes:
        terms: Stems, with no stop words.
        idf: [terms]
        tokens: Words as written, for the models that read a sentence in order.
        rare_idf: What stands for the idf of a term that is not listed.
    """

    terms: Sequence[str]
    idf: Floats
    tokens: Sequence[str] = ()
    rare_idf: float = 1.0

    def tfidf(self, sentences: Sequence[Sequence[str]]) -> sparse.csr_array:
        """count / length * idf for lists of terms: [sentences, terms].

        An unknown term has no column, but counts toward the length, as in `tft.tfidf`.
        """
        columns, lengths = look_up(sentences, self.term_ids)
        return tfidf_matrix(columns, lengths, self.idf)

    def stored(
        self,
        kind: str = "vocabulary",
        config: Mapping[str, Any] | None = None,
        arrays: Mapping[str, np.ndarray] | None = None,
    ) -> StoredModel:
        """A model that carries this vocabulary, beside any config and arrays of its own."""
        words = {"rare_idf": self.rare_idf, "terms": list(self.terms), "tokens": list(self.tokens)}
        return StoredModel(kind, {**(config or {}), **words}, {**(arrays or {}), "idf": self.idf})

    @classmethod
    def from_stored(cls, model: StoredModel) -> "Vocabulary":
        """The vocabulary of any model that carries one."""
        config = model.config
        tokens, rare_idf = config.get("tokens", cls.tokens), config.get("rare_idf", cls.rare_idf)
        return cls(config["terms"], model.arrays["idf"], tokens, rare_idf)

    @cached_property
    def term_ids(self) -> dict[str, int]:
        """Each term's index."""
        return {term: index for index, term in enumerate(self.terms)}

    @cached_property
    def token_ids(self) -> dict[str, int]:
        """Each token's index."""
        return {token: index for index, token in enumerate(self.tokens)}


def look_up(sentences: Sequence[Sequence[str]], ids: Mapping[str, int]) -> tuple[Ints, Ints]:
    """Every word's id, or -1: [words]. And each sentence's length: [sentences]."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    found = map(ids.get, chain.from_iterable(sentences), repeat(-1))
    return np.fromiter(found, np.int64, lengths.sum()), lengths


def tfidf_matrix(columns: Ints, lengths: Ints, idf: Floats) -> sparse.csr_array:
    """count / length * idf, from what `look_up` gives: [sentences, len(idf)]."""
    rows, columns = owners_of(lengths)[columns >= 0], columns[columns >= 0]
    weights = idf[columns] / lengths[rows]
    return sparse.csr_array((weights, (rows, columns)), (len(lengths), len(idf)))
