"""Summarizing threads in batches, with the models loaded once a worker."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import apache_beam as beam
from apache_beam.utils.shared import Shared

from cqa_models.settings import Settings
from cqa_models.summarizer import BATCH_SIZE, Summarizer, checked
from cqa_models.summary import Summary
from cqa_models.thread import Thread
from transforms import files
from transforms.batching import BatchThreads

_PATH_SETTINGS = ("models", "word_vectors", "articles", "encoder")


class Summarize(beam.PTransform):
    """Gives a `Summary` for each `Thread`. It takes what `Summarizer` takes.

    A thread with no prose gives an empty summary, which scores 0 and is not written.
    """

    def __init__(self, method: str = Settings.method, **settings: Any) -> None:
        super().__init__()
        self._settings = Settings(method, **settings)

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to summaries."""
        return threads | SummarizeEachWay([self._settings])


@dataclass(eq=False)
class SummarizeEachWay(beam.PTransform):
    """Gives a `Summary` for each thread and each of the settings, embedding the thread once.

    The models are those of the first settings.
    """

    ways: Sequence[Settings]

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to summaries."""
        ways = [checked(settings) for settings in self.ways]
        return threads | BatchThreads(BATCH_SIZE) | beam.ParDo(_Summarize(ways))


class _Summarize(beam.DoFn):
    def __init__(self, ways: Sequence[Settings]) -> None:
        self._ways, self._shared = ways, Shared()

    def setup(self) -> None:
        self._loaded = self._shared.acquire(lambda: _Loaded(self._ways))

    def process(self, threads: list[Thread]) -> Iterator[Summary]:
        yield from self._loaded.summarizer.summarize_each_way(threads, self._loaded.ways)


class _Loaded:
    """A summarizer, with local copies of the remote files that its settings name."""

    def __init__(self, ways: Sequence[Settings]) -> None:
        copies: dict[str, Any] = {}
        for name in _PATH_SETTINGS:
            path = getattr(ways[0], name)
            if path is not None and not files.is_local(os.fspath(path)):
                folder = tempfile.TemporaryDirectory(prefix="cqa-")
                setattr(self, f"_{name}", folder)  # It is removed along with this object.
                copies[name] = Path(folder.name, os.path.basename(path))
                files.copy(path, copies[name])
        self.ways = [replace(settings, **copies) for settings in ways]
        self.summarizer = Summarizer(**asdict(self.ways[0]))
