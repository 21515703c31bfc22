"""What a whole command costs, its worker processes included."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple, TypeVar

import psutil

CQA = (sys.executable, "-m", "pipelines")
_TRIES = 3

T = TypeVar("T")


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


def at_once(runs: Sequence[Callable[[], T]]) -> list[list[T]]:
    """The results of each run, while all share one core. Only Linux can keep them to it.

    The system switches between them every few milliseconds, so any drift in the machine's speed
    falls on all alike. Each is repeated until the slowest has ended. Clock times mean nothing.
    """
    unfinished, core = set(runs), min(os.sched_getaffinity(0))

    def repeat(run: Callable[[], T]) -> list[T]:
        os.sched_setaffinity(0, {core})  # That of this thread, and of the processes that it starts.
        try:
            results = [run()]
        finally:
            unfinished.remove(run)
        while unfinished:
            results.append(run())
        return results

    with ThreadPoolExecutor(len(runs)) as pool:
        return list(pool.map(repeat, runs))


def measure(command: Sequence[object]) -> Cost:
    """Runs the command, which must succeed."""
    words, started = list(map(str, command)), time.perf_counter()
    largest = together = 0
    with psutil.Popen(words, stdout=subprocess.DEVNULL) as process, ThreadPoolExecutor() as pool:
        ending = pool.submit(os.wait4, process.pid, 0)
        while not ending.done():
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes = [each.memory_info().rss for each in family]
                largest, together = max(largest, *sizes), max(together, sum(sizes))
            wait([ending], timeout=0.1)
    _, status, usage = ending.result()
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), words)
    cpu = usage.ru_utime + usage.ru_stime  # With that of all the processes that it waited for.
    return Cost(cpu, time.perf_counter() - started, largest / 1e6, together / 1e6)


if __name__ == "__main__":
    print(measure(sys.argv[1:]))
