"""The first pass over compressed dumps, which one worker does, beside `7z x` on the same files.

python -m benchmarks.archives FILE...
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from benchmarks.bench import print_row
from transforms.dumps.discover import find_dumps
from transforms.dumps.partition import PartitionWriter, partition_count
from transforms.dumps.scan import entries_of, plan_scans, text_bytes

_TRIES = 3
_Work = Callable[[str, str], None]


def first_pass(path: str, folder: str) -> None:
    """From the file's name to scratch files."""
    dumps = find_dumps([path])
    writer = PartitionWriter(folder, partition_count(text_bytes(dumps)))
    for scan in plan_scans(dumps):
        for entry in entries_of(dumps, scan):
            writer.add(entry)
    writer.close()


def unpack(threads: int, path: str, folder: str) -> None:
    """To a file, as the first pass writes one too."""
    wanted = ["Posts.xml"] * path.endswith((".7z", ".zip"))
    command = ["7z", "x", f"-mmt{threads}", f"-o{folder}", path, *wanted]
    subprocess.run(command, check=True, capture_output=True)


def _seconds(work: _Work, path: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        work(path, folder)
        return time.perf_counter() - started


def main(*paths: str) -> None:
    """Prints the least seconds of each, by the clock."""
    works: list[_Work] = [first_pass, partial(unpack, 1), partial(unpack, 2)]
    print_row("file", "first pass", "7z x, one thread", "two threads")
    for path in paths:
        turns = [[_seconds(work, path) for work in works] for _ in range(_TRIES)]
        print_row(path, *(f"{min(each):.2f}" for each in zip(*turns, strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
