"""From a stage's `scores` to a comparison for each set, with notes on what could mislead."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from cqa_models.errors import CqaError
from cqa_models.models_folder import required_models
from cqa_models.settings import Settings
from cqa_models.thread import Answer
from pipelines.report import plots
from pipelines.run_folder.manifest import PLOTS, SCORES, Comparison, Stage
from pipelines.stages import statistics
from pipelines.stages.finish import Results
from pipelines.stages.models import WithModels
from transforms.storage.shards import batches_in
from transforms.summarize import Limits


@dataclass(frozen=True)
class Scoring:
    """What the scores alone do not tell.

    Attributes:
        settings: Each set's, of which only the limit matters. A lone run's set has no name.
        systems: The names of the summaries made elsewhere.
        collapsed: For each method, those of its models that collapsed.
        inflated: The methods that were fitted to this input's references.
    """

    settings: Mapping[str, Settings]
    systems: Collection[str]
    collapsed: Mapping[str, list[str]]
    inflated: Collection[str]

    @classmethod
    def of(cls, ready: WithModels, limits: Limits, systems: Iterable[str] = ()) -> "Scoring":
        """For configurations that are about to run."""
        settings = {name: replace(ready.configurations[0], **limits[name]) for name in limits}
        needs = {each.name: required_models(each) for each in ready.configurations}
        collapsed = {name: [m for m in needs[name] if m in ready.collapsed] for name in needs}
        inflated = [name for name in needs if set(needs[name]) & set(ready.inflated)]
        return cls(settings, list(systems), collapsed, inflated)

    def with_comparisons(self, stage: Stage, results: Results) -> Stage:
        """The stage with its comparisons, whose plots are staged."""
        outcome, paths = results.outcome, results.paths[SCORES]
        if not outcome.with_references:
            raise CqaError("no thread of the input has references, so there is nothing to compare")
        flaws, comparisons = self._flaws(paths), []
        for name, settings in self.settings.items():
            data = dict(outcome.data.get(name, {}))
            if not (threads := data.get("questions", 0) if name else outcome.with_references):
                continue
            unfair = {*self.inflated, *(m for m, own in flaws[name].items() if own["fitted"])}
            scored = statistics.compare(statistics.read_scores(paths, threads, name), unfair)
            table = [
                replace(row, note=self._note(row.method, flaws[name][row.method], threads))
                for row in scored.table
            ]
            limit = _limit_label(settings) if name else ""
            comparisons.append(replace(scored, table=table, name=name, limit=limit, data=data))
        for each in comparisons:
            _stage_plots(each, results, is_alone=len(comparisons) == 1)
        return replace(stage, comparison=comparisons[0], other_sets=comparisons[1:] or None)

    def _flaws(self, paths: list[str]) -> dict[str, dict[str, Counter[str]]]:
        """By set and method, how many rows there are, and how many have each flaw."""
        flaws: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        columns = ["set", "method", "fitted", "words", *["summary"] * bool(self.systems)]
        for batch in batches_in(paths, columns):
            for name, method, fitted, words, *text in zip(*batch.to_pydict().values(), strict=True):
                own = flaws[name or ""][method]
                own["rows"] += 1
                own["fitted"] += fitted
                if method in self.systems:
                    own["missing"] += not text[0]
                    own["over"] += _is_over(text[0] or "", words, self.settings[name])
        return flaws

    def _note(self, method: str, flaws: Counter[str], threads: int) -> str:
        notes = [f"{model} collapsed" for model in self.collapsed.get(method, ())]
        notes += ["fitted to these references"] * (method in self.inflated)
        if fitted := flaws["fitted"] * threads // flaws["rows"]:
            notes.append(f"fitted to {fitted:,} of these threads")
        notes += [f"{flaws['missing']:,} missing, scored 0"] * bool(flaws["missing"])
        notes += [f"{flaws['over']:,} over the limit"] * bool(flaws["over"])
        return "; ".join(notes)


def _is_over(text: str, words: int, settings: Settings) -> bool:
    if settings.words and words > settings.words:
        return True
    return bool(
        settings.sentences and len(Answer.from_text("", text).sentences) > settings.sentences
    )


def _limit_label(settings: Settings) -> str:
    limits = {"word": settings.words, "sentence": settings.sentences}
    return " and ".join(f"{n:,} {unit}{'s' * (n > 1)}" for unit, n in limits.items() if n)


def _stage_plots(comparison: Comparison, results: Results, is_alone: bool) -> None:
    prefix = "" if is_alone else f"{comparison.name}-"
    for name, image in plots.sweeps(comparison.settings).items():
        results.add_file(PLOTS, f"{prefix}{name}", image)
