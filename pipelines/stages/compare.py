"""The stage that scores several configurations side by side, in one pass over the threads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import apache_beam as beam

from cqa_models.errors import CqaError
from cqa_models.thread import Thread
from pipelines.report import plots
from pipelines.run_folder.manifest import PLOTS, REJECTS, SCORES, Stage
from pipelines.stages import statistics
from pipelines.stages.counting import CountOutcomes
from pipelines.stages.finish import FinishStage, Results
from pipelines.stages.models import with_models
from pipelines.stages.workspace import Workspace
from transforms import ScoreSummaries, Summarize, WriteRejects, WriteScores
from transforms.dumps.dump import Dropped
from transforms.storage import files


def compare(workspace: Workspace, stage: Stage, own_models: Sequence[str]) -> None:
    """Scores each configuration, one of which is `lead`, and publishes the result."""
    ready, draft = with_models(workspace, stage, own_models), workspace.draft
    stage, staged = workspace.begin_reading(replace(stage, models=ready.names)), draft.folder.staged

    with workspace.pipeline("comparing", half=ready.scored_half) as (pipeline, read_threads):
        read = pipeline | read_threads.with_dropped()
        threads = read.threads | beam.Map(_scorable).with_outputs("dropped", main="kept")
        summaries = threads.kept | Summarize.with_each(ready.configurations)
        one_a_thread = summaries | beam.Filter(lambda summary: summary.method == "lead")
        _ = {
            SCORES: summaries | ScoreSummaries() | WriteScores(staged(SCORES)),
            REJECTS: read.dropped | WriteRejects(staged(REJECTS)),
            "outcome": (one_a_thread, threads.dropped, read.dropped) | CountOutcomes(),
        } | FinishStage(
            draft, stage, read, workspace.scratch, with_comparison, len(ready.configurations)
        )


def with_comparison(stage: Stage, results: Results) -> Stage:
    """The stage with the comparison of its scores, whose plots are staged."""
    if not (threads := results.outcome.with_references):
        raise CqaError("no thread of the input has references, so there is nothing to compare")
    comparison = statistics.compare(statistics.read_scores(results.paths[SCORES], threads))
    for name, image in plots.sweeps(comparison.settings).items():
        files.write_whole(path := results.staged(f"{PLOTS}/{name}.png"), image)
        results.paths.setdefault(PLOTS, []).append(path)
    return replace(stage, comparison=comparison)


def _scorable(thread: Thread) -> Any:
    if thread.references:
        return thread
    return beam.pvalue.TaggedOutput("dropped", Dropped("skipped", "no_references"))
