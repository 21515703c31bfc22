"""`run.json` as typed records.

A stage is one piece of finished work. Its parts are the files and folders that it made, such as
`summaries` or `models/ae`.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import StringConstraints, TypeAdapter

from cqa_models.settings import Recipe
from pipelines.run_folder.origin import Origin

FORMAT_VERSION = 2
PRODUCT = "cqa-summarizer"

PREPARE, SUMMARIZE, COMPARE, FIT = "prepare", "summarize", "compare", "fit"
EXAMPLES, VOCABULARY, FITTED = "examples", "models/vocabulary", "models/salience"
SUMMARIES, SCORES, REJECTS, PLOTS = "summaries", "scores", "rejects", "plots"
SAMPLE, REPORT, TABLES = "sample.json", "report.html", "tables"

Json = dict[str, Any]
# Parts are removed by these names, so none may lead out of the run folder.
InnerPath = Annotated[str, StringConstraints(pattern=r"^\w[^/]*(/[^/.][^/]*)*$")]
Parts = dict[InnerPath, list[InnerPath]]


@dataclass(frozen=True)
class Input:
    """One dump that was read. A forum that is saved as a file a topic has its folder's path."""

    source: str
    format: str
    bytes: int
    paths: tuple[str, ...]


@dataclass(frozen=True)
class Counts:
    """What became of the threads. `read` is `summarized` + `rejected` + all of `skipped`."""

    read: int
    summarized: int
    rejected: int
    skipped: dict[str, int]
    ignored_records: dict[str, int]
    scored: int
    cut_off: int = 0


@dataclass(frozen=True)
class Bar:
    """How many summaries have from this many words up to the next bar's."""

    words: int
    summaries: int


@dataclass(frozen=True)
class Weights:
    """The weights of one configuration, each None if its method has no use for it."""

    kappa: float | None
    alpha: float | None


@dataclass(frozen=True)
class ConfigurationScores(Weights):
    """The mean of each ROUGE column, over all the threads."""

    method: str
    mean: dict[str, float]


@dataclass(frozen=True)
class MethodScores:
    """A row of the table: means with their 95% intervals, and `p` against the best method.

    The `note` says what else a reader must know, such as that it was fitted to these threads.
    """

    method: str
    picked: list[Weights]
    mean: dict[str, float]
    low: dict[str, float]
    high: dict[str, float]
    p: float | None
    note: str = ""


@dataclass(frozen=True)
class Comparison:
    """Each method's scores, best first, and those of each of their `settings`.

    In `cqa compare` it also has its gold set's `name`, its `limit`, and counts of its `data`.
    """

    threads: int
    table: list[MethodScores]
    settings: list[ConfigurationScores]
    name: str = ""
    limit: str = ""
    data: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Stage:
    """One piece of work. While it is only planned, its parts have no files.

    Attributes:
        name: `prepare`, `train-MODEL`, `summarize`, `compare` or `fit`.
        command: The one that made it.
        parts: The files of each part, relative to the run folder.
        requested: Whether the user asked for it, by its own command or by a length of training.
        overwrites: Whether it was made to replace finished work, under `--overwrite`.
        passed_over: Why each input file that looks like data was not read.
        recipe: How its model was trained, with the hash of any word vectors in place of their path.
        models: The models that it summarized with.
        comparison, other_sets: Its scores on the first gold set, and on any others.
        table: What `fit` printed.
    """

    name: str
    command: str
    origin: Origin
    parts: Parts
    requested: bool = False
    overwrites: bool = False
    started: float = 0.0
    seconds: float = 0.0
    inputs: list[Input] | None = None
    passed_over: list[str] | None = None
    counts: Counts | None = None
    recipe: Recipe | None = None
    training: Json | None = None
    method: str | None = None
    models: list[str] | None = None
    lengths: list[Bar] | None = None
    comparison: Comparison | None = None
    other_sets: list[Comparison] | None = None
    table: list[list[str]] | None = None

    @property
    def model(self) -> str | None:
        """The model that it trains, if it is such a stage."""
        return self.name.removeprefix("train-") if self.name.startswith("train-") else None

    @property
    def comparisons(self) -> list[Comparison]:
        """One for each gold set."""
        return [self.comparison, *(self.other_sets or ())] if self.comparison else []

    @property
    def files(self) -> list[str]:
        """The files of all its parts."""
        return [file for listed in self.parts.values() for file in listed]


@dataclass(frozen=True)
class Manifest:
    """A folder's stages, and the command that last changed them."""

    id: str
    command: str
    options: Json
    stages: dict[str, Stage]
    finished: str = ""
    versions: dict[str, str] = field(default_factory=dict)

    @property
    def counted(self) -> Stage | None:
        """The stage whose inputs and counts stand for the folder's."""
        names = [name for name in (SUMMARIZE, COMPARE, PREPARE) if name in self.stages]
        return self.stages[names[0]] if names else None

    def as_json(self) -> Json:
        """The content of `run.json`, which repeats at its top what most readers want."""
        stages = {name: stage_json(stage) for name, stage in self.stages.items()}
        counted = stages[self.counted.name] if self.counted else {}
        return {
            "product": PRODUCT,
            "format_version": FORMAT_VERSION,
            "id": self.id,
            "inputs": counted.get("inputs", []),
            "passed_over": counted.get("passed_over", []),
            "command": self.command,
            "options": self.options,
            "finished": self.finished,
            "versions": self.versions,
            "counts": counted.get("counts"),
            "timings": {name: stage.seconds for name, stage in self.stages.items()},
            "stages": stages,
        }


MANIFEST_TYPE, STAGE_TYPE = TypeAdapter(Manifest), TypeAdapter(Stage)


def stage_json(stage: Stage) -> Json:
    """The stage, less the fields that it has no use for."""
    fields = STAGE_TYPE.dump_python(stage, mode="json")
    return {name: value for name, value in fields.items() if value is not None}
