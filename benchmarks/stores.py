"""What `cqa summarize` asks of an object store that holds its input, scratch and results.

    python -m benchmarks.stores SITES [--threads N] [--only s3|gs]

It runs on that many threads and on ten times as many. Then it times the steps that one worker does
alone, on as many objects as 100 GB makes at the most, with each request held up as a network would.
"""

import argparse
import math
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa

from benchmarks.bench import print_row
from benchmarks.dumps import write_dump
from benchmarks.measure import CQA, measure
from benchmarks.servers import PROGRAMS, Store, running_store
from pipelines.run_folder import publishing
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.jobs import new_job
from pipelines.run_folder.manifest import SUMMARIES, Manifest
from pipelines.runtime.runners import use_file_system_options
from transforms.dumps import partition
from transforms.dumps.dump import Dump
from transforms.dumps.scan import plan_scans
from transforms.storage import files, shards
from transforms.storage.parallel import in_parallel

LARGE_BYTES = 100 * 10**9
LATENCY_SECONDS = 0.03
# In memory, records take this much more than their text.
_GROWTH = 1.15


def run_row(store: Store, dump: Path) -> None:
    """One whole command, beside the same on a disk."""
    size, folder = dump.stat().st_size, f"{store.bucket}/{dump.parent.name}"
    local = measure([*CQA, "summarize", dump, "--workers=1", "--output", dump.parent / "out"])
    files.copy(dump, f"{folder}/Posts.xml")
    (counts := store.relay.counts).clear()
    places = [f"{folder}/Posts.xml", f"--output={folder}/out", f"--scratch={folder}/scratch"]
    remote = measure([*CQA, "summarize", *places, "--workers=1", *store.options])
    counts = counts.copy()
    scratch = counts["up"] - sum(map(files.size_of, files.files_under(f"{folder}/out")))
    print_row(
        store.bucket.partition(":")[0],
        f"{size / 1e6:,.0f}",
        f"{counts['down'] / (size + scratch):.2f}",
        f"{remote.largest / local.largest:.2f}",
        counts["objects"],
        f"{counts['requests']:,}",
        f"{counts['requests'] / size * 1e9:,.0f}",
        f"{remote.cpu / local.cpu:.2f}",
    )
    files.remove(folder)


def most_objects(size: int) -> tuple[int, int, int]:
    """Scratch objects, shards of a table and ranges read, with a bundle for each element."""
    scans = len(plan_scans([Dump(("Posts.xml",), size, "stackexchange", is_plain=True)]))
    first, held = partition.partition_count(size), size * _GROWTH
    second = math.ceil(held / first / partition.MAX_PARTITION_BYTES)
    flushes = [math.ceil(held / count / partition.BUFFER_BYTES) for count in (scans, first)]
    ranges = scans * flushes[0] * first + first * flushes[1] * second
    return scans + first, first * math.ceil(second / partition.GROUP_PARTITIONS), ranges


def serial_row(store: Store) -> None:
    """The last steps of a job. Its objects are tiny, so this counts requests and not bytes."""
    folder = RunFolder(f"{store.bucket}/large", new_job())
    scratch, count, _ = most_objects(LARGE_BYTES)
    schema, table = pa.schema({"id": pa.string()}), folder.staged(SUMMARIES)
    list(in_parallel(lambda n: files.write_whole(folder.own(f"scratch/{n}"), b"x"), range(scratch)))
    hidden = list(in_parallel(lambda _: shards.HiddenShard(table, schema).close(), range(count)))

    def publish() -> None:
        listed = {SUMMARIES: folder.files_of(SUMMARIES, staged=True)}
        publishing.publish(folder, Manifest("", "", {}, {}), listed, {SUMMARIES: folder.job})

    steps: list[Callable[[], object]] = [
        lambda: shards.reveal(table, schema, hidden),
        lambda: shards.rows_in(files.files_under(table)),
        publish,
    ]
    store.relay.latency, seconds = LATENCY_SECONDS, []
    for step in steps:
        started = time.perf_counter()
        step()
        seconds.append(f"{time.perf_counter() - started:.0f}")
    assert len(files.files_under(folder.path)) == count + 1
    print_row(store.bucket.partition(":")[0], *seconds)


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, help="a folder of Stack Exchange sites")
    parser.add_argument("--threads", type=int, default=2000)
    parser.add_argument("--only", action="append", choices=PROGRAMS)
    options = parser.parse_args()
    scratch, count, ranges = most_objects(LARGE_BYTES)
    print(f"100 GB: {scratch:,} scratch objects, {count:,} shards a table, {ranges:,} ranges")
    with tempfile.TemporaryDirectory() as work:
        dumps = {
            n: Path(work, str(n), "Posts.xml") for n in (options.threads, 10 * options.threads)
        }
        for threads, dump in dumps.items():
            write_dump(options.sites, dump, threads)
        for scheme in options.only or PROGRAMS:
            with running_store(scheme) as store:
                os.environ.update(store.environment)
                use_file_system_options({"no_auth": True})
                print_row("store", "MB", "read", "memory", "objects", "requests", "a GB", "CPU")
                for dump in dumps.values():
                    run_row(store, dump)
                if scheme == "s3":  # The emulator slows to a crawl with so many objects.
                    print_row("store", "s to reveal", "to count rows", "to publish and clean up")
                    serial_row(store)


if __name__ == "__main__":
    main()
