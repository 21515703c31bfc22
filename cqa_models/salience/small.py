"""The default reader: a small network that runs in NumPy. `training/small.py` is its twin."""

import numpy as np

from cqa_models.arrays import Floats, Ints
from cqa_models.salience.features import PLAIN_SHAPE, Features
from cqa_models.salience.head import Head, pooled
from cqa_models.salience.tokens import Lexicon
from cqa_models.store import StoredModel

_LARGEST_SUM = 32_000


class SmallReader:
    """A convolution three words wide, pooled over each sentence, and then the `Head`."""

    def __init__(self, stored: StoredModel) -> None:
        self._lexicon, self._head = Lexicon(stored.config["words"]), Head(stored)
        # The convolution is linear in each word, so its three terms can be looked up. After the
        # words' rows comes one of zeros, for what lies beyond the sentence.
        words = np.pad(stored.arrays["words"].astype(np.float32), [(0, 1), (0, 0)])
        before, own, after = words @ stored.arrays["small.filters"].astype(np.float32)
        # Most tokens have the plain shape. Rounded apart, its error would never average out.
        shapes = stored.arrays["small.shapes"].astype(np.float32)
        parts = [before, own + shapes[PLAIN_SHAPE], after, shapes - shapes[PLAIN_SHAPE]]
        # In 16 bits, the rows that are used stay in cache. Each column has the finest scale on
        # which no sum overflows.
        highest = sum(part.max(axis=0, initial=0) for part in parts)
        lowest = sum(part.min(axis=0, initial=0) for part in parts)
        steps = np.maximum(highest, -lowest).clip(1e-6) / _LARGEST_SUM
        self._tables = [np.rint(part / steps).astype(np.int16) for part in parts]
        self._steps = np.tile(steps, 2)  # Pooling gives each column twice.
        self._beyond = len(words) - 1

    def judge(self, features: Features) -> Floats:
        """[sentences, JUDGEMENTS], as log odds."""
        bounds, words = features.wording.bounds, words_of(features, self._lexicon)
        previous, following = np.empty((2, len(words)), np.intp)
        previous[1:], following[:-1] = words[:-1], words[1:]
        previous[bounds[:-1]] = following[bounds[1:] - 1] = self._beyond
        before, own, after, shapes = self._tables
        tokens = own.take(words, axis=0)
        for table, rows in (before, previous), (after, following), (shapes, features.shapes):
            tokens += table.take(rows, axis=0)
        tokens.clip(np.int16(0), np.int16(_LARGEST_SUM), out=tokens)  # ReLU
        return self._head.judge(pooled(tokens, bounds) * self._steps, features)


def words_of(features: Features, lexicon: Lexicon) -> Ints:
    """Each token of the sentences as a word of the vocabulary, from 1, or else 0: [tokens].

    In another language, a token that is spelled like an English word is not that word.
    """
    wording, end = features.wording, features.wording.bounds[-1]
    is_english = wording.is_english[features.batch.thread].repeat(wording.sizes)
    return lexicon.find(wording.tokens.hash[:end]) * is_english
