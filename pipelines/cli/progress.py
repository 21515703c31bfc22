"""Progress with a rate and the time left: a bar on a terminal, and plain lines elsewhere."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from pipelines.cli.terminal import StandardError
from transforms.dumps.tally import Tally

_BAR_COLUMNS = 79
_FIRST_SHOWN_SECONDS = 2.0
_BAR_SECONDS, _LINE_SECONDS = 0.5, 10.0
_LINE = (
    "{desc}: {percentage:.0f}%, {n_fmt} of {total_fmt}{unit}, {rate_noinv_fmt}, {remaining} left"
)


class ProgressDisplay:
    """Shows the user what a command's stages report."""

    def __init__(self, errors: StandardError) -> None:
        self._errors = errors

    def note(self, text: str) -> None:
        """Prints a remark."""
        self._errors.write(text)

    @contextmanager
    def training(self, model: str) -> Iterator[Callable[[int, int], None]]:
        """Shows the steps of one model."""
        meter = _Meter(self._errors, f"training {model}", " steps")
        yield meter.show
        meter.clear()

    @contextmanager
    def reading(self, tally: Tally, input_bytes: int, label: str) -> Iterator[None]:
        """Shows a local pipeline's two passes: over the input's bytes, then over its threads."""
        stop = threading.Event()

        def watch() -> None:
            meter = scanning = _Meter(self._errors, "reading", "B")
            while not stop.wait(_BAR_SECONDS):
                totals = tally.totals()
                if totals["joined"] and meter is scanning:
                    meter = _Meter(self._errors, label, " threads")
                if meter is scanning:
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


class _Meter:
    """One piece of work. It stays silent if that is short."""

    def __init__(self, errors: StandardError, label: str, unit: str) -> None:
        self._errors, self._label, self._unit = errors, label, unit
        self._started = time.monotonic()
        self._due = self._started + _FIRST_SHOWN_SECONDS

    def show(self, done: int, total: int) -> None:
        now, is_bar = time.monotonic(), self._errors.is_terminal
        if now < self._due or not 0 < done < total:
            return
        self._due = now + (_BAR_SECONDS if is_bar else _LINE_SECONDS)
        text = tqdm.format_meter(
            done,
            total,
            now - self._started,
            ncols=_BAR_COLUMNS if is_bar else None,
            prefix=self._label,
            unit=self._unit,
            unit_scale=total >= 10_000,
            bar_format=None if is_bar else _LINE,
        )
        self._errors.write(text, end="\r" if is_bar else "\n")

    def clear(self) -> None:
        if self._errors.is_terminal:
            self._errors.write(" " * _BAR_COLUMNS, end="\r")
