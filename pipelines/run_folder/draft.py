"""The result that a command is putting together."""

import platform
import time
import uuid
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata

from pipelines import __version__
from pipelines.run_folder import publishing
from pipelines.run_folder.damage import is_readable
from pipelines.run_folder.folder import DamagedManifestError, RunFolder
from pipelines.run_folder.manifest import PRODUCT, REJECTS, REPORT, Json, Manifest, Stage
from pipelines.run_folder.ownership import require_replaceable
from transforms.storage import files

# Given the manifest and where each part lies, the text of `report.html`.
RenderReport = Callable[[Manifest, Callable[[str], str | None]], str]

_LIBRARIES = ("apache-beam", "tensorflow", "tensorflow-transform", "numpy", "pyarrow", "nltk")


class Draft:
    """A folder's finished stages, published or not, with those that one command adds.

    It can be sent to a worker, so that a pipeline's last step publishes it on its own.

    Attributes:
        stages: By name. They start as those of `run.json`, and those that a stopped command left.
        set_aside: What a stopped command made in order to overwrite finished work. It stays out
            of the result until a command asks for it again, since the user may have had second
            thoughts.
    """

    def __init__(self, folder: RunFolder, command: str, options: Json, overwrite: bool) -> None:
        self.folder, self._overwrite = folder, overwrite
        self._header = Manifest(uuid.uuid4().hex, command, options, {})
        self.stages: dict[str, Stage] = {}
        # For each stage that is not published yet, the folder whose staging has it.
        self._staged: dict[str, RunFolder] = {}
        self._dropped: set[str] = set()
        self._start_from(self._last_result())
        self.set_aside: list[Stage] = []
        for stage in folder.pending():
            if stage.overwrites:
                self.set_aside.append(stage)
            else:
                self.adopt(stage)

    def path_of(self, part: str) -> str | None:
        """Where a part lies for now, if the result has it."""
        owners = [stage for stage in self.stages.values() if stage.parts.get(part)]
        return self._place(owners[0])(part) if owners else None

    def is_whole(self, stage: Stage, parts: Iterable[str]) -> bool:
        """Whether these parts of one of the draft's stages are all there, and can be read."""
        place = self._place(stage)
        return all(
            part in stage.parts
            and set(map(place, stage.parts[part])) <= set(files.files_under(place(part)))
            and is_readable(part, place(part))
            for part in parts
        )

    def require_room_for(self, stages: Iterable[Stage]) -> None:
        """Raises if making or dropping these stages would remove a file that is not a run's."""
        pending = [stage for stage in self.stages.values() if stage.name in self._staged]
        parts = {REPORT, *(part for stage in [*stages, *pending] for part in stage.parts)}
        require_replaceable(self.folder, sorted(parts), self._old_files, self._overwrite)

    def drop(self, stage: Stage) -> None:
        """Leaves a stage out. If it is published, its files stay until the draft is."""
        if self._is_staged(stage):
            self._clear(stage)
        if stage in self.set_aside:
            self.set_aside.remove(stage)
        else:
            del self.stages[stage.name]
            self._staged.pop(stage.name, None)
            self._dropped.add(stage.name)

    def begin(self, stage: Stage) -> Stage:
        """Clears the place where a planned stage is made, and gives it its time of starting."""
        self._clear(stage)
        if self._staged.pop(stage.name, None):
            self.stages.pop(stage.name, None)
        return replace(stage, started=time.time())

    def finish(self, stage: Stage, paths: dict[str, list[str]]) -> Stage:
        """Takes in a stage, given the staged files of each part that it has made."""
        root = self.folder.staged("")
        parts = {
            part: sorted(path[len(root) + 1 :] for path in paths[part])
            for part in stage.parts
            if paths.get(part)
        }
        stage = replace(stage, parts=parts, seconds=round(time.time() - stage.started, 2))
        self.adopt(stage, self.folder)
        return stage

    def record(self, stage: Stage) -> None:
        """Lets a stage that it has finished outlive this command, without publishing it."""
        self.folder.record(stage)
        self.adopt(stage)

    def adopt(self, stage: Stage, staging: RunFolder | None = None) -> None:
        """Takes in a stage whose parts are staged. They cease to be any other stage's."""
        self.stages.pop(stage.name, None)
        for other in list(self.stages.values()):
            self._keep(other, [part for part in other.parts if part not in stage.parts])
        if stage in self.set_aside:
            self.set_aside.remove(stage)
        self.stages[stage.name] = stage
        self._staged[stage.name] = staging or self.folder.shared

    def is_published(self) -> bool:
        """Whether this command's result is in place, as when a runner repeats the last step."""
        publishing.complete(self.folder)
        try:
            manifest = self.folder.manifest()
        except DamagedManifestError:
            return False
        return manifest is not None and manifest.id == self._header.id

    def publish(self, render_report: RenderReport) -> None:
        """Makes the stages the folder's result."""
        self._catch_up()
        now = datetime.now(UTC).isoformat(timespec="seconds")
        stages = {name: replace(stage, overwrites=False) for name, stage in self.stages.items()}
        manifest = replace(self._header, stages=stages, finished=now, versions=_versions())
        report = render_report(manifest, self.path_of)
        files.write_whole(self.folder.staged(REPORT), report.encode())
        staying = {part for stage in stages.values() for part in stage.parts}
        changes = {part: list[str]() for part in sorted(self._old_parts - staying)}
        jobs = {REPORT: self.folder.job}
        for name in sorted(self._staged.keys() & stages.keys()):
            changes |= stages[name].parts
            jobs |= dict.fromkeys(stages[name].parts, self._staged[name].job)
        changes[REPORT] = [REPORT]
        require_replaceable(self.folder, changes, self._old_files, self._overwrite)
        publishing.publish(self.folder, manifest, changes, jobs)

    def _last_result(self) -> Manifest | None:
        try:
            return self.folder.manifest()
        except DamagedManifestError:
            if not self._overwrite:
                raise
            return None

    def _start_from(self, last: Manifest | None) -> None:
        published = list(last.stages.values()) if last else []
        self._last_id = last.id if last else None
        self._old_parts = {part for stage in published for part in stage.parts}
        self._old_files = {file for stage in published for file in stage.files}
        for stage in published:  # Less what the user has deleted.
            self._keep(stage, [part for part in stage.parts if self.folder.files_of(part)])

    def _catch_up(self) -> None:
        """Keeps what another job has published since this one began, but for what this remakes."""
        if not (last := self._last_result()) or last.id == self._last_id:
            return
        there = {(stage.name, stage.started) for stage in last.stages.values()}
        own = [(each, self._staged[n]) for n, each in self.stages.items() if n in self._staged]
        self.stages, self._staged = {}, {}
        self._start_from(last)
        for name in self._dropped:
            self.stages.pop(name, None)
        for stage, staging in own:
            if (stage.name, stage.started) not in there:
                self.adopt(stage, staging)

    def _keep(self, stage: Stage, parts: list[str]) -> None:
        """Keeps the stage with only these parts, unless nothing is left but its rejects."""
        if set(parts) - {REJECTS}:
            self.stages[stage.name] = replace(stage, parts={p: stage.parts[p] for p in parts})
        else:
            self.stages.pop(stage.name, None)

    def _is_staged(self, stage: Stage) -> bool:
        return stage in self.set_aside or stage.name in self._staged

    def _place(self, stage: Stage) -> Callable[[str], str]:
        if stage in self.set_aside:
            return self.folder.shared.staged
        staging = self._staged.get(stage.name)
        return staging.staged if staging else self.folder.published

    def _clear(self, stage: Stage) -> None:
        shared = self.folder.shared  # A job's own staging starts empty.
        for path in [shared.record_file(stage.name), *map(shared.staged, stage.parts)]:
            files.remove(path)


def _versions() -> dict[str, str]:
    found = ((name, each) for name in _LIBRARIES for each in metadata.distributions(name=name))
    libraries = {name: distribution.version for name, distribution in found}
    return {PRODUCT: __version__, "python": platform.python_version(), **libraries}
