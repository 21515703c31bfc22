"""Progress with a rate and the time left: a bar on a terminal, and plain lines elsewhere."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from transforms.tally import Tally

_FIRST_SHOWN_SECONDS = 2.0
_BAR_SECONDS, _LINE_SECONDS = 0.5, 10.0
_LINE = (
    "{desc}: {percentage:.0f}%, {n_fmt} of {total_fmt}{unit}, {rate_noinv_fmt}, {remaining} left"
)


class Meter:
    """One piece of work. It stays silent if that is short."""

    def __init__(self, label: str, unit: str) -> None:
        self._label, self._unit, self._on_terminal = label, unit, sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = self._started + _FIRST_SHOWN_SECONDS

    def show(self, done: int, total: int) -> None:
        """Reports the state, if it is time to."""
        now = time.monotonic()
        if now < self._due or not 0 < done < total:
            return
        self._due = now + (_BAR_SECONDS if self._on_terminal else _LINE_SECONDS)
        text = tqdm.format_meter(
            done,
            total,
            now - self._started,
            ncols=79 if self._on_terminal else None,
            prefix=self._label,
            unit=self._unit,
            unit_scale=True,
            bar_format=None if self._on_terminal else _LINE,
        )
        print(text, end="\r" if self._on_terminal else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Takes the bar away."""
        if self._on_terminal:
            print(" " * 79, end="\r", file=sys.stderr, flush=True)


@contextmanager
def watching(tally: Tally, input_bytes: int, label: str) -> Iterator[None]:
    """Shows a local pipeline's two passes: over the input's bytes, then over its threads."""
    stop = threading.Event()

    def watch() -> None:
        meter = reading = Meter("reading", "B")
        while not stop.wait(_BAR_SECONDS):
            totals = tally.totals()
            if totals["joined"] and meter is reading:
                meter = Meter(label, " threads")
            if meter is reading:
                meter.show(totals["scanned"], input_bytes)
            else:
                meter.show(totals["joined"], totals["questions"])
        meter.clear()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
