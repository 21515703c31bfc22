"""The plain twin of `ReadThreads`, for an input that fits in memory."""

import os
from collections.abc import Iterator
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.thread import Thread
from transforms.dumps.discover import find_dumps
from transforms.dumps.dump import Dropped
from transforms.dumps.join import threads_in
from transforms.dumps.reading import Reading
from transforms.dumps.scan import SPAN_BYTES, entries_of, plan_scans


def read_all(
    *inputs: str | os.PathLike[str], span_bytes: int = SPAN_BYTES, **reading: Any
) -> Iterator[Thread | Dropped]:
    """Every thread of the inputs, and all that is dropped, without a pipeline."""
    dumps = find_dumps(inputs, Reading.of(**reading))
    scans = plan_scans(dumps, span_bytes=span_bytes)
    return threads_in(dumps, (entry for scan in scans for entry in entries_of(dumps, scan)))


def read_threads(*inputs: str | os.PathLike[str], **reading: Any) -> list[Thread]:
    """The inputs' threads. With nowhere to write rejects, it raises at the first.

    It takes the options of `Reading.of`, as `ReadThreads` does.
    """
    threads = []
    for item in read_all(*inputs, **reading):
        if isinstance(item, Thread):
            threads.append(item)
        elif item.fate == "rejected":
            raise CqaError(f"{item.file}, {item.place}: {item.reason}")
    return threads
