"""Several requests at a time, since most of the time of each is spent waiting."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# The clients of S3 and GCS keep this many connections.
_AT_ONCE = 10


def in_parallel(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """As `map`. Unlike an executor's, it holds only a few results that are not yet wanted."""
    waiting: deque[Future[R]] = deque()
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        for item in items:
            waiting.append(threads.submit(function, item))
            if len(waiting) == _AT_ONCE:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
