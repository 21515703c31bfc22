"""Settings for a whole process of ours, launcher or worker. A caller's own is never touched."""

import gc
import importlib
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

VERBOSE_VARIABLE = "CQA_VERBOSE"

_QUIET = {"TF_CPP_MIN_LOG_LEVEL": "3", "GRPC_VERBOSITY": "NONE", "GLOG_minloglevel": "3"}
_OPTIONAL = {
    "apache_beam": ("apache_beam.io.gcp.bigquery", "pandas"),
    "nltk": ("scipy", "scipy.stats", "sklearn"),
}


def configure(verbose: bool) -> None:
    """Call it before importing Beam, NumPy or TensorFlow."""
    os.environ[VERBOSE_VARIABLE] = "1" * verbose
    os.environ.setdefault("no_grpc_proxy", "localhost,127.0.0.1")
    # Workers are the parallelism, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Batches make many short-lived objects and few cycles.
    gc.set_threshold(100_000, 20, 100)
    if verbose:
        logging.basicConfig(level=logging.INFO)
        return
    for name, value in _QUIET.items():
        os.environ.setdefault(name, value)
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")


def keep_tensorflow_to_one_thread() -> None:
    """For a process that trains nothing: on small batches, more threads only spin."""
    os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
    os.environ.setdefault("TF_NUM_INTEROP_THREADS", "1")


def keep_keras_out() -> None:
    """TensorFlow imports Keras if it can, and with it pandas and more. No network here uses it."""
    sys.modules.setdefault("keras", None)  # type: ignore[arg-type]


def import_lightly(library: str) -> None:
    """Imports Beam or NLTK without what it only tries to import, which is much of its time."""
    left_out = [name for name in _OPTIONAL[library] if name not in sys.modules]
    sys.modules.update(dict.fromkeys(left_out))  # type: ignore[arg-type]
    try:
        importlib.import_module(library)
    finally:
        for name in left_out:
            del sys.modules[name]


def run_as_launcher(command: Callable[[list[str]], int]) -> NoReturn:
    """Runs a command on this process's arguments, and ends the process with its status."""

    def interrupt(*_: object) -> NoReturn:
        _kill_workers()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    # One of Beam's threads raises when its worker dies. The pipeline then fails too.
    threading.excepthook = lambda _: _kill_workers()
    keep_keras_out()
    if sys.argv[1:2] in (["summarize"], ["prepare"]):
        keep_tensorflow_to_one_thread()
    status = command(sys.argv[1:])
    if status == 0:
        gc.freeze()  # Spares a last collection over every imported module.
        sys.exit(0)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # Beam's threads outlive a pipeline that was stopped.


def _kill_workers() -> None:
    """Beam would wait for each to finish its share, which can take hours."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
