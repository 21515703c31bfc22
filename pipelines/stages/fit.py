"""The stage that fits the default method to labelled threads."""

import functools
import tempfile
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.errors import CqaError
from cqa_models.models_folder import find_models
from cqa_models.settings import DEFAULT_WORDS
from cqa_models.thread import Thread
from pipelines.run_folder.manifest import FITTED, Stage
from pipelines.stages.gold import Gold
from pipelines.stages.request import Request
from pipelines.stages.statistics import interval
from pipelines.stages.train import checkpoint_folder
from pipelines.stages.workspace import Workspace
from transforms import read_threads
from transforms.dumps.discover import find_dumps
from transforms.dumps.references import read_labels
from transforms.dumps.series import paths_in
from transforms.storage import files

_HELD_OUT = {"by_thread": "cross-validated by thread", "other_sets": "fitted on the other sets"}


class GoldSet(NamedTuple):
    """Threads, the limit to score them at, and the fewest answers of one that is reported."""

    threads: list[Thread]
    limit: dict[str, int | None]
    fewest_answers: int

    @property
    def reported(self) -> list[bool]:
        """For each thread that has references, whether its score is reported."""
        return [len(t.answers) >= self.fewest_answers for t in self.threads if t.references]

    def without(self, sources: Collection[str]) -> "GoldSet":
        """The set, less the threads of these sources."""
        return self._replace(threads=[t for t in self.threads if t.source not in sources])


def fit(workspace: Workspace, stage: Stage) -> None:
    """Stages the weights, with a table of their scores on threads that they have not seen."""
    # These import TensorFlow.
    from cqa_models.salience.fit import cross_validate, fitting_of
    from cqa_models.salience.training.fitting import FitOptions

    draft, request = workspace.draft, workspace.request
    sets, labels = _gold_sets(request), read_labels(request.labels)
    (settings,), gold = request.configurations, [(each.threads, each.limit) for each in sets]
    stage, checkpoints = draft.begin(stage), checkpoint_folder(draft.folder, stage)
    with ExitStack() as stack:
        if settings.models:
            models = find_models(settings.models, files.is_file).path
            settings = replace(settings, models=stack.enter_context(files.on_disk(models)))
        meter = functools.cache(lambda name: stack.enter_context(workspace.listener.training(name)))

        def progress(name: str, done: int, most: int) -> None:
            meter(name)(done, most)

        options = FitOptions(labels, request.from_scratch, progress, checkpoints)
        fitting = fitting_of(gold, settings, options)
        local = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cqa-")))
        fitting.model().save(local)
        scores = cross_validate(gold, settings, fitting)
        files.copy(local, staged := draft.folder.staged(FITTED))
    table = [["ROUGE-2 F", *_HELD_OUT.values()]]
    for name, of_set, each in zip(request.inputs, scores, sets, strict=True):
        if any(each.reported):
            reported = (compress(of_set.get(split, []), each.reported) for split in _HELD_OUT)
            table.append([name, *(_with_interval(np.array(list(column))) for column in reported)])
    finished = draft.finish(replace(stage, table=table), {FITTED: files.files_under(staged)})
    draft.record(finished)
    files.remove(str(checkpoints))


def _gold_sets(request: Request) -> list[GoldSet]:
    sets = list(map(gold_set, request.inputs))
    for name, each in zip(request.inputs, sets, strict=True):
        if not (request.labels or any(each.reported)):
            raise CqaError(f"{name} has no such thread with references")
    # A mistyped name would let a site be fitted to that is then reported as unseen.
    sources = sorted({thread.source for each in sets for thread in each.threads})
    for name in set(request.hold_out).difference(sources):
        raise CqaError(f"the gold has no source {name}: it has {', '.join(sources)}")
    return [each.without(request.hold_out) for each in sets]


def gold_files(names: Iterable[str]) -> list[str]:
    """The files of these gold sets."""
    dumps = find_dumps(Gold.named(name).path for name in names)
    return [path for dump in dumps for path in paths_in(dump)]


def gold_set(name: str) -> GoldSet:
    """The set that `Gold` names. Only threads of its fewest answers are reported."""
    path, limit, answers = Gold.named(name)
    return GoldSet(read_threads(path), limit or {"words": DEFAULT_WORDS}, answers)


def _with_interval(scores: Floats) -> str:
    if not len(unseen := scores[~np.isnan(scores)]):
        return "already fitted to" if len(scores) else ""
    low, high = interval(unseen)
    return f"{unseen.mean():.3f} [{low:.3f}, {high:.3f}]"
