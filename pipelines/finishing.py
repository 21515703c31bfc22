"""The last step of a pipeline that summarizes. It needs no launcher, so a template finishes too."""

from collections.abc import Iterable
from dataclasses import dataclass

import apache_beam as beam
from apache_beam.pvalue import AsDict, AsList

from cqa_models.errors import CqaError
from pipelines import comparison
from pipelines.folder import Json, write_json
from pipelines.ledger import Ledger
from pipelines.outcome import Outcome
from pipelines.report import plots
from pipelines.report.sample import SAMPLE
from transforms import files
from transforms.read import Named

_TABLES = ("summaries", "scores", "rejects")


@dataclass(eq=False)
class FinishRun(beam.PTransform):
    """Once every table is written: checks the counts, compares the scores and publishes.

    It takes the `counts` of records, the `outcome` of the threads, and the paths of each table.
    """

    ledger: Ledger
    stage: str
    scratch: str

    def expand(self, inputs: Named) -> beam.PCollection:
        """Nothing comes out."""
        tables = {name: AsList(inputs[name]) for name in _TABLES if name in inputs}
        known = self.ledger, self.stage, self.scratch
        return inputs["outcome"] | beam.Map(_finish, *known, AsDict(inputs["counts"]), **tables)


def _finish(
    outcome: Outcome,
    ledger: Ledger,
    stage: str,
    scratch: str,
    counts: dict[str, int],
    **tables: Iterable[str],
) -> None:
    if ledger.is_published():
        files.remove(ledger.folder.work)
        return
    staged = ledger.folder.staged
    outcome.require_usable(counts["records"])
    facts: Json = {"counts": outcome.counts()}
    if outcome.with_references:
        facts["comparison"] = comparison.compare(
            comparison.read_scores(tables["scores"], outcome.with_references)
        )
        for name, image in plots.sweeps(facts["comparison"]["settings"]).items():
            files.write_whole(staged(f"plots/{name}.png"), image)
    elif "summaries" in tables:
        files.remove(staged("scores"))
    else:
        raise CqaError("no thread of the input has references, so there is nothing to compare")
    if "summaries" in tables:
        facts["lengths"] = outcome.histogram() if outcome.summarized else []
        write_json(
            staged(SAMPLE), {"threads": [each for _, each in sorted(outcome.sample.items())]}
        )
    ledger.finish(stage, **facts)
    files.remove(scratch)
    ledger.publish()
