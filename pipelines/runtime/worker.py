"""A local worker process: Beam's own, which also ends when its launcher does."""

import os
import signal
import threading
import time

from pipelines.runtime import process, workarounds


def main() -> None:
    """Serves the launcher named in the environment."""
    launcher = os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The launcher answers Ctrl-C.
    process.configure()
    threading.Thread(target=_follow, args=[launcher], daemon=True).start()
    process.keep_tensorflow_to_one_thread()
    workarounds.keep_keras_out()
    workarounds.import_nltk_lightly()
    from apache_beam.runners.worker import sdk_worker_main

    sdk_worker_main.main([])
    os._exit(0)


def _follow(launcher: int) -> None:
    while os.getppid() == launcher:
        time.sleep(0.2)
    os._exit(1)
