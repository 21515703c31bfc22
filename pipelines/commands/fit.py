"""`cqa fit`: the default method's weights, from threads with references."""

import argparse
import re
import tempfile
from pathlib import Path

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
        gold = [gold_set(name, options.min_answers) for name in options.gold]
        job.ledger.begin("fit", fingerprint(options.gold), [_PART])
        with terminal.without_library_noise():
            scores = fitting.cross_validate(gold, settings)
            fitting.fit(gold, settings).save(Path(local))
        files.upload(Path(local), job.ledger.folder.staged(_PART))
        table = [["ROUGE-2 F", *_HELD_OUT.values()]] + [
            [name, *(_with_interval(each.get(way)) for way in _HELD_OUT)]
            for name, each in zip(options.gold, scores, strict=True)
        ]
        job.ledger.finish("fit", table=table)
        job.ledger.publish()
    terminal.say(closing.aligned(table) + "\n")
    closing.tell(job)


def gold_set(name: str, min_answers: int) -> tuple[list[Thread], int]:
    """The threads with references and the word limit, for `PATH` or `PATH:WORDS`."""
    limited = re.fullmatch(r"(.+):(\d+)", name)
    path, words = (limited[1], int(limited[2])) if limited else (name, DEFAULT_WORDS)
    require_positive(words=words)
    threads = [thread for thread in read_threads(path) if thread.references]
    if not threads:
        raise CqaError(f"{path} has no thread with references")
    return [each for each in threads if len(each.answers) >= min_answers] or threads, words


def _with_interval(scores: list[float] | None) -> str:
    if not scores:
        return ""
    low, high = interval(np.array(scores))
    return f"{np.mean(scores):.3f} [{low:.3f}, {high:.3f}]"
