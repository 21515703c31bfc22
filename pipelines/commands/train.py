"""`cqa train`: models, from what `cqa prepare` wrote."""

import argparse
import os
import tempfile
from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from pathlib import Path

from cqa_models import training
from cqa_models.errors import CqaError
from cqa_models.methods import BUILDS_ON, MODELS
from cqa_models.settings import Recipe, require_known
from pipelines import closing, terminal
from pipelines.commands.prepare import EXAMPLES
from pipelines.folder import Json, RunFolder
from pipelines.job import Job, job_for
from pipelines.ledger import Ledger, fingerprint, stamps
from pipelines.progress import Meter
from pipelines.runners import use_file_system_options
from transforms import files

_PAPER_MODELS = ("word2vec", "ae", "lstm-ae")


def train(options: argparse.Namespace) -> None:
    """Runs the command."""
    for name in options.model:
        require_known("model", name, MODELS)
    use_file_system_options(options.beam)
    recipe, folder = recipe_from(options), RunFolder(files.absolute(options.output))
    if "prepare" not in (folder.manifest() or {}).get("stages", {}):
        raise CqaError(f"{folder.path} has no examples: run `cqa prepare` into it first")
    wanted = options.model or _PAPER_MODELS
    if not training.is_chief():
        _assist(Ledger(folder, {}), wanted, recipe)
        return
    with job_for(options) as job:
        for name in _in_order(wanted, job.ledger):
            run_train(job, name, recipe, options.workers or 1)
        job.ledger.publish()
    closing.tell(job)


def recipe_from(options: argparse.Namespace) -> Recipe:
    """The recipe that the options spell out."""
    named = {each.name for each in fields(Recipe)} & set(vars(options))
    return Recipe(options.recipe, **{name: getattr(options, name) for name in named})


def with_foundations(names: Iterable[str]) -> list[str]:
    """The models and those that they build on, in the order to train them."""
    needed = {each for name in names for each in (name, *BUILDS_ON.get(name, ()))}
    return [name for name in MODELS if name in needed]


def run_train(job: Job, name: str, recipe: Recipe, workers: int = 1) -> None:
    """Stages one model, unless that is done."""
    ledger, stage, mark = job.ledger, f"train-{name}", _mark(job.ledger, name, recipe, workers)
    if "TF_CONFIG" not in os.environ and ledger.has(stage, mark):
        terminal.note(f"{stage}: done before")
        return
    prepared, staged = ledger.stages["prepare"], ledger.folder.staged
    parts = [f"models/{name}", f"tensorboard/{name}"]
    ledger.begin(stage, mark, parts, input=prepared["input"], examples=prepared["fingerprint"])
    work = _work_folder(ledger, mark)
    try:
        with _local_folder(job.reading.scratch) as local:
            facts = _train_in(Path(local), work, ledger, name, recipe, workers)
            files.copy(Path(local, "models", name), staged(parts[0]))
    except CqaError:
        del ledger.stages[stage]
        raise
    finally:
        files.remove(job.reading.scratch)
    files.copy(work / "tensorboard" / name, staged(parts[1]))
    ledger.finish(stage, recipe=asdict(recipe), training=facts)
    files.remove(str(work))


def _in_order(wanted: Iterable[str], ledger: Ledger) -> list[str]:
    """A foundation that is there already is used as it is."""
    there = ledger.models()
    return [name for name in with_foundations(wanted) if name in wanted or name not in there]


def _mark(ledger: Ledger, name: str, recipe: Recipe, workers: int = 1) -> str:
    stages = ["prepare", *(f"train-{each}" for each in BUILDS_ON.get(name, ()))]
    built_on = [ledger.stages.get(stage, {}).get("fingerprint") for stage in stages]
    return fingerprint(name, asdict(recipe), stamps(recipe.word_vectors), built_on, workers)


def _work_folder(ledger: Ledger, mark: str) -> Path:
    """For checkpoints: a local folder that outlives a kill."""
    local = files.is_local(ledger.folder.work)
    return Path(ledger.folder.work if local else tempfile.gettempdir(), f"cqa-training-{mark}")


def _local_folder(scratch: str) -> tempfile.TemporaryDirectory[str]:
    if not files.is_local(scratch):
        return tempfile.TemporaryDirectory(prefix="cqa-")
    os.makedirs(scratch, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=scratch)


def _train_in(
    local: Path, work: Path, ledger: Ledger, name: str, recipe: Recipe, workers: int
) -> Json:
    """Trains into `local/models`, on local copies of whatever is remote."""

    def on_disk(path: str) -> Path:
        if files.is_local(path):
            return Path(path)
        files.copy(path, copy := local / os.path.basename(path))
        return copy

    for each, path in ledger.models().items():
        if each in ("vocabulary", *BUILDS_ON.get(name, ())):
            files.copy(path, local / "models" / each)
    if recipe.word_vectors:
        recipe = replace(recipe, word_vectors=str(on_disk(recipe.word_vectors)))
    examples = on_disk(ledger.path_of(EXAMPLES) or ledger.folder.staged(EXAMPLES))
    meter = Meter(f"training {name}", " steps")
    with terminal.without_library_noise():
        facts = training.train(name, examples, local / "models", recipe, work, workers, meter.show)
    meter.clear()
    return facts


def _assist(ledger: Ledger, wanted: Iterable[str], recipe: Recipe) -> None:
    """The part of a cluster's other workers: the same steps as the chief, and nothing saved."""
    with tempfile.TemporaryDirectory(prefix="cqa-") as local:
        for name in _in_order(wanted, ledger):
            mark = _mark(ledger, name, recipe)
            _train_in(Path(local), _work_folder(ledger, mark), ledger, name, recipe, workers=1)
            ledger.stages[f"train-{name}"] = {"fingerprint": mark, "parts": {}}
