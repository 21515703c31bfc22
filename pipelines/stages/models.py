"""Giving a stage's configurations their models: those of `--models`, or the run folder's own."""

import posixpath
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cqa_models.errors import CqaError
from cqa_models.models_folder import (
    DESCRIPTION,
    find_models,
    is_collapsed,
    models_used,
    required_models,
)
from cqa_models.settings import Settings
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.manifest import Stage
from pipelines.stages.request import Request
from pipelines.stages.workspace import Workspace
from transforms.storage import files

_SUPERVISED = "train-cnn"


@dataclass(frozen=True)
class WithModels:
    """Configurations that are ready to run.

    Attributes:
        names: The models that they use.
        collapsed: Those that give every sentence the same direction.
        inflated: Those that were fitted to the references that they will be scored on.
        scored_half: The only half of the threads to score, if a model was fitted to the other.
    """

    configurations: list[Settings]
    names: list[str]
    collapsed: list[str]
    inflated: tuple[str, ...] = ()
    scored_half: int | None = None


def require_given_models(request: Request) -> None:
    """Raises, before any work is done, unless the files that the options name will do."""
    named = [request.recipe.word_vectors, *(each.articles for each in request.configurations)]
    given = [each for each in request.configurations if each.models]
    for path in filter(None, [*named, *(each.models for each in given[:1])]):
        if not files.files_under(str(path)):
            raise CqaError(f"{path}: no such file or folder")
    for settings in given:
        models_used(settings, find_models(str(settings.models), files.is_file).names)


def with_models(workspace: Workspace, stage: Stage, own: Sequence[str]) -> WithModels:
    """The request's configurations, given which of the folder's `own` models they may use."""
    configurations, draft = workspace.request.configurations, workspace.draft
    folder: str | None
    if configurations[0].models:
        folder, available = find_models(configurations[0].models, files.is_file)
        names, stages = _used(configurations, available), _stages_beside(folder)
    else:
        names = _used(configurations, [name for name in own if draft.path_of(f"models/{name}")])
        folder, stages = _gathered(workspace, names) if names else None, draft.stages
    needed = {name for each in configurations for name in required_models(each)}
    collapsed = [n for n in names if is_collapsed(files.read_bytes(f"{folder}/{n}/{DESCRIPTION}"))]
    for name in sorted(needed.intersection(collapsed)):
        workspace.listener.note(
            f"{name} collapsed in training, so its picks are no better than chance"
        )
    names = [name for name in names if name in needed or name not in collapsed]
    ready = WithModels([replace(each, models=folder) for each in configurations], names, collapsed)

    fitted = stages.get(_SUPERVISED) if "cnn" in names else None
    if fitted and fitted.origin.has_input_of(stage.origin):
        if fitted.origin.half is not None and stage.command != "summarize":
            return replace(ready, scored_half=1 - fitted.origin.half)
        workspace.listener.note(
            "cnn was fitted to this input's references, so its scores here are inflated"
        )
        return replace(ready, inflated=("cnn",))
    return ready


def _used(configurations: Sequence[Settings], available: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(n for each in configurations for n in models_used(each, available)))


def _stages_beside(models: str) -> dict[str, Stage]:
    """The stages of the run folder that holds these models, if one does."""
    with suppress(CqaError):
        if manifest := RunFolder(posixpath.dirname(models)).manifest():
            return manifest.stages
    return {}


def _gathered(workspace: Workspace, names: list[str]) -> str:
    """A folder in which the configurations find these models, published or staged, and no other."""
    folder, configurations = workspace.draft.folder, workspace.request.configurations
    paths = {name: str(workspace.draft.path_of(f"models/{name}")) for name in names}
    if all(path == folder.published(f"models/{name}") for name, path in paths.items()):
        published = find_models(folder.published("models"), files.is_file)
        if _used(configurations, published.names) == names:
            return published.path
    files.remove(gathered := folder.own("models"))
    for name, path in paths.items():
        files.copy(path, f"{gathered}/{name}")
    return gathered
