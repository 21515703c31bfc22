"""The stage that writes summaries, and their scores."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from pipelines.run_folder.folder import write_json
from pipelines.run_folder.manifest import REJECTS, SAMPLE, SCORES, SUMMARIES, Stage
from pipelines.stages.counting import CountOutcomes
from pipelines.stages.finish import FinishStage, Results
from pipelines.stages.models import with_models
from pipelines.stages.scoring import Scoring
from pipelines.stages.workspace import Workspace
from transforms import ScoreSummaries, Summarize, WriteRejects, WriteScores, WriteSummaries


def summarize(workspace: Workspace, stage: Stage, own_models: Sequence[str]) -> None:
    """Summarizes the input, and publishes the result."""
    ready, staged = with_models(workspace, stage, own_models), workspace.draft.folder.staged
    method = ready.configurations[0].method
    stage = workspace.begin_reading(replace(stage, method=method, models=ready.names))
    conclude = functools.partial(_conclude, Scoring.of(ready, {"": {}}))

    with workspace.pipeline("summarizing", half=ready.scored_half) as (pipeline, read_threads):
        read = pipeline | read_threads.with_dropped()
        summaries = read.threads | Summarize.with_each(ready.configurations)
        _ = {
            SUMMARIES: summaries | WriteSummaries(staged(SUMMARIES)),
            SCORES: summaries | ScoreSummaries() | WriteScores(staged(SCORES)),
            REJECTS: read.dropped | WriteRejects(staged(REJECTS)),
            "outcome": (summaries, read.dropped) | CountOutcomes(),
        } | FinishStage(workspace.draft, stage, read, workspace.scratch, conclude)


def _conclude(scoring: Scoring, stage: Stage, results: Results) -> Stage:
    outcome = results.outcome
    write_json(results.staged(SAMPLE), {"threads": [t for _, t in sorted(outcome.sample.items())]})
    results.paths[SAMPLE] = [results.staged(SAMPLE)]
    stage = replace(stage, lengths=outcome.histogram())
    if outcome.with_references:
        return scoring.with_comparisons(stage, results)
    del results.paths[SCORES]
    return stage
