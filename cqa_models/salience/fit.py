"""Fitting `salience` to labelled threads, and scoring it on threads that it has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cqa_models.arrays import owners_of
from cqa_models.batch import Batch
from cqa_models.errors import CqaError
from cqa_models.models_folder import SALIENCE
from cqa_models.rouge import References
from cqa_models.salience.features import Features
from cqa_models.salience.judged import Judged
from cqa_models.salience.presentation import present
from cqa_models.salience.selection import select
from cqa_models.salience.small import SmallReader
from cqa_models.salience.training.fitting import FitOptions, Fitted, Fitting
from cqa_models.settings import Settings
from cqa_models.summarizer import checked
from cqa_models.thread import Thread

FOLDS = 5

# Sets of threads, each with the limit to score it at: words, or settings such as `sentences`.
Gold = Sequence[tuple[Sequence[Thread], int | Mapping[str, Any]]]


def fitting_of(gold: Gold, settings: Settings, options: FitOptions | None = None) -> Fitting:
    """The sets' threads, end to end, ready to fit any number of models to."""
    return Fitting([t for threads, _ in gold for t in threads], settings, options or FitOptions())


def fit(gold: Gold, settings: Settings) -> Fitted:
    """The shipped model, fitted further to these sets' references."""
    return fitting_of(gold, settings).model()


def cross_validate(
    gold: Gold, settings: Settings, fitting: Fitting | None = None
) -> list[dict[str, list[float]]]:
    """For each set, the ROUGE-2 F of each of its threads that has references, in order.

    Under `by_thread` the model was fitted without that thread's fold, one of five. Under
    `other_sets`, which needs more than one set, it was fitted without that thread's set. A thread
    that the starting weights were fitted to has NaN. These are the scores of the small reader with
    no teacher, since one for each fold would take hours.
    """
    fitting = fitting or fitting_of(gold, settings)
    threads, of_set = fitting.batch.threads, owners_of([len(each) for each, _ in gold])
    limits = [{"words": limit} if isinstance(limit, int) else limit for _, limit in gold]
    has_references = np.array([bool(thread.references) for thread in threads])
    is_scored = has_references & ~fitting.was_seen
    groups = {"by_thread": np.where(has_references, (has_references.cumsum() - 1) % FOLDS, -1)}
    if len(gold) > 1:
        groups["other_sets"] = of_set
    scores = {name: np.full(len(threads), np.nan) for name in groups}
    for name, group in groups.items():
        for part in np.unique(group[is_scored]):
            held_out, kind = group == part, "fold" if name == "by_thread" else "set"
            if not (fitting.is_known & ~held_out).any():
                raise CqaError("cross-validation needs at least two threads with references")
            reader = SmallReader(fitting.small(~held_out, f"salience, without {kind} {part + 1}"))
            for number, limit in enumerate(limits):
                (own,) = (held_out & is_scored & (of_set == number)).nonzero()
                limited = checked(replace(settings, method=SALIENCE, **limit))
                scores[name][own] = _rouge(reader, [threads[n] for n in own], limited)
    return [
        {name: each[has_references & (of_set == number)].tolist() for name, each in scores.items()}
        for number in range(len(gold))
    ]


def _rouge(reader: SmallReader, threads: list[Thread], settings: Settings) -> list[float]:
    if not len(batch := Batch(threads, settings.language, code_rows=True)):
        return [0.0] * len(threads)
    judged = Judged(features := Features(batch), reader.judge(features))
    summaries = present(batch, judged, select(batch, judged, settings), settings)
    return [References(each.thread.references).score(each.prose)["rouge2_f"] for each in summaries]
