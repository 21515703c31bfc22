"""`cqa fit`: the default method's weights, from threads with references."""

import argparse
import re
import tempfile
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqa_models.errors import CqaError
from cqa_models.salience import fit as fitting
from cqa_models.settings import DEFAULT_WORDS, require_positive
from cqa_models.thread import Thread
from pipelines import closing, terminal
from pipelines.comparison import interval
from pipelines.job import job_for
from pipelines.ledger import fingerprint
from pipelines.models import settings_from
from transforms import files
from transforms.plain import read_threads

_PART = "models/salience"
_HELD_OUT = {"by_thread": "cross-validated by thread", "other_sets": "fitted on the other sets"}


def fit(options: argparse.Namespace) -> None:
    """Runs the command."""
    settings = settings_from(options)
    with job_for(options) as job, tempfile.TemporaryDirectory(prefix="cqa-") as local:
        sets = list(map(gold_set, options.gold))
        gold = [(each.threads, each.words) for each in sets]
        job.ledger.begin("fit", fingerprint(options.gold), [_PART])
        with terminal.without_library_noise():
            scores = fitting.cross_validate(gold, settings)
            fitting.fit(gold, settings).save(Path(local))
        files.copy(local, job.ledger.folder.staged(_PART))
        table = [["ROUGE-2 F", *_HELD_OUT.values()]]
        for name, gold_scores, each in zip(options.gold, scores, sets, strict=True):
            reported = (compress(gold_scores.get(way, []), each.reported) for way in _HELD_OUT)
            table.append([name, *(_with_interval(list(column)) for column in reported)])
        job.ledger.finish("fit", table=table)
        job.ledger.publish()
    terminal.say(closing.aligned(table) + "\n")
    closing.tell(job)


class GoldSet(NamedTuple):
    """Threads with references, their word limit, and which of them to report scores for."""

    threads: list[Thread]
    words: int
    reported: list[bool]


def gold_set(name: str) -> GoldSet:
    """The set named `PATH[:WORDS[:ANSWERS]]`: only threads of that many answers are reported."""
    path, words, answers = re.findall(r"^(.*?)(?::(\d+)(?::(\d+))?)?$", name, re.S)[0]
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
