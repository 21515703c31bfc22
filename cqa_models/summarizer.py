"""From threads to summaries: what the command, the PTransform and Python callers all run."""

import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cqa_models.arrays import Ints, Mask
from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.errors import CqaError
from cqa_models.evidence import Evidence
from cqa_models.methods import METHODS, function_named
from cqa_models.models_folder import find_models
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings, require_known
from cqa_models.summary import Sentence, Summary
from cqa_models.text.languages import is_known
from cqa_models.text.words import cut_to, split_words
from cqa_models.thread import Answer, Thread

# In `Thread.size`: enough to share the cost of each array operation, and to stay in cache.
BATCH_SIZE = 250_000

_function_named = functools.cache(function_named)


class Summarizer:
    """Summarizes threads. It takes the fields of `Settings`, and loads each model once."""

    def __init__(self, method: str = Settings.method, **settings: Any) -> None:
        self.settings = checked(Settings(method, **settings))
        if self.settings.models is not None:
            if not os.path.isdir(self.settings.models):
                raise CqaError(f"{self.settings.models}: no such models folder")
            self.settings = replace(self.settings, models=find_models(self.settings.models).path)
        self._encoders = Encoders(self.settings)

    def summarize(self, question: str, answers: Iterable[str | Answer], body: str = "") -> Summary:
        """The summary of one thread. Answers given as plain text are numbered from 1."""
        if isinstance(answers, str):
            raise TypeError("answers must be a list of answers, not one string")
        numbered = tuple(
            answer if isinstance(answer, Answer) else Answer.from_text(str(number), answer)
            for number, answer in enumerate(answers, 1)
        )
        return self.summarize_batch([Thread("", question, numbered, body)], [self.settings])[0]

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
        batch = Batch(threads, self.settings.language)
        evidence = Evidence(batch, self._encoders)
        summaries = []
        for settings in configurations:
            method = METHODS[settings.method]
            if len(batch):
                ranking = _function_named(method.relevance)(evidence, settings)
                chosen = _function_named(method.selector)(batch, ranking, settings)
            else:
                ranking, chosen = Ranking(np.zeros(0), batch.lengths), np.zeros(0, dtype=bool)
            summaries += summaries_of(batch, ranking, chosen, settings)
        return summaries


def _batches(threads: Iterable[Thread]) -> Iterator[list[Thread]]:
    batch, size = [], 0
    for thread in threads:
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


def summaries_of(batch: Batch, ranking: Ranking, chosen: Mask, settings: Settings) -> list[Summary]:
    """Each thread's chosen sentences, as they are shown."""

    def sentences_at(rows: Ints) -> list[Sentence]:
        listed = rows.tolist()
        return list(
            map(
                Sentence,
                [ranking.texts.get(row) or batch.texts[row] for row in listed],
                [batch.answers[answer].id for answer in batch.answer[rows].tolist()],
                batch.position[rows].tolist(),
                ranking.relevance[rows].round(6).tolist(),
                map(ranking.blocks.get, listed),
            )
        )

    (rows,) = chosen.nonzero()
    bounds = rows.searchsorted(batch.starts).tolist()
    if ranking.precedence is not None:
        rows = rows[np.lexsort((-ranking.precedence[rows], batch.thread[rows]))]
    sentences = sentences_at(rows)
    lengths = ranking.lengths[rows].tolist()
    alpha = settings.alpha if METHODS[settings.method].uses_alpha else None
    summaries = []
    for index, thread in enumerate(batch.threads):
        start, end = bounds[index : index + 2]
        own, words = sentences[start:end], sum(lengths[start:end])
        if not own and (candidates := batch.rows(index)):
            # Nothing fits: cut the best sentence short.
            offset = int(ranking.relevance[candidates.start : candidates.stop].argmax())
            (best,) = sentences_at(np.array([candidates[offset]]))
            own = [best._replace(text=cut_to(best.text, settings.word_limit or len(best.text)))]
            words = len(split_words(own[0].text))
        summaries.append(Summary(thread, settings.method, tuple(own), words, settings.kappa, alpha))
    return summaries
