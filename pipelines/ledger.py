"""The stages that make up a result: which are kept, which must be done, and `run.json`.

A ledger can be sent to a worker, so a pipeline's last step finishes the folder on its own.
"""

import hashlib
import json
import platform
import time
import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from importlib import metadata

from pipelines import __version__
from pipelines.folder import FORMAT_VERSION, PRODUCT, REPORT, Json, RunFolder, read_json, write_json
from pipelines.report import render_report
from transforms import files

_LIBRARIES = ("apache-beam", "tensorflow", "tensorflow-transform", "numpy", "pyarrow", "nltk")


def fingerprint(*facts: object) -> str:
    """A name for the work that these facts decide, under this release."""
    text = json.dumps([__version__, facts], sort_keys=True, default=repr)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def stamps(*paths: str | None) -> list[object]:
    """What changes when any of these files or folders does."""
    found = (file for path in paths if path for file in files.files_under(files.absolute(path)))
    return [(file, files.size_and_time(file)) for file in found]


class Ledger:
    """One command's view of a run folder. It starts from the stages of the last finished run."""

    def __init__(self, folder: RunFolder, header: Json) -> None:
        self.folder = folder
        last = folder.manifest() or {}
        self.stages: dict[str, Json] = last.get("stages", {})
        self._old_parts = {part for stage in self.stages.values() for part in stage["parts"]}
        self._staged: set[str] = set()
        self._header = {"id": uuid.uuid4().hex, "inputs": last.get("inputs", []), **header}
        folder.require_ours([REPORT])

    def keep_only_from(self, **origins: str) -> None:
        """Leaves out the stages made from another `input` or other `examples` than these."""
        self._forget(lambda stage: any(stage.get(key, it) != it for key, it in origins.items()))

    def has(self, name: str, mark: str) -> bool:
        """Whether this very work is done and whole, by the last run or by one that was stopped."""
        if self._is_whole(self.stages.get(name, {}), mark, staged=False):
            return True
        marker = self._marker(name)
        if files.is_file(marker) and self._is_whole(read_json(marker), mark, staged=True):
            self.adopt(name)
            return True
        return False

    def adopt(self, name: str) -> None:
        """Takes in a stage that another process has finished."""
        self.stages[name] = read_json(self._marker(name))
        self._staged.add(name)

    def begin(self, name: str, mark: str, parts: Iterable[str], **facts: object) -> None:
        """Clears the way for a stage. Its parts cease to be any other stage's."""
        taken = {part: list[str]() for part in parts}
        self.folder.require_ours(taken)
        for path in [self._marker(name), *map(self.folder.staged, taken)]:
            files.remove(path)
        self.stages.pop(name, None)
        for stage in self.stages.values():
            stage["parts"] = {
                part: kept for part, kept in stage["parts"].items() if part not in taken
            }
        self._forget(lambda stage: not stage["parts"])
        self.stages[name] = {
            "command": self._header["command"],
            "fingerprint": mark,
            "started": time.time(),
            **facts,
            "parts": taken,
        }

    def finish(self, name: str, **facts: object) -> None:
        """Records that the stage's parts are staged."""
        stage = self.stages[name]
        made = {part: self.folder.files_of(part, staged=True) for part in stage.pop("parts")}
        stage.update(facts, seconds=round(time.time() - stage["started"], 2))
        stage["parts"] = {part: listed for part, listed in made.items() if listed}
        write_json(self._marker(name), stage)
        self._staged.add(name)

    def path_of(self, part: str) -> str | None:
        """Where the result's part lies for now, if it has one."""
        for name, stage in self.stages.items():
            if stage["parts"].get(part):
                return (
                    self.folder.staged(part)
                    if name in self._staged
                    else f"{self.folder.path}/{part}"
                )
        return None

    def models(self) -> dict[str, str]:
        """Where each of the result's models lies for now."""
        parts = [part for stage in self.stages.values() for part in stage["parts"]]
        paths = {part: self.path_of(part) for part in parts if part.startswith("models/")}
        return {part.removeprefix("models/"): path for part, path in paths.items() if path}

    def is_published(self) -> bool:
        """Whether this command's result is in place, as when a runner repeats the last step."""
        return (self.folder.manifest() or {}).get("id") == self._header["id"]

    def publish(self) -> None:
        """Writes the report, and makes the stages the folder's result."""
        counted = [stage["counts"] for name, stage in self.stages.items() if "counts" in stage]
        summarized = [counts for counts in counted if counts["summarized"]]
        manifest = {
            "product": PRODUCT,
            "format_version": FORMAT_VERSION,
            **self._header,
            "finished": datetime.now(UTC).isoformat(timespec="seconds"),
            "versions": _versions(),
            "counts": (summarized or counted or [None])[-1],
            "timings": {name: stage["seconds"] for name, stage in self.stages.items()},
            "stages": self.stages,
        }
        files.write_whole(
            self.folder.staged(REPORT), render_report(manifest, self.path_of).encode()
        )
        parts = {name: set(stage["parts"]) for name, stage in self.stages.items()}
        incoming = [REPORT, *(part for name in self._staged for part in parts.get(name, ()))]
        self.folder.publish(manifest, incoming, self._old_parts.difference(*parts.values()))

    def _forget(self, is_stale: Callable[[Json], bool]) -> None:
        """The stale stages' parts go when the result is published."""
        for name in [name for name, stage in self.stages.items() if is_stale(stage)]:
            self.folder.require_ours(self.stages.pop(name)["parts"])

    def _marker(self, name: str) -> str:
        return f"{self.folder.work}/stages/{name}.json"

    def _is_whole(self, stage: Json, mark: str, staged: bool) -> bool:
        return stage.get("fingerprint") == mark and all(
            set(listed) <= set(self.folder.files_of(part, staged))
            for part, listed in stage["parts"].items()
        )


def _versions() -> dict[str, str]:
    found = ((name, each) for name in _LIBRARIES for each in metadata.distributions(name=name))
    libraries = {name: distribution.version for name, distribution in found}
    return {PRODUCT: __version__, "python": platform.python_version(), **libraries}
