"""tf.Transform alone: a vocabulary and tf-idf TFRecords, from Arrow batches of ready terms.

python -m benchmarks.peers.tft_alone tokenize DUMP TERMS.arrow
python -m benchmarks.peers.tft_alone run TERMS.arrow OUTPUT
"""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

import apache_beam as beam
import pyarrow as pa
import tensorflow as tf
import tensorflow_transform as tft
import tensorflow_transform.beam as tft_beam
from tfx_bsl.public import tfxio

WORDS = 20_000
BATCH_SENTENCES = 5000
SCHEMA = pa.schema([("terms", pa.large_list(pa.large_binary()))])


def tokenize(dump: str, output: str) -> None:
    """Writes the terms of every question and sentence that the product would read."""
    from cqa_models.batch import Batch
    from transforms import read_threads

    terms = Batch([thread for thread in read_threads(dump) if thread.answers]).terms
    with pa.ipc.new_file(output, SCHEMA) as writer:
        writer.write_table(pa.table({"terms": terms}, SCHEMA), BATCH_SENTENCES)


def preprocessing_fn(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """Each sentence's term ids and their weights."""
    ids = tft.compute_and_apply_vocabulary(
        inputs["terms"], top_k=WORDS, frequency_threshold=10, num_oov_buckets=1
    )
    indices, weights = tft.tfidf(ids, WORDS + 1)
    return {"ids": indices, "tfidf": weights}


def _batches(path: str) -> Iterator[pa.RecordBatch]:
    reader = pa.ipc.open_file(path)
    return map(reader.get_batch, range(reader.num_record_batches))


def run(terms: str, output: str) -> None:
    """Analyzes and transforms the sentences, and writes them with the transform."""
    schema = tft.DatasetMetadata.from_feature_spec({"terms": tf.io.VarLenFeature(tf.string)}).schema
    config = tfxio.TFExampleBeamRecord("inmem", [], schema).TensorAdapterConfig()
    with beam.Pipeline("FnApiRunner") as pipeline, tft_beam.Context(f"{output}/temp"):
        batches = pipeline | beam.Create([terms]) | beam.FlatMap(_batches)
        transformed, transform = (batches, config) | tft_beam.AnalyzeAndTransformDataset(
            preprocessing_fn, output_record_batches=True
        )
        _ = (
            transformed
            | tft_beam.EncodeTransformedDataset()
            | beam.io.WriteToTFRecord(f"{output}/examples")
        )
        _ = transform | tft_beam.WriteTransformFn(output)


if __name__ == "__main__":
    {"tokenize": tokenize, "run": run}[sys.argv[1]](*sys.argv[2:])
