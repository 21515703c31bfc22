"""The stage that trains one model, on what `prepare` wrote."""

import os
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from cqa_models import training
from cqa_models.errors import CqaError
from cqa_models.methods import BUILDS_ON, with_foundations
from cqa_models.settings import Recipe
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.manifest import EXAMPLES, PREPARE, Json, Stage
from pipelines.run_folder.publishing import CHECKPOINTS
from pipelines.stages.request import Listener, Request
from pipelines.stages.workspace import Workspace, private_folder
from transforms.storage import files


def train(workspace: Workspace, stage: Stage) -> None:
    """Stages the model, and records it so that it outlives this command."""
    draft, request, name = workspace.draft, workspace.request, str(stage.model)
    stage = draft.begin(replace(stage, origin=draft.stages[PREPARE].origin))
    recipe = replace(stage.recipe or Recipe(), word_vectors=request.recipe.word_vectors)
    workers = request.workers if request.command == "train" else None
    checkpoints = checkpoint_folder(draft.folder, stage)
    model, curves = map(draft.folder.staged, stage.parts)
    with _local_folder(workspace.scratch) as local:
        facts = _train_in(
            Path(local), checkpoints, draft.path_of, name, recipe, workspace.listener, workers
        )
        files.copy(Path(local, name), model)
    if facts.get("retrieval") == 0:
        workspace.listener.note(f"{name} collapsed: it gives every sentence the same direction")
    files.copy(checkpoints / "tensorboard" / name, curves)
    paths = {part: files.files_under(draft.folder.staged(part)) for part in stage.parts}
    draft.record(draft.finish(replace(stage, training=facts), paths))
    files.remove(str(checkpoints))


def assist(request: Request, listener: Listener) -> None:
    """The part of a cluster's other workers: the chief's steps, with nothing saved."""
    folder = RunFolder(request.output)

    def path_of(part: str) -> str | None:
        """The chief sends the others all that they need of other models."""
        if part in (EXAMPLES, "models/vocabulary") and folder.files_of(part):
            return folder.published(part)
        return None

    if not path_of(EXAMPLES):
        raise CqaError(f"{folder.path} has no examples: run `cqa prepare` into it")
    with tempfile.TemporaryDirectory(prefix="cqa-") as local:
        for name in with_foundations(request.to_train):
            if name in request.to_train:
                _train_in(Path(local), Path(local, "work"), path_of, name, request.recipe, listener)


def checkpoint_folder(folder: RunFolder, stage: Stage) -> Path:
    """A local folder that outlives a kill. A plain run never touches a requested training's."""
    name = f"{CHECKPOINTS}{stage.model or stage.name}{'-requested' * stage.requested}"
    if files.is_local(folder.path):
        return Path(folder.unfinished(name))
    return Path(f"{private_folder(tempfile.gettempdir(), folder.path)}-{name}")


def _local_folder(scratch: str) -> tempfile.TemporaryDirectory[str]:
    if not files.is_local(scratch):
        return tempfile.TemporaryDirectory(prefix="cqa-")
    os.makedirs(scratch, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=scratch)


def _train_in(
    models: Path,
    work: Path,
    path_of: Callable[[str], str | None],
    name: str,
    recipe: Recipe,
    listener: Listener,
    workers: int | None = None,
) -> Json:
    """Trains into `models/name`, on local copies of whatever is remote."""
    for foundation in ("vocabulary", *BUILDS_ON.get(name, ())):
        if path := path_of(f"models/{foundation}"):
            files.copy(path, models / foundation)
    with ExitStack() as stack:
        if recipe.word_vectors:
            vectors = stack.enter_context(files.on_disk(recipe.word_vectors))
            recipe = replace(recipe, word_vectors=str(vectors))
        # An input with no answers gives no examples, and training says so.
        examples = stack.enter_context(files.on_disk(path_of(EXAMPLES) or str(work / EXAMPLES)))
        progress = stack.enter_context(listener.training(name))
        return training.train(name, examples, models, recipe, work, workers or 1, progress)
