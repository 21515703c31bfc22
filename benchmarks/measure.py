"""What a whole command costs, its worker processes included."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil

CQA = (sys.executable, "-m", "pipelines")
_TRIES = 3


class Cost(NamedTuple):
    """CPU and wall seconds, and the peak megabytes of the largest process and of all together."""

    cpu: float
    wall: float
    largest: float
    together: float

    def __str__(self) -> str:
        return (
            f"{self.cpu:.1f} CPU s, {self.wall:.1f} s by the clock, {self.largest:.0f} MB "
            f"in the largest process, {self.together:.0f} MB in all"
        )


def medians(runs: Sequence[Callable[[], Cost]]) -> list[Cost]:
    """Each run's median cost. They take turns, so a slow spell of the machine spoils one try."""
    tries = [[run() for run in runs] for _ in range(_TRIES)]
    return [
        Cost(*map(statistics.median, zip(*own, strict=True))) for own in zip(*tries, strict=True)
    ]


def measure(command: Sequence[object]) -> Cost:
    """Runs the command, which must succeed."""
    before, started = psutil.Process().cpu_times(), time.perf_counter()
    largest = together = 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes = [each.memory_info().rss for each in family]
                largest, together = max(largest, *sizes), max(together, sum(sizes))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.1)
                break
    if status:
        raise subprocess.CalledProcessError(status, list(map(str, command)))
    wall, after = time.perf_counter() - started, psutil.Process().cpu_times()
    cpu = sum(after[2:4]) - sum(before[2:4])  # Of the children, and of all that they waited for.
    return Cost(cpu, wall, largest / 1e6, together / 1e6)


if __name__ == "__main__":
    print(measure(sys.argv[1:]))
