"""What a reader has made of a batch's sentences."""

import zlib
from collections.abc import Container

from scipy.special import expit

from cqa_models.arrays import Floats
from cqa_models.salience.features import Features
from cqa_models.thread import Thread


def thread_hash(thread: Thread) -> int:
    """32 bits by which a model knows a thread again, without holding its text."""
    return zlib.crc32(f"{thread.id} {thread.question}".encode(errors="ignore"))


class Judged:
    """Each of `head.JUDGEMENTS` as a chance or a share: [sentences].

    `opening` is the chance that a sentence opens a summary well: as a point that does not lean.
    `seen` has the `thread_hash` of each thread that the reader was fitted to.
    """

    def __init__(self, features: Features, log_odds: Floats, seen: Container[int] = ()) -> None:
        self.features, self.seen = features, seen
        # Rounded, because a product of matrices differs in its last bits with the batch's size.
        shares = expit(log_odds.T).round(6)
        self.point, self.first, self.value, self.noise, self.leans, self.summary = shares
        self.opening = self.point * (1 - self.leans)
