"""Summarizing threads in batches, with the models loaded once a worker."""

import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from typing import Any, Self

import apache_beam as beam
from apache_beam.utils.shared import Shared

from cqa_models.models_folder import find_models
from cqa_models.settings import Settings
from cqa_models.summarizer import BATCH_SIZE, Summarizer, checked
from cqa_models.summary import Summary
from cqa_models.thread import Thread
from transforms.batch import BatchThreads
from transforms.storage import files

_PATH_SETTINGS = ("models", "word_vectors", "articles", "encoder")


class Summarize(beam.PTransform):
    """Gives a `Summary` for each `Thread`. It takes what `Summarizer` takes.

    A thread with nothing to quote gives an empty summary, which scores 0 and is not written.
    """

    def __init__(self, method: str = Settings.method, **settings: Any) -> None:
        super().__init__()
        self._configurations = [Settings(method, **settings)]

    @classmethod
    def with_each(cls, configurations: Sequence[Settings]) -> Self:
        """Gives a `Summary` for each thread and configuration, embedding the thread once.

        The models are those of the first configuration.
        """
        transform = cls()
        transform._configurations = list(configurations)
        return transform

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to summaries."""
        models = self._configurations[0].models
        if models is not None:
            models = find_models(files.absolute(models), files.is_file).path
        configurations = [checked(replace(each, models=models)) for each in self._configurations]
        return threads | BatchThreads(BATCH_SIZE) | beam.ParDo(_Summarize(configurations))


class _Summarize(beam.DoFn):
    def __init__(self, configurations: Sequence[Settings]) -> None:
        self._configurations, self._shared = configurations, Shared()

    def setup(self) -> None:
        self._loaded = self._shared.acquire(lambda: _Loaded(self._configurations))

    def process(self, threads: list[Thread]) -> Iterator[Summary]:
        yield from self._loaded.summarizer.summarize_batch(threads, self._loaded.configurations)


class _Loaded:
    """A summarizer, with local copies of the remote files that its settings name."""

    def __init__(self, configurations: Sequence[Settings]) -> None:
        copies = ExitStack()
        weakref.finalize(self, copies.close)
        local: dict[str, Any] = {
            name: copies.enter_context(files.on_disk(path))
            for name in _PATH_SETTINGS
            if (path := getattr(configurations[0], name)) and not files.is_local(os.fspath(path))
        }
        self.configurations = [replace(each, **local) for each in configurations]
        self.summarizer = Summarizer(**asdict(self.configurations[0]))
