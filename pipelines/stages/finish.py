"""The last step of a pipeline. It needs no launcher, so a template finishes too."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from posixpath import dirname
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import AsList, AsSingleton

from cqa_models.errors import CqaError
from pipelines.report import render_report
from pipelines.run_folder import publishing
from pipelines.run_folder.draft import Draft
from pipelines.run_folder.manifest import REJECTS, SCORES, SUMMARIES, Counts, Stage
from pipelines.stages.counting import Outcome
from transforms.read import Read
from transforms.storage import files
from transforms.storage.shards import rows_in

NO_RESULT = "the job ended without a result: see its log, and that workers share the run folder"


@dataclass(frozen=True)
class Results:
    """What a pipeline gave.

    Attributes:
        questions: How many the input holds.
        paths: The files that the runner committed, for each part.
        staged: Where a part is made.
    """

    outcome: Outcome
    questions: int
    paths: dict[str, list[str]]
    staged: Callable[[str], str]

    def add_file(self, part: str, name: str, content: bytes) -> None:
        """Stages a file in a part's folder, to be published with it."""
        files.write_whole(path := self.staged(f"{part}/{name}"), content)
        self.paths.setdefault(part, []).append(path)


# Gives the stage with its facts. It may stage more files, and list them in the results' `paths`.
Conclude = Callable[[Stage, Results], Stage]


@dataclass(eq=False)
class FinishStage(beam.PTransform):
    """Once every part is written: checks the counts, concludes the stage, and publishes it.

    It takes a dict with the `outcome` of the threads, and the paths of each part.

    Attributes:
        configurations: How many rows of scores a thread has.
        is_last: If not, the stage is only recorded, for the launcher to take in.
    """

    draft: Draft
    stage: Stage
    read: Read
    scratch: str
    conclude: Conclude
    configurations: int = 1
    is_last: bool = True

    def expand(self, inputs: Any) -> beam.PCollection:
        """Nothing comes out."""
        paths = {part: AsList(each) for part, each in inputs.items() if part != "outcome"}
        totals = AsSingleton(self.read.records), AsSingleton(self.read.questions)
        step = _Finish(
            self.draft, self.stage, self.scratch, self.conclude, self.configurations, self.is_last
        )
        return inputs["outcome"] | "_finish" >> beam.ParDo(step, *totals, **paths)


@dataclass(eq=False)
class _Finish(beam.DoFn):
    draft: Draft
    stage: Stage
    scratch: str
    conclude: Conclude
    configurations: int
    is_last: bool

    def process(
        self, outcome: Outcome, records: int, questions: int, **committed: Iterable[str]
    ) -> None:
        draft = copy.deepcopy(self.draft)  # A runner may call this again.
        if draft.is_published():
            publishing.clean_up(draft.folder)
        else:
            outcome.require_usable(records)
            counts, paths = outcome.counts(), {part: list(each) for part, each in committed.items()}
            _require_rows(paths, counts, self.configurations)
            results = Results(outcome, questions, paths, draft.folder.staged)
            stage = draft.finish(self.conclude(replace(self.stage, counts=counts), results), paths)
            if self.is_last:
                draft.publish(render_report)
            else:
                draft.record(stage)
        if self.is_last:
            files.remove(self.scratch)


def _require_rows(paths: dict[str, list[str]], counts: Counts, configurations: int) -> None:
    expected = {
        SUMMARIES: counts.summarized,
        SCORES: counts.scored * configurations,
        REJECTS: counts.rejected,
    }
    for table in expected.keys() & paths.keys():
        if missing := set(paths[table]) - set(files.files_under(dirname(paths[table][0]))):
            raise CqaError(f"{min(missing)} was written, and is missing: run the command again")
        if (rows := rows_in(paths[table])) != expected[table]:
            raise CqaError(f"{table} has {rows:,} of {expected[table]:,} rows: run it again")
