"""`cqa summarize`: summaries and scores, training nothing."""

import argparse

import apache_beam as beam

from cqa_models.settings import Settings
from pipelines import closing
from pipelines.finishing import FinishStage, Paths, conclude_scores
from pipelines.folder import Json, write_json
from pipelines.job import Job, job_for
from pipelines.ledger import Ledger
from pipelines.models import settings_from, with_models
from pipelines.outcome import CountOutcomes, Outcome
from pipelines.report.sample import SAMPLE
from transforms import (
    JoinThreads,
    PartitionRecords,
    Reading,
    ScoreSummaries,
    SummarizeEachWay,
    WriteRejects,
    WriteScores,
    WriteSummaries,
    files,
)


def summarize(options: argparse.Namespace) -> None:
    """Runs the command."""
    settings = settings_from(options)
    with job_for(options) as job:
        (settings,) = with_models(job, [settings])
        run_summarize(job, settings)
    closing.tell(job)


def run_summarize(job: Job, settings: Settings, half: int | None = None) -> None:
    """Summarizes the input and publishes the result."""
    ledger, staged = job.ledger, job.ledger.folder.staged
    parts = ["summaries", "scores", "rejects", "plots", SAMPLE]
    ledger.begin("summarize", job.input_mark, parts, input=job.input_mark, method=settings.method)

    def build(pipeline: beam.Pipeline, reading: Reading) -> None:
        records = pipeline | PartitionRecords(reading)
        read = records | JoinThreads(reading)
        summaries = read["threads"] | SummarizeEachWay([settings])
        _ = {
            "counts": records["counts"],
            "outcome": (summaries, read["dropped"]) | CountOutcomes(),
            "summaries": summaries | WriteSummaries(staged("summaries")),
            "scores": summaries | ScoreSummaries() | WriteScores(staged("scores")),
            "rejects": read["dropped"] | WriteRejects(staged("rejects")),
        } | FinishStage(ledger, "summarize", reading.scratch, _conclude)

    job.run_pipeline("summarizing", build, half)


def _conclude(ledger: Ledger, outcome: Outcome, paths: Paths) -> Json:
    staged = ledger.folder.staged
    write_json(staged(SAMPLE), {"threads": [each for _, each in sorted(outcome.sample.items())]})
    facts = {"lengths": outcome.histogram() if outcome.summarized else []}
    if outcome.with_references:
        return conclude_scores(ledger, outcome, paths) | facts
    files.remove(staged("scores"))
    return facts
