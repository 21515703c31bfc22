"""The run folder on disk: who may write it, and how staged parts are swapped in.

A part is a file or folder that one stage makes, such as `summaries` or `models/ae`.
"""

import fcntl
import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from cqa_models.errors import CqaError
from transforms import files

FORMAT_VERSION = 1
PRODUCT = "cqa-summarizer"
MANIFEST, REPORT = "run.json", "report.html"

Json = dict[str, Any]

# Ours by their names alone, or a desktop's droppings.
_DISPOSABLE = re.compile(r"part-[0-9a-f]{32}\.parquet|[0-9a-f]{32}\.tfrecord(\.gz)?|\.DS_Store")


@dataclass(frozen=True)
class RunFolder:
    """A run folder, on any file system. Unfinished work lies in its `.unfinished`."""

    path: str

    @property
    def work(self) -> str:
        """Where all that is not yet a result is kept."""
        return f"{self.path}/.unfinished"

    def staged(self, part: str) -> str:
        """Where a part is made."""
        return f"{self.work}/staged/{part}"

    def manifest(self) -> Json | None:
        """`run.json`, if the folder holds a finished run."""
        path = f"{self.path}/{MANIFEST}"
        if not files.is_file(path):
            return None
        found = read_json(path)
        if found.get("product") != PRODUCT:
            raise CqaError(f"{path} is not from {PRODUCT}: choose another folder")
        if found["format_version"] > FORMAT_VERSION:
            raise CqaError(f"{self.path} has a later format than this release reads: upgrade")
        return found

    def files_of(self, part: str, staged: bool = False) -> list[str]:
        """The part's files, relative to the run folder."""
        root = self.staged("") if staged else f"{self.path}/"
        return [path.removeprefix(root) for path in files.files_under(root + part)]

    def require_ours(self, parts: Iterable[str]) -> None:
        """Raises if replacing these parts would remove a file that no run here wrote."""
        stages = (self.manifest() or {}).get("stages", {}).values()
        listed = {file for stage in stages for part in stage["parts"].values() for file in part}
        for file in (file for part in parts for file in self.files_of(part)):
            path = f"{self.path}/{file}"
            ours = file in listed or _DISPOSABLE.fullmatch(posixpath.basename(file))
            if not ours and not (file == REPORT and PRODUCT.encode() in files.read_bytes(path)):
                raise CqaError(f"{path} is not from a run here: move it, or choose another folder")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out of a local folder, and completes a swap that was cut short."""
        if not files.is_local(self.path):
            self._swap()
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
            self._swap()
            yield
        finally:
            os.close(descriptor)

    def publish(self, manifest: Json, incoming: Iterable[str], outgoing: Iterable[str]) -> None:
        """Swaps the staged parts in, and `run.json` last. From here on, a kill only delays it."""
        journal = {
            "manifest": manifest,
            "parts": {part: [] for part in outgoing}
            | {part: self.files_of(part, staged=True) for part in incoming},
        }
        self.require_ours(journal["parts"])
        write_json(self._journal, journal)
        self._swap()

    @property
    def _journal(self) -> str:
        return f"{self.work}/journal.json"

    def _swap(self) -> None:
        """Carries out the journal, if there is one. Each step may be repeated."""
        if not files.is_file(self._journal):
            return
        journal = read_json(self._journal)
        files.remove(f"{self.path}/{MANIFEST}")
        for part, kept in journal["parts"].items():
            target, waiting = f"{self.path}/{part}", self.files_of(part, staged=True)
            if not files.is_local(target):
                files.keep_only(target, [f"{self.path}/{file}" for file in kept])
            elif os.path.lexists(target) and (waiting or not kept):
                files.move(target, f"{self.work}/replaced/{part}")
            if waiting:
                files.move(self.staged(part), target)
            elif "/" in part and files.is_local(target):
                with suppress(OSError):  # Its folder goes too, if it is now empty.
                    os.rmdir(os.path.dirname(target))
        write_json(f"{self.path}/{MANIFEST}", journal["manifest"])
        files.remove(self._journal)
        files.remove(self.work)


def read_json(path: str) -> Json:
    """The object in a file, or an empty one if the file holds something else."""
    try:
        found = json.loads(files.read_bytes(path))
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def write_json(path: str, content: Json) -> None:
    """Writes a file that is never seen half-written."""
    files.write_whole(path, json.dumps(content, indent=1).encode() + b"\n")
