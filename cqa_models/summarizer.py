"""From threads to summaries: what the command, the PTransform and Python callers all run."""

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.errors import CqaError
from cqa_models.evidence import Evidence
from cqa_models.given import given_thread
from cqa_models.methods import METHODS, function_named
from cqa_models.models_folder import find_models
from cqa_models.settings import MARKUPS, Settings, require_known
from cqa_models.summary import Summary
from cqa_models.text.languages import is_known
from cqa_models.thread import Answer, Thread

# In `Thread.size`: enough to share the cost of each array operation, and to stay in cache.
BATCH_SIZE = 600_000

_function_named = functools.cache(function_named)


class Summarizer:
    """Summarizes threads. It takes the fields of `Settings`, and loads each model once.

    `markup` says how answers that are given as text are written, where that does not show.
    """

    def __init__(
        self, method: str = Settings.method, *, markup: str | None = None, **settings: Any
    ) -> None:
        require_known("markup", markup or "plain", MARKUPS)
        self.settings, self.markup = checked(Settings(method, **settings)), markup
        if self.settings.models is not None:
            if not os.path.isdir(self.settings.models):
                raise CqaError(f"{self.settings.models}: no such models folder")
            self.settings = replace(self.settings, models=find_models(self.settings.models).path)
        self._encoders: dict[str | None, Encoders] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy loads its own models."""
        return vars(self) | {"_encoders": {}}

    def summarize(
        self, question: str, answers: Iterable[str | Mapping[str, Any] | Answer], body: str = ""
    ) -> Summary:
        """The summary of one thread. Answers that have no id are numbered from 1."""
        thread = given_thread(question, answers, body, self.markup)
        return self.summarize_batch([thread], [self.settings])[0]

    def summarize_threads(self, threads: Iterable[Thread]) -> list[Summary]:
        """A summary for each thread, in order, and faster than a call for each."""
        summaries = []
        for batch in _batches(threads):
            summaries += self.summarize_batch(batch, [self.settings])
        return summaries

    def summarize_batch(
        self, threads: Sequence[Thread], configurations: Sequence[Settings]
    ) -> list[Summary]:
        """The threads' summaries under each of the `checked` settings, embedding them once."""
        batch_of = functools.cache(functools.partial(Batch, threads, self.settings.language))
        known: dict[tuple[bool, str | None], Evidence] = {}
        summaries: list[Summary] = []
        for settings in configurations:
            method, name = METHODS[settings.method], settings.encoder_name
            if (key := (method.quotes_code, name)) not in known:
                if name not in self._encoders:
                    self._encoders[name] = Encoders(replace(settings, models=self.settings.models))
                known[key] = Evidence(batch_of(method.quotes_code), self._encoders[name])
            if not len(batch := (evidence := known[key]).batch):
                summaries += (Summary.of(thread, settings, ()) for thread in threads)
                continue
            ranking = _function_named(method.relevance)(evidence, settings)
            chosen = _function_named(method.selector)(batch, ranking, settings)
            summaries += _function_named(method.presenter)(batch, ranking, chosen, settings)
        return summaries


def _batches(threads: Iterable[Thread]) -> Iterator[list[Thread]]:
    batch, size = [], 0
    for thread in threads:
        if not isinstance(thread, Thread):
            raise TypeError(f"threads must each be a Thread, not {type(thread).__name__}")
        batch.append(thread)
        if (size := size + thread.size()) >= BATCH_SIZE:
            yield batch
            batch, size = [], 0
    yield batch


def checked(settings: Settings) -> Settings:
    """The settings with their method's kappa filled in, and any weight that it ignores reset.

    Raises if a name in them is unknown.
    """
    require_known("method", settings.method, METHODS)
    if not is_known(settings.language):
        raise CqaError(f"unknown language '{settings.language}': give a code such as en, fr or zh")
    method = METHODS[settings.method]
    kappa = method.kappa if None in (method.kappa, settings.kappa) else settings.kappa
    alpha = settings.alpha if method.uses_alpha else Settings.alpha
    return replace(settings, kappa=kappa, alpha=alpha)
