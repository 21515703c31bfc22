"""The stage that writes the vocabulary, and the threads as TFRecords."""

import math
import tempfile
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

import apache_beam as beam

from cqa_models.errors import CqaError
from pipelines.run_folder.manifest import EXAMPLES, REJECTS, VOCABULARY, Stage
from pipelines.stages.counting import CountOutcomes
from pipelines.stages.finish import NO_RESULT, FinishStage, Results
from pipelines.stages.plan import VOCABULARY_THREADS
from pipelines.stages.workspace import Workspace
from transforms import WriteRejects
from transforms.dumps.dump import Dropped
from transforms.storage import files


def prepare(workspace: Workspace, stage: Stage, is_last: bool) -> None:
    """Stages the examples and the vocabulary. If that `is_last`, publishes them."""
    draft, scratch, origin = workspace.draft, workspace.scratch, stage.origin
    if not (workspace.runner.is_local or files.is_local(scratch) or scratch.startswith("gs://")):
        raise CqaError("tf.Transform needs its --scratch on a disk that workers share, or on gs://")
    from transforms.prepare import PrepareExamples  # It imports TensorFlow.

    stage, staged = workspace.begin_reading(stage), draft.folder.staged
    # Unless the examples are of a sample that is small enough, the vocabulary has one of its own.
    analyzed = None if (origin.sample or math.inf) <= VOCABULARY_THREADS else VOCABULARY_THREADS

    running = workspace.pipeline("preparing", origin.sample, origin.half, is_last)
    with _transform_folder(workspace) as temporary, running as (pipeline, read_threads):
        read = pipeline | read_threads.with_dropped(vocabulary_sample=analyzed)
        threads = {"threads": read.threads} | (
            {"sample": read.vocabulary_sample} if analyzed else {}
        )
        write = PrepareExamples(staged(EXAMPLES), staged(VOCABULARY), temporary, origin.language)
        prepared = read.threads | beam.Map(lambda _: Dropped("skipped", "only_prepared"))
        results = {EXAMPLES: threads | write, "outcome": (prepared, read.dropped) | CountOutcomes()}
        if REJECTS in stage.parts:
            results[REJECTS] = read.dropped | WriteRejects(staged(REJECTS))
        _ = results | FinishStage(draft, stage, read, scratch, _conclude, is_last=is_last)

    if not is_last:
        if not (made := [each for each in draft.folder.pending() if each.started == stage.started]):
            raise CqaError(NO_RESULT)
        draft.adopt(made[0])


def _transform_folder(workspace: Workspace) -> AbstractContextManager[str]:
    """Where tf.Transform's few small files pass between workers."""
    if workspace.runner.is_local and not files.is_local(workspace.scratch):
        return tempfile.TemporaryDirectory(prefix="cqa-")
    return nullcontext(f"{workspace.scratch}/transform")


def _conclude(stage: Stage, results: Results) -> Stage:
    written = results.paths[EXAMPLES]
    for part in (EXAMPLES, VOCABULARY):
        results.paths[part] = [path for path in written if path.startswith(results.staged(part))]
    # Training reads the whole folder, so what retried work left there must go now.
    files.keep_only(results.staged(EXAMPLES), written)
    sample = stage.origin.sample
    if sample and results.questions <= sample:  # The sample was all of the input.
        sample = None
    return replace(stage, origin=replace(stage.origin, sample=sample, questions=results.questions))
