"""Settings for a whole process of ours, launcher or worker. A caller's own is never touched."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from pipelines.runtime.workarounds import keep_keras_out


def configure() -> None:
    """Call it before importing Beam, NumPy or TensorFlow."""
    os.environ.setdefault("no_grpc_proxy", "localhost,127.0.0.1")
    # Workers are the parallelism, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Batches make many short-lived objects and few cycles.
    gc.set_threshold(100_000, 20, 100)
    # glibc keeps twice the largest block that it has freed. With less, it may hand back each
    # batch's arrays to the system, and fault them in again for the next.
    bytes(31 << 20)


def keep_tensorflow_to_one_thread() -> None:
    """For a process that trains nothing: on small batches, more threads only spin."""
    os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
    os.environ.setdefault("TF_NUM_INTEROP_THREADS", "1")


def run_as_launcher(command: Callable[[], int]) -> NoReturn:
    """Runs a command that owns this process, and ends the process with its status."""

    def interrupt(*_: object) -> NoReturn:
        _kill_workers(sparing="java")  # A job server must live to cancel its job.
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    # One of Beam's threads raises when its worker dies. The pipeline then fails too.
    threading.excepthook = lambda _: _kill_workers()
    keep_keras_out()
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, and the next file would take its number.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    status = command()
    with suppress(OSError):
        sys.stdout.flush()
    # Nobody reads what libraries say as they unload.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    if status == 0:
        gc.freeze()  # Spares a last collection over every imported module.
        sys.exit(0)
    _kill_workers()
    os._exit(status)  # Beam's threads outlive a pipeline that was stopped.


def _kill_workers(sparing: str = "") -> None:
    """Beam would wait for each to finish its share, which can take hours."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if child.name() != sparing:
                child.kill()
