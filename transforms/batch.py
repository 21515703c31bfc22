"""Threads in batches of a steady size, however long or short each thread is."""

import pickle
from dataclasses import dataclass

import apache_beam as beam

from cqa_models.thread import Thread


@dataclass(eq=False)
class BatchThreads(beam.PTransform):
    """Gives lists of threads whose `Thread.size` adds up to about `size`."""

    size: int

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to lists of them."""
        batch = beam.BatchElements(self.size, self.size, element_size_fn=Thread.size)
        return threads | batch.with_output_types(list[Thread])


class _ThreadCoder(beam.coders.Coder):
    """A runner samples the sizes of elements, and would pickle whole batches to learn theirs."""

    encode, decode = staticmethod(pickle.dumps), staticmethod(pickle.loads)
    estimate_size = staticmethod(Thread.size)


beam.coders.registry.register_coder(Thread, _ThreadCoder)
