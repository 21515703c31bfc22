"""The first pass over compressed dumps, which one worker does, beside `7z x` on the same files.

python -m benchmarks.archives FILE...
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from benchmarks.bench import print_row
from transforms.dumps.discover import find_dumps
from transforms.dumps.partition import PartitionWriter, partition_count
from transforms.dumps.scan import entries_of, plan_scans, text_bytes

_TRIES = 3


def first_pass(path: str, folder: str) -> None:
    """From the file's name to scratch files."""
    dumps = find_dumps([path])
    writer = PartitionWriter(folder, partition_count(text_bytes(dumps)))
    for scan in plan_scans(dumps):
        for entry in entries_of(dumps, scan):
            writer.add(entry)
    writer.close()


def unpack(path: str, folder: str) -> None:
    """To a file, as the first pass writes one too."""
    wanted = ["Posts.xml"] * path.endswith((".7z", ".zip"))
    subprocess.run(["7z", "x", f"-o{folder}", path, *wanted], check=True, capture_output=True)


def _seconds(work: Callable[[str, str], None], path: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        work(path, folder)
        return time.perf_counter() - started


def main(*paths: str) -> None:
    """Prints the least seconds of each, by the clock."""
    print_row("file", "first pass", "7z x", "ratio")
    for path in paths:
        turns = [[_seconds(work, path) for work in (first_pass, unpack)] for _ in range(_TRIES)]
        ours, theirs = map(min, zip(*turns, strict=True))
        print_row(path, *(f"{each:.2f}" for each in (ours, theirs, ours / theirs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
