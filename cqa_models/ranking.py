"""What a relevance hands to a selector."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from cqa_models.arrays import Floats, Ints


class Redundancy(Protocol):
    """What compares the sentences of a thread, such as an encoder's `Space`."""

    def cosines(self, targets: Ints) -> Floats:
        """Each other sentence's cosine with its thread's target, given at most one row a thread."""


@dataclass(slots=True)
class Ranking:
    """How much each sentence of a batch is wanted.

    Attributes:
        relevance: [sentences] Minus infinity rules a sentence out.
        lengths: [sentences] Words, as the sentence will be shown.
        space: Where redundancy is measured, if it is.
        floor: After a thread's first pick, no sentence is taken whose MMR score is lower.
        needs: [sentences] The row that must be chosen before this one reads well, or -1.
        texts: By row, the text to show where it is not the whole sentence.
        blocks: By row, the code or list that a sentence introduces.
        duplicate: The cosine with a chosen sentence above which a sentence only says it again.
        precedence: [sentences] One value for each answer; those with more are shown first.
    """

    relevance: Floats
    lengths: Ints
    space: Redundancy | None = None
    floor: float = -np.inf
    needs: Ints | None = None
    texts: Mapping[int, str] = field(default_factory=dict)
    blocks: Mapping[int, str] = field(default_factory=dict)
    duplicate: float = np.inf
    precedence: Floats | None = None
