"""Making staged parts the folder's result, so that a failure at any step only delays it.

A journal says what the result will be. Once it is written, anyone may carry it out, any number of
times: the job itself, a runner's retry, or the next command.
"""

import json
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import StringConstraints, TypeAdapter

from cqa_models.errors import CqaError
from pipelines.run_folder.folder import MALFORMED, RunFolder, write_json
from pipelines.run_folder.jobs import JOB_NAME, may_be_running, names_in
from pipelines.run_folder.manifest import Json, Manifest, Parts
from pipelines.run_folder.migration import manifest_from
from transforms.storage import files

# Folders of `.unfinished` whose names start so hold checkpoints, and stay until training ends.
CHECKPOINTS = "training-"

_JobName = Annotated[str, StringConstraints(pattern=f"^({JOB_NAME})?$")]


@dataclass(frozen=True)
class _Journal:
    """The next `run.json`, and the files of each part that changes: none, for one that goes.

    `jobs` names the job whose staging has the part, unless the shared one does.
    """

    manifest: Json
    parts: Parts
    jobs: dict[str, _JobName] = field(default_factory=dict)


def publish(folder: RunFolder, manifest: Manifest, changes: Parts, jobs: dict[str, str]) -> None:
    """Moves exactly the listed files in from staging, and writes `run.json` last."""
    for part, listed in changes.items():
        source = replace(folder, job=jobs.get(part, ""))
        if missing := set(listed) - set(source.files_of(part, staged=True)):
            raise _lost(source.staged(min(missing)))
    write_json(_journal_file(folder), vars(_Journal(manifest.as_json(), changes, jobs)))
    complete(folder)
    clean_up(folder)


def is_interrupted(folder: RunFolder) -> bool:
    """Whether publishing has begun and not ended."""
    return files.is_file(_journal_file(folder))


def complete(folder: RunFolder) -> None:
    """Carries out the journal, if there is one."""
    if not is_interrupted(folder):
        return
    try:
        stored = json.loads(files.read_bytes(path := _journal_file(folder)))
        journal = TypeAdapter(_Journal).validate_python(stored)
    except MALFORMED as error:
        raise CqaError(f"{path} is damaged: remove it") from error
    files.remove(folder.manifest_file)
    missing = [
        file
        for part, listed in journal.parts.items()
        for file in _replace(replace(folder, job=journal.jobs.get(part, "")), part, listed)
    ]
    manifest = _without(journal.manifest, folder, missing) if missing else journal.manifest
    write_json(folder.manifest_file, manifest)
    files.remove(path)
    if missing:
        raise _lost(folder.published(missing[0]))


def clean_up(folder: RunFolder) -> None:
    """Empties `.unfinished`, but for checkpoints, other jobs and stages still to be published."""
    kept = []
    for stage in folder.pending():
        kept += [folder.record_file(stage.name), *map(folder.shared.staged, stage.files)]
    for name in names_in(root := folder.unfinished()):
        if kept and name in ("staged", "stages"):
            files.keep_only(folder.unfinished(name), kept)
        elif name == folder.job or not (name.startswith(CHECKPOINTS) or may_be_running(name)):
            files.remove(folder.unfinished(name))
    files.remove_if_empty(root)


def _replace(folder: RunFolder, part: str, listed: list[str]) -> set[str]:
    """Leaves the part with the listed files alone, and gives those that are nowhere."""
    folder.move_staged(part, listed, folder.published)
    if not listed:
        files.remove_if_empty(folder.published(posixpath.dirname(part) or part))
    return set(listed) - set(folder.files_of(part))


def _without(stored: Json, folder: RunFolder, missing: Iterable[str]) -> Json:
    """Removes the stages that have lost a file, so that the others stay usable."""
    manifest, lost = manifest_from(stored), set(missing)
    broken = [stage for stage in manifest.stages.values() if lost & set(stage.files)]
    for part in (part for stage in broken for part in stage.parts):
        _replace(folder, part, [])
    whole = {name: stage for name, stage in manifest.stages.items() if stage not in broken}
    return replace(manifest, id="", stages=whole).as_json()


def _journal_file(folder: RunFolder) -> str:
    return folder.unfinished("journal.json")


def _lost(path: str) -> CqaError:
    return CqaError(f"{path} was written, and is missing: run the command again")
