"""The stage that fits the default method to threads with references."""

import re
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqa_models.errors import CqaError
from cqa_models.settings import DEFAULT_WORDS, require_positive
from cqa_models.thread import Thread
from pipelines.run_folder.manifest import FITTED, Stage
from pipelines.stages.statistics import interval
from pipelines.stages.workspace import Workspace
from transforms import read_threads
from transforms.dumps.discover import find_dumps
from transforms.storage import files

_GOLD = re.compile(r"(.*?)(?::(\d+)(?::(\d+))?)?$", re.S)
_HELD_OUT = {"by_thread": "cross-validated by thread", "other_sets": "fitted on the other sets"}


class GoldSet(NamedTuple):
    """Threads with references, their word limit, and which of them to report scores for."""

    threads: list[Thread]
    words: int
    reported: list[bool]


def fit(workspace: Workspace, stage: Stage) -> None:
    """Stages the weights, with a table of their scores on threads that they have not seen."""
    from cqa_models.salience import fit as fitting

    draft, names = workspace.draft, workspace.request.inputs
    (settings,), sets = workspace.request.configurations, list(map(gold_set, names))
    gold = [(each.threads, each.words) for each in sets]
    stage = draft.begin(stage)
    scores = fitting.cross_validate(gold, settings)
    with tempfile.TemporaryDirectory(prefix="cqa-") as local:
        fitting.fit(gold, settings).save(Path(local))
        files.copy(local, staged := draft.folder.staged(FITTED))
    table = [["ROUGE-2 F", *_HELD_OUT.values()]]
    for name, gold_scores, each in zip(names, scores, sets, strict=True):
        reported = (compress(gold_scores.get(split, []), each.reported) for split in _HELD_OUT)
        table.append([name, *(_with_interval(list(column)) for column in reported)])
    draft.finish(replace(stage, table=table), {FITTED: files.files_under(staged)})


def gold_files(names: Iterable[str]) -> list[str]:
    """The files of these gold sets."""
    dumps = find_dumps(_GOLD.findall(name)[0][0] for name in names)
    return [path for dump in dumps for path in dump.paths]


def gold_set(name: str) -> GoldSet:
    """The set named `PATH[:WORDS[:ANSWERS]]`: only threads of that many answers are reported."""
    path, words, answers = _GOLD.findall(name)[0]
    require_positive(words=(limit := int(words or DEFAULT_WORDS)))
    threads = [thread for thread in read_threads(path) if thread.references]
    reported = [len(thread.answers) >= int(answers or 0) for thread in threads]
    if not any(reported):
        raise CqaError(f"{name} has no such thread with references")
    return GoldSet(threads, limit, reported)


def _with_interval(scores: list[float]) -> str:
    if not scores:
        return ""
    low, high = interval(np.array(scores))
    return f"{np.mean(scores):.3f} [{low:.3f}, {high:.3f}]"
