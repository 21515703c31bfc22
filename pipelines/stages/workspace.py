"""What the stages of one command share: the input, the draft, a runner and scratch space."""

import hashlib
import posixpath
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import apache_beam as beam

from pipelines.run_folder.draft import Draft
from pipelines.run_folder.jobs import remove_dead_jobs
from pipelines.run_folder.manifest import Input, Stage
from pipelines.runtime.runners import Runner
from pipelines.stages.request import Listener, Request
from transforms import ReadThreads
from transforms.dumps.dump import Dump
from transforms.dumps.references import ByThread, ReferenceSource
from transforms.dumps.scan import text_bytes
from transforms.dumps.tally import Tally
from transforms.storage import files


@dataclass(frozen=True)
class Inputs:
    """A request's dumps, their references, why other files were not read, and any systems."""

    dumps: list[Dump]
    references: ReferenceSource
    passed_over: list[str]
    systems: Mapping[str, ByThread[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Workspace:
    """One command at work on a run folder that it has locked."""

    request: Request
    inputs: Inputs
    draft: Draft
    runner: Runner
    listener: Listener

    @property
    def scratch(self) -> str:
        """The folder for temporary files."""
        folder, outside = self.draft.folder, self._scratch_outside
        return f"{outside}/{folder.job or 'scratch'}" if outside else folder.own("scratch")

    def clear_scratch(self) -> None:
        """Removes its own, and any that a job which was killed long ago left beside it."""
        files.remove(self.scratch)
        if outside := self._scratch_outside:
            remove_dead_jobs(outside)
            files.remove_if_empty(outside)

    @property
    def _scratch_outside(self) -> str | None:
        folder, asked = self.draft.folder, self.request.scratch
        if not asked and (files.is_local(folder.path) or not self.runner.is_local):
            return None
        return private_folder(files.absolute(asked or tempfile.gettempdir()), folder.path)

    def begin_reading(self, stage: Stage) -> Stage:
        """Begins a stage that reads the input, and records which."""
        listed = [
            Input(d.source, d.format, d.size, (posixpath.dirname(d.name),) if d.series else d.paths)
            for d in self.inputs.dumps
        ]
        return self.draft.begin(replace(stage, inputs=listed, passed_over=self.inputs.passed_over))

    @contextmanager
    def pipeline(
        self, label: str, sample: int | None = None, half: int | None = None, is_last: bool = True
    ) -> Iterator[tuple[beam.Pipeline, ReadThreads]]:
        """A pipeline that runs when the block ends, and the transform that reads the input.

        See `ReferenceSource` for `half`. Unless it `is_last`, the next one reads its partitions.
        """
        dumps = self.inputs.dumps
        with tempfile.NamedTemporaryFile(prefix="cqa-progress-") as shared:
            tally = Tally(Path(shared.name) if self.runner.is_local else None)
            read_threads = ReadThreads(
                dumps,
                replace(self.inputs.references, half=half),
                limit=self.request.limit,
                scratch=self.scratch,
                sample=sample,
                bodies=False,
                keeps_scratch=True,  # Until the job ends, a runner may read it again.
                is_shared=not is_last,
                tally=tally,
            )
            with (
                self.listener.reading(tally, sum(dump.size for dump in dumps), label),
                self.runner.pipeline(text_bytes(dumps), self.listener.note) as pipeline,
            ):
                yield pipeline, read_threads


def private_folder(parent: str, run_folder: str) -> str:
    """A run folder's own place in a shared one. It is fixed, so a rerun finds what a kill left."""
    name = hashlib.sha256(run_folder.encode(errors="surrogateescape")).hexdigest()[:16]
    return f"{parent}/cqa-{name}"
