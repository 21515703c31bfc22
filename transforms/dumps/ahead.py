"""Letting one step of reading run ahead of the next.

If two steps take turns on each record, each pushes the other's code out of the processor's caches.
Taking turns on many records makes them up to a tenth faster.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from cqa_models.errors import CqaError

_AHEAD_BYTES = 256 << 10
_ITEM_BYTES = 200  # What an item takes in memory beside its text.

T = TypeVar("T")


def read_ahead(items: Iterable[T], size: Callable[[T], int]) -> Iterator[T]:
    """The same items, and any error in its place among them. `size` gives an item's text."""
    waiting, total = [], 0
    try:
        for item in items:
            waiting.append(item)
            if (total := total + size(item) + _ITEM_BYTES) > _AHEAD_BYTES:
                yield from waiting
                waiting, total = [], 0
    except CqaError:
        yield from waiting
        raise
    yield from waiting
