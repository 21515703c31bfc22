"""The last step of a pipeline. It needs no launcher, so a template finishes too."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import apache_beam as beam
from apache_beam.pvalue import AsDict, AsList

from cqa_models.errors import CqaError
from pipelines import comparison
from pipelines.folder import Json
from pipelines.ledger import Ledger
from pipelines.outcome import Outcome
from pipelines.report import plots
from transforms import files
from transforms.read import Named

Paths = dict[str, Iterable[str]]
# Given the paths of each part, it completes the staged parts, and gives facts for `run.json`.
Conclude = Callable[[Ledger, Outcome, Paths], Json]


@dataclass(eq=False)
class FinishStage(beam.PTransform):
    """Once every part is written: checks the counts, concludes the stage and, if `last`, publishes.

    It takes the `counts` of records, the `outcome` of the threads, and the paths of each part.
    """

    ledger: Ledger
    stage: str
    scratch: str
    conclude: Conclude
    last: bool = True

    def expand(self, inputs: Named) -> beam.PCollection:
        """Nothing comes out."""
        paths = {name: AsList(inputs[name]) for name in inputs if name not in ("counts", "outcome")}
        known = self.ledger, self.stage, self.scratch, self.conclude, self.last
        return inputs["outcome"] | beam.Map(_finish, *known, AsDict(inputs["counts"]), **paths)


def _finish(
    outcome: Outcome,
    ledger: Ledger,
    stage: str,
    scratch: str,
    conclude: Conclude,
    last: bool,
    counts: dict[str, int],
    **paths: Iterable[str],
) -> None:
    if ledger.is_published():
        files.remove(ledger.folder.work)
        return
    outcome.require_usable(counts["records"])
    ledger.finish(stage, counts=outcome.counts(), **conclude(ledger, outcome, paths))
    files.remove(scratch)
    if last:
        ledger.publish()


def conclude_scores(ledger: Ledger, outcome: Outcome, paths: Paths) -> Json:
    """Compares the scores, and stages their plots."""
    if not outcome.with_references:
        raise CqaError("no thread of the input has references, so there is nothing to compare")
    compared = comparison.compare(comparison.read_scores(paths["scores"], outcome.with_references))
    for name, image in plots.sweeps(compared["settings"]).items():
        files.write_whole(ledger.folder.staged(f"plots/{name}.png"), image)
    return {"comparison": compared}
