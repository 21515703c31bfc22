"""Sentences as the networks read them, whether they come from examples or from text."""

from collections.abc import Mapping, Sequence
from itertools import chain, compress

import numpy as np
import tensorflow as tf
from scipy import sparse

from cqa_models.arrays import Ints, owners_of, starts_of
from cqa_models.vocabulary import BUCKETS, Vocabulary, look_up, tfidf_matrix

MOST_TOKENS = 40


def bucket_of(words: tf.Tensor | Sequence[str]) -> tf.Tensor:
    """The ids that words outside the vocabulary share."""
    return tf.strings.to_hash_bucket_fast(words, BUCKETS)


def term_rows(sentences: Sequence[Sequence[str]], vocabulary: Vocabulary) -> sparse.csr_array:
    """Tf-idf weights by term id: [sentences, buckets + terms]."""
    idf = np.concatenate([np.full(BUCKETS, vocabulary.rare_idf), vocabulary.idf])
    return tfidf_matrix(*_ids(sentences, vocabulary.term_ids), idf)


def token_rows(sentences: Sequence[Sequence[str]], vocabulary: Vocabulary) -> sparse.csr_array:
    """Token ids by place: [sentences, MOST_TOKENS]."""
    return by_place(*_ids(sentences, vocabulary.token_ids))


def by_place(ids: Ints, lengths: Ints) -> sparse.csr_array:
    """Runs of token ids as rows, each cut to `MOST_TOKENS`. Every stored value is a token."""
    places = np.arange(len(ids)) - starts_of(lengths)[owners_of(lengths)]
    kept, starts = places < MOST_TOKENS, starts_of(np.minimum(lengths, MOST_TOKENS))
    return sparse.csr_array((ids[kept], places[kept], starts), (len(lengths), MOST_TOKENS))


def _ids(sentences: Sequence[Sequence[str]], known: Mapping[str, int]) -> tuple[Ints, Ints]:
    indices, lengths = look_up(sentences, known)
    ids, is_rare = indices + BUCKETS, indices < 0
    if rare := list(compress(chain.from_iterable(sentences), is_rare.tolist())):
        ids[is_rare] = bucket_of(rare).numpy()
    return ids, lengths
