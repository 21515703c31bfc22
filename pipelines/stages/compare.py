"""The stage that scores several configurations side by side, in one pass over the threads."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import apache_beam as beam

from cqa_models.thread import Thread
from pipelines.report.tables import table_files
from pipelines.run_folder.manifest import REJECTS, SCORES, TABLES, Stage
from pipelines.stages.counting import CountOutcomes, DataCounts
from pipelines.stages.finish import FinishStage, Results
from pipelines.stages.gold import names_of
from pipelines.stages.models import with_models
from pipelines.stages.scoring import Scoring
from pipelines.stages.workspace import Workspace
from transforms import ScoreSummaries, Summarize, WriteRejects, WriteScores
from transforms.dumps.dump import Dropped
from transforms.systems import LookUpSummaries


def compare(workspace: Workspace, stage: Stage, own_models: Sequence[str]) -> None:
    """Scores each configuration, one of which is `lead`, and publishes the result."""
    ready, draft = with_models(workspace, stage, own_models), workspace.draft
    stage, staged = workspace.begin_reading(replace(stage, models=ready.names)), draft.folder.staged
    systems, sets = workspace.inputs.systems, workspace.request.gold
    limits = dict(zip(names_of(sets), (each.limit for each in sets), strict=True))
    scoring = Scoring.of(ready, limits, systems)
    conclude, rows = functools.partial(_conclude, scoring), len(ready.configurations) + len(systems)

    with workspace.pipeline("comparing", half=ready.scored_half) as (pipeline, read_threads):
        read = pipeline | read_threads.with_dropped()
        threads = read.threads | beam.Map(_scorable).with_outputs("dropped", main="kept")
        summaries = threads.kept | Summarize.with_each(ready.configurations, limits)
        one_a_thread = summaries | beam.Filter(lambda summary: summary.method == "lead")
        scores = summaries | ScoreSummaries()
        if systems:
            theirs = threads.kept | LookUpSummaries(systems) | "Score theirs" >> ScoreSummaries()
            scores = (scores, theirs) | beam.Flatten()
        data = threads.kept | beam.Map(DataCounts.of, workspace.request.language)
        _ = {
            SCORES: scores | WriteScores(staged(SCORES)),
            REJECTS: read.dropped | WriteRejects(staged(REJECTS)),
            "outcome": (one_a_thread, threads.dropped, read.dropped, data) | CountOutcomes(),
        } | FinishStage(draft, stage, read, workspace.scratch, conclude, rows)


def _conclude(scoring: Scoring, stage: Stage, results: Results) -> Stage:
    stage = scoring.with_comparisons(stage, results)
    for name, text in table_files(stage.comparisons).items():
        results.add_file(TABLES, name, text.encode())
    return stage


def _scorable(thread: Thread) -> Any:
    if thread.references:
        return thread
    return beam.pvalue.TaggedOutput("dropped", Dropped("skipped", "no_references"))
