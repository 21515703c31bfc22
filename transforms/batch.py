"""Threads in batches of a steady size, however long or short each thread is."""

from dataclasses import dataclass

import apache_beam as beam

from cqa_models.thread import Thread


@dataclass(eq=False)
class BatchThreads(beam.PTransform):
    """Gives lists of threads whose `Thread.size` adds up to about `size`."""

    size: int

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to lists of them."""
        return threads | beam.BatchElements(self.size, self.size, element_size_fn=Thread.size)
