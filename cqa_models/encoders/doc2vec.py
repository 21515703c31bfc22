"""Paragraph Vectors (Le and Mikolov, 2014), in their distributed bag-of-words form."""

import functools
import math
import threading
import zlib

import numpy as np
from gensim.models.doc2vec import Doc2Vec
from gensim.models.doc2vec_inner import train_document_dbow

from cqa_models.arrays import Floats, unit_rows
from cqa_models.batch import Batch
from cqa_models.encoders import Encoder, stored_model
from cqa_models.settings import Settings
from cqa_models.store import StoredModel
from cqa_models.text.terms import term_of

DIMENSIONS = 100
_RATES = (0.05, 0.03, 0.015, 0.005)
_PASSES_A_RATE = 4


def load(settings: Settings) -> Encoder:
    """The trained word weights."""
    return ParagraphVectors(stored_model(settings, "doc2vec"))


def untrained(seed: int = 0) -> Doc2Vec:
    """gensim's model, with the settings that training and inference share."""
    return Doc2Vec(dm=0, vector_size=DIMENSIONS, sample=1e-4, min_count=1, workers=1, seed=seed)


class ParagraphVectors:
    """Fits a vector to each sentence, with the word weights held still.

    gensim's `infer_vector` starts from Python's salted `hash` and draws on one running random
    state. Here every sentence starts from zeros and from the same state, so it has one vector.
    """

    def __init__(self, stored: StoredModel) -> None:
        self._model = model = untrained()
        words = stored.config["words"]
        model.raw_vocab = dict(zip(words, stored.arrays["counts"].tolist(), strict=True))
        model.prepare_vocab()
        model.syn1neg = np.empty_like(stored.arrays["weights"])
        model.syn1neg[[model.wv.key_to_index[word] for word in words]] = stored.arrays["weights"]
        self._shared = unit_rows(model.syn1neg.mean(axis=0))
        self._lock = threading.Lock()

    def encode(self, batch: Batch) -> Floats:
        """[sentences + threads, dimensions]"""
        vectors = np.zeros((len(batch.tokens), DIMENSIONS), np.float32)
        unlocked = np.ones(1, np.float32)
        with self._lock:
            for row, tokens in enumerate(batch.tokens):
                self._model.random.seed(0)
                for rate in _RATES:
                    train_document_dbow(
                        self._model,
                        tokens * _PASSES_A_RATE,
                        [0],
                        rate,
                        learn_words=False,
                        learn_hidden=False,
                        doctag_vectors=vectors[row : row + 1],
                        doctags_lockf=unlocked,
                    )
        # Every sentence moves a long way in one direction, which only says that words are rare.
        centred = vectors - (vectors * self._shared).sum(1, keepdims=True) * self._shared
        return self._with_unknown_words(unit_rows(centred), batch)

    def _with_unknown_words(self, vectors: Floats, batch: Batch) -> Floats:
        """Adds a fixed random vector for each, weighing as much as a known word does.

        gensim drops them, and on another subject they are what the question is about.
        """
        known = self._model.wv.key_to_index
        for row, (tokens, thread) in enumerate(zip(batch.tokens, batch.owners, strict=True)):
            terms = [(t, term) for t in tokens if (term := term_of(t, batch.languages[thread]))]
            if unknown := [_random_vector(term) for token, term in terms if token not in known]:
                vectors[row] = vectors[row] * math.sqrt(len(terms) - len(unknown)) + sum(unknown)
        return vectors


@functools.lru_cache(maxsize=20_000)
def _random_vector(term: str) -> Floats:
    random = np.random.default_rng(zlib.crc32(term.encode(errors="ignore")))
    return unit_rows(random.standard_normal(DIMENSIONS, np.float32))
