"""Everything that leans on the internals of Beam, TensorFlow or NLTK, each with its reason.

setup.py caps these libraries at the releases that were tried. Past them, a workaround that no
longer fits raises, or fails its test in `tests/pipelines/runtime/test_workarounds.py`.
"""

import argparse
import functools
import importlib
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import MethodType
from typing import Any

from cqa_models.errors import CqaError

_LOST_WORKER = r"subprocess exited|Channel closed prematurely|StatusCode\.(UNAVAILABLE|CANCELLED)"
_USER_ERROR = r"(?:Cqa|NotADump|Training|Damaged\w+|OS|Store|Permission|FileNotFound)Error: (.+)"
_LOOPBACK = ("127.0.0.1:", "localhost:")
_NLTK_EXTRAS = ("scipy", "scipy.stats", "sklearn")
_BEAM_SERVICES = (
    "apache_beam.io.aws.s3filesystem",
    "apache_beam.io.gcp.bigquery",
    "apache_beam.io.gcp.gcsfilesystem",
    "apitools",
    "google.cloud.dataflow",
    "pymongo",
)


@contextmanager
def loopback_only() -> Iterator[None]:
    """Makes gRPC servers bind to loopback. Beam binds all interfaces, and has no option for it."""
    from unittest.mock import patch

    import grpc

    make_server = grpc.server

    def loopback_server(*args: Any, **kwargs: Any) -> Any:
        server = make_server(*args, **kwargs)
        bind = server.add_insecure_port

        def bind_loopback(address: str) -> Any:
            if not (local := address.replace("[::]", "127.0.0.1")).startswith(_LOOPBACK):
                raise RuntimeError(f"Beam would listen on {address}, and a local run must not")
            return bind(local)

        server.add_insecure_port = bind_loopback
        return server

    with patch.object(grpc, "server", loopback_server):
        yield


@contextmanager
def cached_inspection() -> Iterator[None]:
    """Spares Beam from inspecting options, DoFns and modules again at each step of a pipeline.

    That is a third of the time of `prepare` on a small input, since tf.Transform has 500 steps.
    """
    from unittest.mock import patch

    import objsize
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.transforms import core, userstate

    arguments_of, specs_of = core.get_function_args_defaults, userstate.get_dofn_specs
    known: dict[object, tuple[list[str], list[Any]]] = {}
    stateless: set[object] = set()

    def cached_arguments_of(function: Any) -> Any:
        if not isinstance(function, MethodType):
            return arguments_of(function)
        if function.__func__ not in known:
            known[function.__func__] = arguments_of(function)
        names, defaults = known[function.__func__]
        return list(names), list(defaults)

    def cached_specs_of(dofn: Any) -> Any:
        # Beam looks for state and timers only in methods, and a wrapper's `process` may be any.
        kind = type(dofn), getattr(getattr(dofn, "process", None), "__func__", None)
        specs: Any = (set(), set()) if kind in stateless else specs_of(dofn)
        if not any(specs):
            stateless.add(kind)
        return specs

    with (
        # A view shares its values with the options, and so is never out of date.
        patch.object(PipelineOptions, "view_as", functools.cache(PipelineOptions.view_as)),
        patch.object(core, "get_function_args_defaults", cached_arguments_of),
        patch.object(userstate, "get_dofn_specs", cached_specs_of),
        # To size a side input it lists every module's globals, which it would never reach anyway.
        patch.object(objsize.default_settings, "exclude_modules_globals", False),
    ):
        yield


def runner_with_workers(command: str, options: Any) -> Any:
    """A `FnApiRunner` whose workers are this shell command, and get the pipeline's options.

    Beam gives its own local workers none, and so no keys to an object store.
    """
    from apache_beam.portability.api import beam_provision_api_pb2
    from apache_beam.runners.portability.fn_api_runner import fn_runner
    from apache_beam.runners.portability.portable_runner import JobServiceHandle
    from apache_beam.transforms.environments import SubprocessSDKEnvironment

    given = JobServiceHandle.encode_pipeline_options(options.get_all_options(drop_default=True))
    provision = beam_provision_api_pb2.ProvisionInfo(pipeline_options=given)
    environment = SubprocessSDKEnvironment.from_command_string(command)
    return fn_runner.FnApiRunner(
        environment, provision_info=fn_runner.ExtendedProvisionInfo(provision)
    )


def beam_parser(base: type[argparse.ArgumentParser]) -> argparse.ArgumentParser:
    """A parser of all of Beam's options. Beam keeps its own private, and only warns at a typo."""
    from apache_beam.options.pipeline_options import PipelineOptions, _BeamArgumentParser

    mixed = type("Parser", (base, _BeamArgumentParser), {})
    parser: argparse.ArgumentParser = mixed(
        prog="cqa", add_help=False, allow_abbrev=False, conflict_handler="resolve"
    )
    for group in PipelineOptions.__subclasses__():
        if "_add_argparse_args" in vars(group):
            group._add_argparse_args(parser)
    return parser


@contextmanager
def plain_failures() -> Iterator[None]:
    """Raises what stopped a worker as a `CqaError`. Beam gives only the text of its traceback."""
    import grpc

    try:
        yield
    except Exception as error:
        text = f"{type(error).__name__}: {error}"
        if "KeyboardInterrupt" in text:
            raise KeyboardInterrupt from error
        if causes := re.findall(_USER_ERROR, text):
            raise CqaError(causes[-1].partition(" [while running")[0]) from error
        if isinstance(error, grpc.RpcError) or re.search(_LOST_WORKER, text):
            raise CqaError("a worker died, perhaps for lack of memory: run it again") from error
        if "failed in state" in text:
            raise CqaError(str(error)[:1000]) from error
        raise


def job_id(result: Any) -> str:
    """That of a cluster's job. Only Dataflow's result makes it public."""
    return str(result.job_id() if hasattr(result, "job_id") else getattr(result, "_job_id", ""))


def state_named_in(error: BaseException) -> str | None:
    """How a job ended. A job server that Beam started is gone by then, and cannot be asked."""
    found = re.search(r"failed in state (\w+)", str(error))
    return found[1] if found else None


def keep_keras_out() -> None:
    """TensorFlow imports Keras if it can, which takes a second. No network here uses it."""
    sys.modules.setdefault("keras", None)  # type: ignore[arg-type]


def import_nltk_lightly() -> None:
    """NLTK imports SciPy and scikit-learn if it can, which takes 2 s. Its stemmer uses neither."""
    _import_without("nltk", _NLTK_EXTRAS)


def import_beam_for_local_files() -> None:
    """Beam imports the client of each cloud service that it can, which is a third of its time."""
    _import_without("apache_beam", _BEAM_SERVICES)


def _import_without(package: str, optional: Sequence[str]) -> None:
    """The optional modules are missing for this import alone."""
    left_out = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(left_out))  # type: ignore[arg-type]
    try:
        importlib.import_module(package)
    finally:
        for name in left_out:
            del sys.modules[name]
