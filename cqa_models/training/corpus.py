"""The examples in an order of their own, whatever files they came in."""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tensorflow as tf

from cqa_models.errors import TrainingError
from cqa_models.training.threads import FEATURES

FEWEST_THREADS = 8
_MOST_HELD_OUT = 256
_PILE_BYTES = 32 << 20
_MOST_PILES = 512
_READ_THREADS = 256
_KEY_BYTES = 16


@dataclass(frozen=True)
class Corpus:
    """Examples sorted by a seeded hash of their content, which shuffles them for good.

    Attributes:
        files: The sorted examples.
        threads, rows: How many there are. Rows are questions and sentences.
        fingerprint: Differs for other examples or another seed.
    """

    files: list[str]
    threads: int
    rows: int
    fingerprint: str

    @classmethod
    def shuffled(cls, examples: Path, scratch: Path, seed: int, labelled: bool) -> "Corpus":
        """Deals the examples into piles on disk, then sorts one pile at a time in memory."""
        sources = sorted(examples.glob("*.tfrecord*"))
        count = min(sum(file.stat().st_size for file in sources) // _PILE_BYTES + 1, _MOST_PILES)
        piles = [str(scratch / f"{index}.tfrecord") for index in range(count)]
        threads = rows = 0
        with contextlib.ExitStack() as stack:
            writers = [stack.enter_context(tf.io.TFRecordWriter(pile)) for pile in piles]
            for record, key, labels in _keyed(sources, seed):
                if not labelled or labels.max() > 0:
                    writers[int.from_bytes(key[:4], "big") * count >> 32].write(key + record)
                    threads, rows = threads + 1, rows + len(labels)
        if threads < FEWEST_THREADS:
            kind = "threads with references" if labelled else "answered threads"
            raise TrainingError(
                f"too few {kind} to train on: {threads}, of {FEWEST_THREADS} needed"
            )

        fingerprint = hashlib.blake2b(digest_size=16)
        for pile in piles:
            batches = tf.data.TFRecordDataset(pile).batch(_READ_THREADS)
            keyed = sorted(each for batch in batches.as_numpy_iterator() for each in batch)
            with tf.io.TFRecordWriter(pile) as writer:
                for each in keyed:
                    fingerprint.update(each[:_KEY_BYTES])
                    writer.write(each[_KEY_BYTES:])
        return cls(piles, threads, rows, fingerprint.hexdigest())

    @property
    def held_out_threads(self) -> int:
        """How many threads the networks are measured on, and never trained on."""
        return min(max(self.threads // 16, 2), _MOST_HELD_OUT)

    def everything(self) -> tf.data.Dataset:
        """All the serialized examples."""
        return tf.data.TFRecordDataset(self.files)

    def held_out(self) -> tf.data.Dataset:
        """The serialized examples to measure on."""
        return self.everything().take(self.held_out_threads)

    def shard(self, index: int, count: int, seed: int) -> tf.data.Dataset:
        """One of `count` separate shares of the rest, without end: no reader runs out first."""
        training = self.everything().skip(self.held_out_threads)
        buffer = min(self.threads // count + 1, 1024)
        if self.threads - self.held_out_threads < count:
            raise TrainingError(f"too few threads to share among {count} workers")
        return training.shard(count, index).shuffle(buffer, seed).repeat()


def _keyed(sources: list[Path], seed: int) -> Iterator[tuple[bytes, bytes, np.ndarray]]:
    """Each record, with its key and labels. Features are serialized in no fixed order."""
    features = {name: FEATURES[name] for name in ("token_ids", "token_counts", "labels")}
    for source in sources:
        records = tf.data.TFRecordDataset(str(source), "GZIP" if source.suffix == ".gz" else "")
        try:
            for batch in records.batch(_READ_THREADS):
                parsed = tf.io.parse_example(batch, features)
                columns = [
                    np.split(parsed[name].values.numpy(), parsed[name].row_splits.numpy()[1:-1])
                    for name in features
                ]
                for record, *values in zip(batch.numpy(), *columns, strict=True):
                    content = b"%d " % seed + np.concatenate(values).tobytes()
                    yield (
                        record,
                        hashlib.blake2b(content, digest_size=_KEY_BYTES).digest(),
                        values[-1],
                    )
        except (tf.errors.DataLossError, tf.errors.InvalidArgumentError) as error:
            raise TrainingError(f"{source} is damaged: run `cqa prepare` again") from error
