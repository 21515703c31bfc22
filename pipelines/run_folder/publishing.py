"""Making staged parts the folder's result, so that a failure at any step only delays it.

A journal says what the result will be. Once it is written, anyone may carry it out, any number of
times: the job itself, a runner's retry, or the next command.
"""

import json
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from cqa_models.errors import CqaError
from pipelines.run_folder.folder import MALFORMED, RunFolder, write_json
from pipelines.run_folder.manifest import Json, Manifest, Parts
from pipelines.run_folder.migration import manifest_from
from transforms.storage import files

# Folders of `.unfinished` whose names start so hold checkpoints, and stay until training ends.
CHECKPOINTS = "training-"


@dataclass(frozen=True)
class _Journal:
    """The next `run.json`, and the files of each part that changes: none, for one that goes."""

    manifest: Json
    parts: Parts


def publish(folder: RunFolder, manifest: Manifest, changes: Parts) -> None:
    """Moves exactly the listed files in from staging, and writes `run.json` last."""
    for part, listed in changes.items():
        if missing := set(listed) - set(folder.files_of(part, staged=True)):
            raise _lost(folder.staged(min(missing)))
    write_json(_journal_file(folder), vars(_Journal(manifest.as_json(), changes)))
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
    missing = [file for part in journal.parts.items() for file in _replace(folder, *part)]
    manifest = _without(journal.manifest, folder, missing) if missing else journal.manifest
    write_json(folder.manifest_file, manifest)
    files.remove(path)
    if missing:
        raise _lost(folder.staged(missing[0]))


def clean_up(folder: RunFolder) -> None:
    """Empties `.unfinished`, but for checkpoints and for stages that are still to be published."""
    kept = []
    for stage in folder.pending():
        kept += [folder.record_file(stage.name), *map(folder.staged, stage.files)]
    root = folder.unfinished()
    for name in sorted({path[len(root) :].split("/")[1] for path in files.files_under(root)}):
        if kept and name in ("staged", "stages"):
            files.keep_only(folder.unfinished(name), kept)
        elif not name.startswith(CHECKPOINTS):
            files.remove(folder.unfinished(name))
    files.remove_if_empty(root)


def _replace(folder: RunFolder, part: str, listed: list[str]) -> set[str]:
    """Leaves the part with the listed files alone, and gives those that are nowhere."""
    waiting = sorted(set(listed) & set(folder.files_of(part, staged=True)))
    files.move(list(map(folder.staged, waiting)), list(map(folder.published, waiting)))
    files.keep_only(folder.published(part), map(folder.published, listed))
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
