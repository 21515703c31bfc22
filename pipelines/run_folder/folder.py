"""Where things lie in a run folder, and reading what it holds."""

import fcntl
import json
import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from cqa_models.errors import CqaError
from pipelines.run_folder.manifest import FORMAT_VERSION, PRODUCT, Json, Manifest, Stage, stage_json
from pipelines.run_folder.migration import manifest_from, stage_from
from transforms.storage import files

# What reading JSON of the wrong shape raises. Pydantic's error is a `ValueError`.
MALFORMED = (ValueError, KeyError, TypeError, AttributeError, CqaError)


class DamagedManifestError(CqaError):
    """`run.json` cannot be read."""


@dataclass(frozen=True)
class RunFolder:
    """A run folder, on any file system. All that is not yet a result lies in its `.unfinished`.

    A command that no lock keeps alone in the folder is a `job`, and works in a place of its own.
    """

    path: str
    job: str = ""

    @property
    def shared(self) -> "RunFolder":
        """The same folder, with the staging in which finished stages wait for any command."""
        return RunFolder(self.path)

    @property
    def manifest_file(self) -> str:
        """`run.json`."""
        return self.published("run.json")

    @property
    def log_file(self) -> str:
        """Where the libraries' messages go."""
        return self.published("cqa.log")

    def published(self, name: str) -> str:
        """Where a part, or one of its files, lies in the result."""
        return f"{self.path}/{name}"

    def unfinished(self, name: str = "") -> str:
        """A place for work in progress."""
        return f"{self.path}/.unfinished/{name}".rstrip("/")

    def own(self, name: str = "") -> str:
        """A place for work in progress that no other job touches."""
        return self.unfinished(f"{self.job}/{name}".lstrip("/"))

    def staged(self, name: str) -> str:
        """Where a part, or one of its files, is made."""
        return self.own(f"staged/{name}")

    def record_file(self, stage: str) -> str:
        """Where a stage that is finished and not yet published is described."""
        return self.unfinished(f"stages/{stage}.json")

    def files_of(self, part: str, staged: bool = False) -> list[str]:
        """The files that a part holds now, relative to the run folder."""
        root = self.staged(part) if staged else self.published(part)
        return [part + path.removeprefix(root) for path in files.files_under(root)]

    def manifest(self) -> Manifest | None:
        """`run.json`, if the folder holds a finished run."""
        if not files.is_file(path := self.manifest_file):
            return None
        try:
            stored = json.loads(files.read_bytes(path))
            is_ours = stored.get("product") == PRODUCT
            if is_ours and stored["format_version"] <= FORMAT_VERSION:
                return manifest_from(stored)
        except MALFORMED as error:
            raise DamagedManifestError(
                f"{path} is damaged, or not from {PRODUCT}: restore it, choose another folder, "
                "or give --overwrite to start this one again"
            ) from error
        if is_ours:
            raise CqaError(f"{self.path} has a later format than this release reads: upgrade")
        raise CqaError(f"{path} is not from {PRODUCT}: choose another folder")

    def pending(self) -> list[Stage]:
        """The stages that a stopped command finished, and whose staged files are all there."""
        stages = []
        for path in files.files_under(self.unfinished("stages")):
            name = posixpath.basename(path).removesuffix(".json")
            with suppress(*MALFORMED):
                stored = json.loads(files.read_bytes(path))
                is_taken = any(self.files_of(part) for part in stored["parts"])
                stage = stage_from(name, stored, is_taken)
                there = {f for part in stage.parts for f in self.shared.files_of(part, staged=True)}
                if stage.name == name and there >= set(stage.files):
                    stages.append(stage)
        return sorted(stages, key=lambda stage: stage.started)

    def record(self, stage: Stage) -> None:
        """Hands over a stage whose parts are staged, so that it outlives this command."""
        if self.job:
            files.remove(self.record_file(stage.name))
            for part, listed in stage.parts.items():
                self.move_staged(part, listed, self.shared.staged)
        write_json(self.record_file(stage.name), stage_json(stage))

    def move_staged(self, part: str, listed: list[str], place: Callable[[str], str]) -> None:
        """Leaves a part, in that place, with only the listed files. It may be repeated."""
        waiting = sorted(set(listed) & set(self.files_of(part, staged=True)))
        files.move(list(map(self.staged, waiting)), list(map(place, waiting)))
        files.keep_only(place(part), map(place, listed))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out of a local folder."""
        if not files.is_local(self.path):
            yield
            return
        if os.path.isfile(self.path):
            raise CqaError(f"{self.path} is a file, and the output must be a folder")
        os.makedirs(self.path, exist_ok=True)
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CqaError(f"another run is writing {self.path}") from None
            yield
        finally:
            os.close(descriptor)


def write_json(path: str, content: Json) -> None:
    """Writes a file that is never seen half-written."""
    files.write_whole(path, json.dumps(content, indent=1).encode() + b"\n")
