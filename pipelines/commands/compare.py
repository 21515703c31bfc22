"""`cqa compare`: methods and settings side by side, in one pass over the threads."""

import argparse
import itertools
from typing import Any

import apache_beam as beam

from cqa_models.errors import CqaError
from cqa_models.settings import Settings
from cqa_models.summary import Summary
from cqa_models.thread import Thread
from pipelines import closing
from pipelines.finishing import FinishStage, conclude_scores
from pipelines.job import job_for
from pipelines.learning import learn
from pipelines.models import settings_from
from pipelines.outcome import CountOutcomes
from transforms import (
    JoinThreads,
    PartitionRecords,
    Reading,
    ScoreSummaries,
    SummarizeEachWay,
    WriteRejects,
    WriteScores,
)
from transforms.dump import Dropped

_ALWAYS = ("lead", "random")
_WITHOUT_TRAINING = ("salience", "tfidf", "lexrank", "best-answer")


def compare(options: argparse.Namespace) -> None:
    """Runs the command."""
    asked = _ways(options)
    with job_for(options) as job:
        formats = {dump.format for dump in job.reading.dumps}
        if not options.references and formats <= {"stackexchange", "webscope"}:
            raise CqaError("comparing needs references: give --references FILE or best-answer")
        ways, scored_half = learn(job, asked)
        ledger, staged = job.ledger, job.ledger.folder.staged
        ledger.begin(
            "compare", job.input_mark, ["scores", "rejects", "plots"], input=job.input_mark
        )

        def build(pipeline: beam.Pipeline, reading: Reading) -> None:
            records = pipeline | PartitionRecords(reading)
            read = records | JoinThreads(reading)
            threads = read["threads"] | beam.Map(_scorable).with_outputs("dropped", main="kept")
            summaries = threads.kept | SummarizeEachWay(ways)
            counted = summaries | beam.Filter(_is_counted)
            _ = {
                "counts": records["counts"],
                "outcome": (counted, threads.dropped, read["dropped"]) | CountOutcomes(),
                "scores": summaries | ScoreSummaries() | WriteScores(staged("scores")),
                "rejects": read["dropped"] | WriteRejects(staged("rejects")),
            } | FinishStage(ledger, "compare", reading.scratch, conclude_scores)

        job.run_pipeline("comparing", build, scored_half)
    closing.tell(job)


def _ways(options: argparse.Namespace) -> list[Settings]:
    """Each method in each setting that makes a difference to it."""
    methods = [*(options.method or _WITHOUT_TRAINING), *_ALWAYS]
    tried = itertools.product(methods, options.kappa or [None], options.alpha or [Settings.alpha])
    ways = [settings_from(options, method=name, kappa=k, alpha=a) for name, k, a in tried]
    return list(dict.fromkeys(ways))


def _scorable(thread: Thread) -> Any:
    if thread.references:
        return thread
    return beam.pvalue.TaggedOutput("dropped", Dropped("skipped", "no_references"))


def _is_counted(summary: Summary) -> bool:
    """One of each thread's summaries stands for it."""
    return summary.method == _ALWAYS[0]
