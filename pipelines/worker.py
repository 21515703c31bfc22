"""A local worker process: Beam's own, which also ends when its launcher does."""

import os
import signal
import sys
import threading
import time

from pipelines import process, terminal


def main() -> None:
    """Serves the launcher named in the environment."""
    launcher = os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The launcher answers Ctrl-C.
    process.configure(bool(os.environ.get(process.VERBOSE_VARIABLE)))
    threading.Thread(target=_follow, args=[launcher], daemon=True).start()
    process.keep_tensorflow_to_one_thread()
    process.keep_keras_out()
    process.import_lightly("apache_beam")
    process.import_lightly("nltk")
    from apache_beam.runners.worker import sdk_worker_main

    with terminal.without_library_noise():
        sdk_worker_main.main(sys.argv)
    os._exit(0)


def _follow(launcher: int) -> None:
    while os.getppid() == launcher:
        time.sleep(0.2)
    os._exit(1)
