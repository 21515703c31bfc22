"""The graph that tf.Transform analyzes and applies: from words to ids and tf-idf weights."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import tensorflow as tf
import tensorflow_transform as tft
from tensorflow_transform.saved import saved_transform_io_v2
from tfx_bsl.tfxio import tensor_adapter, tf_example_record

from cqa_models.networks.rows import bucket_of
from cqa_models.vocabulary import BUCKETS, MOST_WORDS, Vocabulary

MIN_COUNT = 10
# A small input lowers the count that a word needs: to one for every this many words read.
WORDS_PER_COUNT = 50_000

_WORDS = ("terms", "tokens")
_NUMBERS = ("term_counts", "token_counts", "positions", "labels")
_ARROW_SCHEMA = pa.schema(
    [(name, pa.large_list(pa.large_binary())) for name in _WORDS]
    + [(name, pa.large_list(pa.int64())) for name in _NUMBERS]
)
_FEATURES = {
    name: tf.io.RaggedFeature(tf.string if name in _WORDS else tf.int64, name, (), tf.int64)
    for name in _ARROW_SCHEMA.names
}


def record_batch(features: Mapping[str, Sequence[Sequence[Any]]]) -> pa.RecordBatch:
    """Raw features as the Arrow batch that tf.Transform reads."""
    return pa.RecordBatch.from_pydict(features, _ARROW_SCHEMA)


def blank_batch() -> pa.RecordBatch:
    """One thread with no rows."""
    return record_batch({name: [[]] for name in _ARROW_SCHEMA.names})


def adapter_config() -> tensor_adapter.TensorAdapterConfig:
    """How a `record_batch` becomes the inputs of `preprocessing_fn`."""
    schema = tft.DatasetMetadata.from_feature_spec(_FEATURES).schema
    tensors = tf_example_record.TFExampleBeamRecord("inmem", [], schema).TensorRepresentations()
    return tensor_adapter.TensorAdapterConfig(_ARROW_SCHEMA, tensors)


def preprocessing_fn(inputs: Mapping[str, tf.RaggedTensor]) -> dict[str, tf.RaggedTensor]:
    """From the raw features of a batch of threads to their examples: each [threads, values]."""
    threads = inputs["positions"]
    terms = tf.RaggedTensor.from_row_lengths(
        inputs["terms"].values, inputs["term_counts"].values, validate=False
    )
    term_ids, weights = _tfidf(terms)
    tokens = inputs["tokens"].values
    token_ranks, listed_tokens = _ranks(tokens, "tokens")
    token_ids = tf.where(token_ranks < listed_tokens, BUCKETS + token_ranks, bucket_of(tokens))

    def by_thread(rows: tf.RaggedTensor) -> tf.RaggedTensor:
        splits = tf.gather(rows.row_splits, threads.row_splits)
        return tf.RaggedTensor.from_row_splits(rows.values, splits, validate=False)

    return {
        "term_ids": by_thread(term_ids),
        "tfidf": by_thread(weights),
        "term_counts": threads.with_values(term_ids.row_lengths()),
        "token_ids": inputs["tokens"].with_values(token_ids),
        **{name: inputs[name] for name in ("token_counts", "positions", "labels")},
    }


def _tfidf(terms: tf.RaggedTensor) -> tuple[tf.RaggedTensor, tf.RaggedTensor]:
    """Ids and weights, both [rows, values]: each listed term once, then each use of a rare one."""
    ranks, listed = _ranks(terms.values, "terms")
    ranked, weighted = tft.tfidf(terms.with_values(ranks).to_sparse(), MOST_WORDS + 1)
    rare_idf = 1 + tf.math.log((1 + _total(tf.cast(terms.nrows(), tf.float32))) / 2)
    common, rare = _taker(ranked.values < listed), _taker(ranks >= listed)
    rare_rows = rare(terms.value_rowids())
    rare_weights = rare_idf / tf.cast(tf.gather(terms.row_lengths(), rare_rows), tf.float32)

    rows = tf.concat([common(ranked.indices[:, 0]), rare_rows], 0)
    ids = tf.concat([BUCKETS + common(ranked.values), bucket_of(rare(terms.values))], 0)
    weights = tf.concat([common(weighted.values), rare_weights], 0)
    order = tf.argsort(rows, stable=True)
    by_row = tf.RaggedTensor.from_value_rowids(
        tf.gather(ids, order), tf.gather(rows, order), terms.nrows(), validate=False
    )
    return by_row, by_row.with_values(tf.gather(weights, order))


def _taker(mask: tf.Tensor) -> Callable[[tf.Tensor], tf.Tensor]:
    """Takes the values where the mask is true, in far fewer operations than `values[mask]`."""
    places = tf.reshape(tf.where(tf.reshape(mask, [-1])), [-1])
    return lambda values: tf.gather(values, places)


def _ranks(words: tf.Tensor, name: str) -> tuple[tf.Tensor, tf.Tensor]:
    """Each word's rank by frequency, at most `MOST_WORDS`, and how many are frequent enough.

    tf.Transform takes a frequency threshold only as a constant, so the cut is made here.
    """
    # Unless a batch's words are counted here, each use of one is an element of its own in Beam.
    distinct, index, uses = tf.unique_with_counts(words, tf.int64)
    vocabulary = tft.vocabulary(distinct, top_k=MOST_WORDS, weights=uses, vocab_filename=name)
    ranks = tft.apply_vocabulary(distinct, vocabulary, default_value=MOST_WORDS)
    counts = _total(tf.math.unsorted_segment_sum(uses, ranks, MOST_WORDS + 1))
    needed = tf.clip_by_value(tf.reduce_sum(counts) // WORDS_PER_COUNT, 1, MIN_COUNT)
    return tf.gather(ranks, index), tf.math.count_nonzero(counts[:MOST_WORDS] >= needed)


def _total(of_batch: tf.Tensor) -> tf.Tensor:
    return tft.sum(of_batch[None], reduce_instance_dims=False)


def vocabulary_of(transform_dir: str) -> Vocabulary:
    """What an analyzed transform has learnt, found by giving it each word as a row of its own."""
    transform = saved_transform_io_v2.SavedModelLoader(transform_dir)
    # The empty word is never listed, so it shows what a rare one gets.
    terms, tokens = ([*_candidates(transform_dir, name), ""] for name in _WORDS)
    probe = {name: [0] * len(terms) for name in _NUMBERS} | {"term_counts": [1] * len(terms)}
    inputs = {
        name: tf.RaggedTensor.from_tensor(tf.constant([values], _FEATURES[name].dtype))
        for name, values in {**probe, "terms": terms, "tokens": tokens}.items()
    }
    outputs = transform.apply_transform_model(inputs)
    term_ids, idf, token_ids = (
        outputs[name].values.numpy() for name in ("term_ids", "tfidf", "token_ids")
    )
    listed_terms, listed_tokens = (term_ids >= BUCKETS).sum(), (token_ids >= BUCKETS).sum()
    return Vocabulary(
        terms[:listed_terms], idf[:listed_terms], tokens[:listed_tokens], float(idf[-1])
    )


def _candidates(transform_dir: str, name: str) -> list[str]:
    with tf.io.gfile.GFile(f"{transform_dir}/assets/{name}", "rb") as file:
        return list(filter(None, file.read().decode().split("\n")))
