"""The tf.Transform step: threads in, a vocabulary and TFRecords out."""

import tempfile
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apache_beam as beam
import pyarrow as pa
import tensorflow as tf
import tensorflow_transform.beam as tft_beam
from apache_beam.io.filesystems import FileSystems
from apache_beam.transforms.window import GlobalWindows
from tfx_bsl.coders.example_coder import RecordBatchToExamples

from cqa_models.examples import raw_features
from cqa_models.settings import Settings
from cqa_models.thread import Thread
from transforms.batch import BatchThreads
from transforms.prepare.preprocessing import (
    adapter_config,
    blank_batch,
    preprocessing_fn,
    record_batch,
    vocabulary_of,
)
from transforms.storage import files

# In `Thread.size`. Beam handles each distinct word of a batch, so large ones are much cheaper.
_BATCH_SIZE = 1_000_000
_FILE_BYTES = 64 << 20


@dataclass(eq=False)
class PrepareExamples(beam.PTransform):
    """Analyzes `sample`, and writes the vocabulary and an example for each of `threads`.

    Apply it to `{"sample": ..., "threads": ...}`, two separate reads: a local runner holds in
    memory what is analyzed, and streams the rest. Without `sample`, all the threads are analyzed.
    It gives the paths of the files it finished.
    """

    examples_dir: str
    vocabulary_dir: str
    temp_dir: str
    language: str = Settings.language

    def expand(self, inputs: Any) -> beam.PCollection:
        """Paths of the TFRecord files and of the vocabulary's files."""
        batches = {
            name: each
            | f"Batch {name}" >> BatchThreads(_BATCH_SIZE)
            | f"Tokenize {name}" >> beam.FlatMap(_record_batches, self.language)
            for name, each in inputs.items()
        }
        threads, sample = batches["threads"], batches.get("sample", batches["threads"])
        # tf.Transform needs a batch to learn shapes from. A thread of no rows changes no count.
        blank = sample.pipeline | "Blank" >> beam.Create([None]) | beam.Map(lambda _: blank_batch())
        sample = (sample, blank) | "Add blank" >> beam.Flatten()
        with tft_beam.Context(self.temp_dir):
            transform = (sample, adapter_config()) | tft_beam.AnalyzeDataset(preprocessing_fn)
            examples, _ = ((threads, adapter_config()), transform) | tft_beam.TransformDataset(
                output_record_batches=True
            )
        written = (
            transform[0]
            | "Write vocabulary" >> beam.FlatMap(_write_vocabulary, self.vocabulary_dir),
            examples | "Write examples" >> beam.ParDo(_WriteExamples(self.examples_dir)),
        )
        return written | beam.Flatten()


def _record_batches(threads: list[Thread], language: str) -> Iterator[pa.RecordBatch]:
    if len(batch := record_batch(raw_features(threads, language))):
        yield batch


def _write_vocabulary(transform_dir: str, target: str) -> list[str]:
    with tempfile.TemporaryDirectory() as local:
        vocabulary_of(transform_dir).stored().save(Path(local))
        files.copy(local, target)
        return [FileSystems.join(target, file.name) for file in Path(local).iterdir()]


class _WriteExamples(beam.DoFn):
    """Writes files of its own as it goes. Beam's TFRecord sink would shuffle the data first."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def start_bundle(self) -> None:
        self._file: _ExamplesFile | None = None

    def process(self, transformed: tuple[pa.RecordBatch, Any]) -> Iterator[str]:
        self._file = self._file or _ExamplesFile()
        self._file.add(RecordBatchToExamples(transformed[0]))
        if self._file.size >= _FILE_BYTES:
            yield self._file.move_to(self._folder)
            self._file = None

    def finish_bundle(self) -> Iterator[Any]:
        if self._file:
            yield GlobalWindows.windowed_value(self._file.move_to(self._folder))


class _ExamplesFile:
    """A TFRecord file, on the local disk until it is whole. TensorFlow cannot write to S3."""

    def __init__(self) -> None:
        self._local, self._name = tempfile.TemporaryDirectory(), f"{uuid.uuid4().hex}.tfrecord"
        self._writer, self.size = tf.io.TFRecordWriter(f"{self._local.name}/{self._name}"), 0

    def add(self, records: list[bytes]) -> None:
        for record in records:
            self._writer.write(record)
            self.size += len(record)

    def move_to(self, folder: str) -> str:
        self._writer.close()
        with self._local as local:
            files.copy(local, folder)
        return str(FileSystems.join(folder, self._name))
