"""`cqa prepare`: the vocabulary, and the threads as TFRecords."""

import argparse
from dataclasses import replace

import apache_beam as beam

from cqa_models.errors import CqaError
from cqa_models.settings import Settings
from cqa_models.summarizer import checked
from pipelines import closing, terminal
from pipelines.finishing import FinishStage, Paths
from pipelines.folder import Json
from pipelines.job import Job, job_for
from pipelines.ledger import Ledger, fingerprint
from pipelines.outcome import CountOutcomes, Outcome
from transforms import JoinThreads, PartitionRecords, Reading, WriteRejects, files
from transforms.dump import Dropped
from transforms.tally import Tally

# tf.Transform holds what it analyzes in memory, and more threads change the idf little.
VOCABULARY_THREADS = 20_000
EXAMPLES, VOCABULARY = "examples", "models/vocabulary"


def prepare(options: argparse.Namespace) -> None:
    """Runs the command."""
    checked(Settings(language=options.language))
    with job_for(options) as job:
        run_prepare(job, options.sample, last=True)
    closing.tell(job)


def run_prepare(job: Job, sample: int | None, last: bool = False, half: int | None = None) -> None:
    """Stages the examples and the vocabulary, unless that is done. If `last`, publishes them."""
    ledger, language = job.ledger, job.options.language
    mark = fingerprint(job.input_mark, job.references_mark, language, sample, half)
    ledger.keep_only_from(input=job.input_mark, examples=mark)
    if ledger.has("prepare", mark):
        terminal.note("prepare: done before")
        if last:
            ledger.publish()
        return
    if not (files.is_local(job.reading.scratch) or job.reading.scratch.startswith("gs://")):
        raise CqaError("tf.Transform needs its --scratch on a disk that workers share, or on gs://")
    with terminal.without_library_noise():
        from transforms.examples import PrepareExamples

    writes_rejects = last and not ledger.path_of("rejects")
    parts = [EXAMPLES, VOCABULARY, *["rejects"] * writes_rejects]
    ledger.begin("prepare", mark, parts, input=job.input_mark)
    staged = ledger.folder.staged

    def build(pipeline: beam.Pipeline, reading: Reading) -> None:
        records = pipeline | PartitionRecords(reading)
        read = records | JoinThreads(reading, sample)
        about = min(sample or VOCABULARY_THREADS, VOCABULARY_THREADS)
        few = records | "Sample" >> JoinThreads(replace(reading, tally=Tally()), about)
        waiting = read["threads"] | beam.Map(lambda _: Dropped("skipped", "only_prepared"))
        examples = {"threads": read["threads"], "sample": few["threads"]} | PrepareExamples(
            staged(EXAMPLES), staged(VOCABULARY), f"{reading.scratch}/transform", language
        )
        results = {
            "counts": records["counts"],
            "outcome": (waiting, read["dropped"]) | CountOutcomes(),
            "examples": examples,
        }
        if writes_rejects:
            results["rejects"] = read["dropped"] | WriteRejects(staged("rejects"))
        _ = results | FinishStage(ledger, "prepare", reading.scratch, _conclude, last)

    job.run_pipeline("preparing", build, half)
    if job.runner.waits and not last:
        ledger.adopt("prepare")


def _conclude(ledger: Ledger, outcome: Outcome, paths: Paths) -> Json:
    files.keep_only(ledger.folder.staged(EXAMPLES), paths["examples"])
    return {}
