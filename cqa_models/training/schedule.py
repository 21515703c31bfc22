"""How a network's training is cut into batches and steps, and when it stops."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cqa_models.settings import Recipe
from cqa_models.training.corpus import Corpus

# A longer thread gives another sample of its sentences on each pass.
MOST_SENTENCES = 48
_BATCH_ROWS = 256
_PAPER_BATCH_ROWS = 128
_MOST_EPOCHS = 20
_MOST_INTERVAL = 200
_PATIENCE = 4


@dataclass(frozen=True)
class Schedule:
    """The sizes of one training.

    Attributes:
        threads: Threads in a batch.
        shards: Batches in a step, over all workers. Each comes from a shard of its own.
        steps: The most that are taken.
        interval: Steps between measurements, each followed by a checkpoint.
        stops_early: Whether the held-out measure ends training and picks the weights.
    """

    threads: int
    shards: int
    steps: int
    interval: int
    stops_early: bool

    @classmethod
    def of(cls, recipe: Recipe, corpus: Corpus, workers: int) -> "Schedule":
        """The schedule that a recipe asks for on this corpus."""
        rows_a_thread = min(corpus.rows / corpus.threads, MOST_SENTENCES + 1)
        threads = math.ceil((_PAPER_BATCH_ROWS if recipe.is_paper else _BATCH_ROWS) / rows_a_thread)
        shards = workers * recipe.batches
        training = corpus.threads - corpus.held_out_threads
        threads = max(min(threads, training // shards), 2)
        epoch = math.ceil(training / (threads * shards))
        steps = min((recipe.epochs or _MOST_EPOCHS) * epoch, recipe.steps or math.inf)
        interval = min(max(epoch // 2, 10), _MOST_INTERVAL)
        stops_early = recipe.epochs is None and not recipe.is_paper
        return cls(threads, shards, int(steps), interval, stops_early)

    @property
    def measurements(self) -> list[int]:
        """The steps after which the network is measured."""
        return [*range(self.interval, self.steps, self.interval), self.steps]

    def kept(self, scores: Sequence[float]) -> int:
        """Which of the measurements so far has the weights to keep."""
        return scores.index(max(scores)) if self.stops_early else len(scores) - 1

    def is_over(self, scores: Sequence[float]) -> bool:
        """Whether training ends after these measurements."""
        stalled = bool(scores) and len(scores) - self.kept(scores) > _PATIENCE
        return stalled or len(scores) == len(self.measurements)
