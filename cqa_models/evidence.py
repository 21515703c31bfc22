"""A batch with its vectors, computed once however many methods and settings read them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.space import Space, Vectors, space_of

T = TypeVar("T")


class Evidence:
    """All that a relevance may look at."""

    def __init__(self, batch: Batch, encoders: Encoders) -> None:
        self.batch = batch
        self.encoders = encoders
        self._known: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What `compute` gave the first time that this key was asked for."""
        if key not in self._known:
            self._known[key] = compute()
        result: T = self._known[key]
        return result

    def vectors(self, encoder: str) -> Vectors:
        """[sentences + threads, dimensions]"""
        return self.once(("vectors", encoder), lambda: self.encoders[encoder].encode(self.batch))

    def space(self, encoder: str) -> Space:
        """The encoder's vectors, ready for cosines."""
        return self.once(("space", encoder), lambda: space_of(self.vectors(encoder), self.batch))
