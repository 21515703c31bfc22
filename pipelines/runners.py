"""Beam's options and runners. A local run downloads nothing and listens on loopback alone."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apache_beam as beam
import grpc
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_provision_api_pb2
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.runners.portability.fn_api_runner.fn_runner import ExtendedProvisionInfo
from apache_beam.runners.portability.portable_runner import JobServiceHandle
from apache_beam.transforms.environments import SubprocessSDKEnvironment

from cqa_models.errors import CqaError
from pipelines import process, terminal

# A worker takes seconds to start, which less input than this does not repay.
_BYTES_A_WORKER = 16 << 20
_LOCAL_RUNNERS = {"direct", "fnapi", "switchingdirect", "bundlebaseddirect"}
_SHIPPING_OPTIONS = {"setup_file", "extra_packages", "sdk_container_image"}
_LOST_WORKER = r"subprocess exited|Channel closed prematurely|StatusCode\.(UNAVAILABLE|CANCELLED)"
_ROOT = Path(__file__).resolve().parent.parent


def take_beam_options(
    words: Sequence[str], parser_class: type[argparse.ArgumentParser]
) -> tuple[dict[str, Any], list[str], set[str]]:
    """Beam's options among the words, the other words, and the names of all of Beam's options."""
    from apache_beam.options.pipeline_options import _BeamArgumentParser

    mixed = type("Parser", (parser_class, _BeamArgumentParser), {})
    parser = mixed(prog="cqa", add_help=False, allow_abbrev=False, conflict_handler="resolve")
    for group in PipelineOptions.__subclasses__():
        if "_add_argparse_args" in vars(group):
            group._add_argparse_args(parser)
    parsed, rest = parser.parse_known_args(words)
    flags = {word.partition("=")[0] for word in words}
    named = {action.dest for action in parser._actions if flags & set(action.option_strings)}
    given = {name: getattr(parsed, name) for name in sorted(named)}
    return (
        {n: getattr(v, "value", v) for n, v in given.items()},
        rest,
        set(parser._option_string_actions),
    )


def use_file_system_options(options: Mapping[str, Any]) -> None:
    """Lets this process reach the file systems as workers will, with keys such as S3's."""
    if options:
        FileSystems.set_options(PipelineOptions([], **options))


@dataclass(frozen=True)
class Runner:
    """Where a command's pipelines run, given Beam's options and the `--workers` asked for."""

    options: Mapping[str, Any]
    workers: int | None = None

    def __post_init__(self) -> None:
        if self._name == "dask":
            raise CqaError("DaskRunner silently gives wrong results with these pipelines")
        use_file_system_options(self.options)

    @property
    def is_local(self) -> bool:
        """Whether the workers are this machine's."""
        return self._name in _LOCAL_RUNNERS

    @property
    def waits(self) -> bool:
        """Whether `run` returns only when the job has ended. Making a template does not."""
        return not self.options.get("template_location")

    def run(self, build: Callable[[beam.Pipeline], object], input_bytes: int) -> None:
        """Builds and runs a pipeline. What stops a worker is raised here as a `CqaError`."""
        if self.is_local:
            pipeline = self._local(input_bytes)
        else:
            pipeline = beam.Pipeline(options=PipelineOptions([], **self._for_cluster()))
        with (
            terminal.without_library_noise(),
            loopback_only() if self.is_local else nullcontext(),
            _plain_failures(),
        ):
            build(pipeline)
            result = pipeline.run()
            if self.waits:
                result.wait_until_finish()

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
            process.import_lightly("nltk")
            return beam.Pipeline(FnApiRunner(), options)
        return beam.Pipeline(_runner_with_workers(options), options)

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


def _runner_with_workers(options: PipelineOptions) -> FnApiRunner:
    # The first entry of the path would be the working folder, whose names could hide ours.
    program = f"import sys; sys.path[0] = {str(_ROOT)!r}; import pipelines.worker as w; w.main()"
    command = f"exec {shlex.join([sys.executable, '-c', program])}"
    # Unless they are provisioned, workers get no options, and so no keys to an object store.
    given = JobServiceHandle.encode_pipeline_options(options.get_all_options(drop_default=True))
    provision = ExtendedProvisionInfo(beam_provision_api_pb2.ProvisionInfo(pipeline_options=given))
    environment = SubprocessSDKEnvironment.from_command_string(command)
    return FnApiRunner(environment, provision_info=provision)


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def loopback_only() -> Iterator[None]:
    """Makes gRPC servers bind to loopback. Beam binds all interfaces, and has no option for it."""
    make_server = grpc.server

    def loopback_server(*args: Any, **kwargs: Any) -> Any:
        server = make_server(*args, **kwargs)
        bind = server.add_insecure_port
        server.add_insecure_port = lambda address: bind(address.replace("[::]", "127.0.0.1"))
        return server

    grpc.server = loopback_server
    try:
        yield
    finally:
        grpc.server = make_server


@contextmanager
def _plain_failures() -> Iterator[None]:
    """A worker's error comes back inside the text of its traceback."""
    try:
        yield
    except Exception as error:
        text = f"{type(error).__name__}: {error}"
        if "KeyboardInterrupt" in text:
            raise KeyboardInterrupt from error
        causes = re.findall(r"(?:Cqa|NotADump|Training|OS|Permission)Error: (.+)", text)
        if causes:
            raise CqaError(causes[-1].partition(" [while running")[0]) from error
        if isinstance(error, grpc.RpcError) or re.search(_LOST_WORKER, text):
            raise CqaError("a worker died, perhaps for lack of memory: run it again") from error
        if "failed in state" in text:
            raise CqaError(str(error)[:1000]) from error
        raise
