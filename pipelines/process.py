"""Settings for a whole process of ours, launcher or worker. A caller's own is never touched."""

import gc
import logging
import os
import sys
import threading
import warnings
from typing import NoReturn

VERBOSE_VARIABLE = "CQA_VERBOSE"

_QUIET = {"TF_CPP_MIN_LOG_LEVEL": "3", "GRPC_VERBOSITY": "NONE", "GLOG_minloglevel": "3"}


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
    # Beam's threads each raise when a worker dies, and so does the pipeline.
    threading.excepthook = lambda _: None


def import_nltk_lightly() -> None:
    """Imports NLTK without the libraries that it only tries, which take five times as long."""
    optional = [name for name in ("scipy", "sklearn") if name not in sys.modules]
    optional += [name for name in ("scipy.stats",) if name not in sys.modules]
    sys.modules.update(dict.fromkeys(optional))  # type: ignore[arg-type]
    try:
        import nltk  # noqa: F401
    finally:
        for name in optional:
            del sys.modules[name]


def end(status: int) -> NoReturn:
    """Ends the process without waiting for Beam's threads, which outlive a stopped pipeline."""
    if status == 0:
        gc.freeze()  # Spares a last collection over every imported module.
        sys.exit(0)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
