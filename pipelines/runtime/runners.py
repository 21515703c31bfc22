"""Beam's runners. A local run downloads nothing and listens on loopback alone."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from cqa_models.errors import CqaError
from pipelines.runtime import flink, workarounds
from pipelines.runtime.job import Job
from transforms.storage import files

# A worker takes seconds to start, which less input than this does not repay.
_BYTES_A_WORKER = 16 << 20
_LOCAL_RUNNERS = {"direct", "fnapi", "switchingdirect", "bundlebaseddirect"}
_SHIPPING_OPTIONS = {"setup_file", "extra_packages", "sdk_container_image"}
_ROOT = Path(__file__).resolve().parents[2]
# The first entry of the path would be the working folder, whose names could hide ours.
_WORKER = (
    f"import sys; sys.path[0] = {str(_ROOT)!r}; import pipelines.runtime.worker as w; w.main()"
)


def use_file_system_options(options: Mapping[str, Any]) -> None:
    """Lets this process reach the file systems as workers will, with keys such as S3's."""
    if options:
        FileSystems.set_options(PipelineOptions([], **options))


@dataclass
class Runner:
    """Where a command's pipelines run, given Beam's options and the `--workers` asked for.

    Attributes:
        may_be_running: A job has been sent off, and has not been seen to end.
    """

    options: Mapping[str, Any]
    workers: int | None = None
    may_be_running: bool = False

    def __post_init__(self) -> None:
        if self._name == "dask":
            raise CqaError("DaskRunner silently gives wrong results with these pipelines")

    @property
    def is_local(self) -> bool:
        """Whether the workers are this machine's."""
        return self._name in _LOCAL_RUNNERS

    @property
    def waits(self) -> bool:
        """Whether `run` returns only when the job has ended. Making a template does not."""
        return not self.options.get("template_location")

    def require_reachable(self, paths: Iterable[str]) -> None:
        """Raises at a path on this machine, if the workers are Dataflow's."""
        template = self.options.get("template_location")
        # A template in a local file is only a job graph to look at.
        if self._name == "dataflow" and not (template and files.is_local(template)):
            for path in filter(files.is_local, paths):
                raise CqaError(f"Dataflow's workers cannot reach {path}: give a path on gs://")

    @contextmanager
    def pipeline(self, input_bytes: int, note: Callable[[str], None]) -> Iterator[beam.Pipeline]:
        """A pipeline that runs when the block ends. What stops it is raised as a `CqaError`."""
        if self.is_local:
            pipeline = self._local(input_bytes)
        else:
            options = flink.with_distinct_name(self._for_cluster())
            pipeline = beam.Pipeline(options=PipelineOptions([], **options))
        with workarounds.cached_inspection():
            yield pipeline
            self.may_be_running = not (self.is_local and self.waits)
            binding = workarounds.loopback_only() if self.is_local else nullcontext()
            with binding, workarounds.plain_failures():
                result = pipeline.run()  # A local runner returns only at the end.
        if self.waits and not self.is_local:
            job = Job(result, options)
            try:
                job.follow(note)
            finally:
                self.may_be_running = not job.has_ended

    @property
    def _name(self) -> str:
        name = str(self.options.get("runner") or "direct").rpartition(".")[2]
        return name.lower().removesuffix("runner")

    def _local(self, input_bytes: int) -> beam.Pipeline:
        asked = self.workers or self.options.get("direct_num_workers")
        count = asked or max(min(cores(), input_bytes // _BYTES_A_WORKER), 1)
        chosen = {"runner": None, "direct_running_mode": "in_memory", "direct_num_workers": count}
        options = PipelineOptions([], **{**self.options, **chosen})
        if count == 1:
            return beam.Pipeline("FnApiRunner", options)
        command = f"exec {shlex.join([sys.executable, '-c', _WORKER])}"
        return beam.Pipeline(workarounds.runner_with_workers(command, options), options)

    def _for_cluster(self) -> dict[str, Any]:
        """The options, with this package staged to workers that would not have it."""
        ready = self.options.get("environment_type") in ("LOOPBACK", "EXTERNAL")
        if ready or _SHIPPING_OPTIONS & set(self.options):
            return dict(self.options)
        if not (_ROOT / "setup.py").is_file():
            raise CqaError(
                "workers need this package: give --sdk_container_image or --extra_package"
            )
        return {**self.options, "setup_file": str(_ROOT / "setup.py")}


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
