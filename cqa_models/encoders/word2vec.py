"""The tf-idf-weighted mean of a sentence's word vectors."""

import math
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.batch import Batch
from cqa_models.encoders import Encoder, stored_model
from cqa_models.settings import Settings
from cqa_models.store import has_model
from cqa_models.text.terms import term_of
from cqa_models.vocabulary import Vocabulary, look_up, tfidf_matrix
from cqa_models.word_vectors import WordVectors


def load(settings: Settings) -> Encoder:
    """The vectors in `settings.word_vectors`, or else the trained ones."""
    if settings.word_vectors is None:
        model = stored_model(settings, "word2vec")
        return MeanOfWords(WordVectors.from_stored(model), Vocabulary.from_stored(model))
    vectors = WordVectors.read(settings.word_vectors)
    if settings.models is None or not has_model(Path(settings.models), "vocabulary"):
        return MeanOfWords(vectors, None)
    return MeanOfWords(vectors, Vocabulary.from_stored(stored_model(settings, "vocabulary")))


@dataclass(frozen=True)
class MeanOfWords:
    """A token weighs as its term does. With no vocabulary, its rank gives an idf, by Zipf."""

    vectors: WordVectors
    vocabulary: Vocabulary | None

    def encode(self, batch: Batch) -> Floats:
        """[sentences + threads, dimensions]"""
        encoded = np.zeros((len(batch.tokens), self.vectors.vectors.shape[1]))
        languages = np.array(batch.languages)[batch.owners]
        for language in set(batch.languages):
            (rows,) = (languages == language).nonzero()
            sentences = [batch.tokens[row] for row in rows]
            tokens = sorted(set(chain.from_iterable(sentences)))
            idf = np.array([self._idf(token, language) for token in tokens])
            columns = {token: column for column, token in enumerate(tokens)}
            weights = tfidf_matrix(*look_up(sentences, columns), idf)
            totals = np.maximum(weights.sum(axis=1), 1e-12)
            encoded[rows] = weights @ self.vectors.of(tokens) / totals[:, None]
        return encoded

    def _idf(self, token: str, language: str) -> float:
        if (term := term_of(token, language)) is None:
            return 0.0
        if self.vocabulary is None:
            return 1 + math.log1p(self.vectors.ranks.get(token, len(self.vectors.words)))
        index = self.vocabulary.term_ids.get(term)
        return self.vocabulary.rare_idf if index is None else float(self.vocabulary.idf[index])
