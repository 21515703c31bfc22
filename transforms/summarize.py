"""Summarizing threads in batches, with the models loaded once a worker."""

import functools
import operator
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby
from typing import Any, Self

import apache_beam as beam
from apache_beam.utils.shared import Shared

from cqa_models.models_folder import find_models
from cqa_models.settings import Settings
from cqa_models.summarizer import BATCH_SIZE, Summarizer, checked
from cqa_models.summary import Summary
from cqa_models.thread import Thread
from transforms import metrics
from transforms.batch import BatchThreads
from transforms.storage import files

_PATH_SETTINGS = ("models", "word_vectors", "articles", "encoder")

# For a gold set that has a limit of its own, `words` and `sentences`.
Limits = Mapping[str, Mapping[str, Any]]


class Summarize(beam.PTransform):
    """Gives a `Summary` for each `Thread`. It takes what `Summarizer` takes.

    A thread with nothing to quote gives an empty summary, which scores 0 and is not written.
    """

    def __init__(self, method: str = Settings.method, **settings: Any) -> None:
        super().__init__()
        self._configurations = [Settings(method, **settings)]
        self._limits: Limits = {}

    @classmethod
    def with_each(cls, configurations: Sequence[Settings], limits: Limits | None = None) -> Self:
        """Gives a `Summary` for each thread and configuration, embedding the thread once.

        The models are those of the first configuration.
        """
        transform = cls()
        transform._configurations, transform._limits = list(configurations), limits or {}
        return transform

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to summaries."""
        models = self._configurations[0].models
        if models is not None:
            models = find_models(files.absolute(models), files.is_file).path
        configurations = [checked(replace(each, models=models)) for each in self._configurations]
        return (
            threads
            | BatchThreads(BATCH_SIZE)
            | beam.ParDo(_Summarize(configurations, self._limits))
        )


class _Summarize(beam.DoFn):
    def __init__(self, configurations: Sequence[Settings], limits: Limits) -> None:
        self._configurations, self._limits, self._shared = configurations, limits, Shared()

    def setup(self) -> None:
        self._loaded = self._shared.acquire(lambda: _Loaded(self._configurations))

    def process(self, threads: list[Thread]) -> Iterator[Summary]:
        gold_set = operator.attrgetter("gold_set")
        for name, own in groupby(sorted(threads, key=gold_set), gold_set):
            configurations = self._loaded.configurations
            if limit := self._limits.get(name):
                configurations = [replace(each, **limit) for each in configurations]
            summaries = self._loaded.summarizer.summarize_batch(batch := list(own), configurations)
            metrics.count_summaries(summaries[: len(batch)])
            yield from summaries


class _Loaded:
    """A summarizer, with local copies of the remote files that its settings name."""

    def __init__(self, configurations: Sequence[Settings]) -> None:
        copies = ExitStack()
        weakref.finalize(self, copies.close)
        local: Any = functools.cache(lambda path: copies.enter_context(files.on_disk(path)))

        def with_local_files(settings: Settings) -> Settings:
            paths = {name: getattr(settings, name) for name in _PATH_SETTINGS}
            remote = {
                n: p for n, p in paths.items() if isinstance(p, str) and not files.is_local(p)
            }
            return replace(settings, **{name: local(path) for name, path in remote.items()})

        self.configurations = list(map(with_local_files, configurations))
        self.summarizer = Summarizer(**vars(self.configurations[0]))
