"""What a relevance hands to a selector."""

from dataclasses import dataclass

from cqa_models.arrays import Floats
from cqa_models.space import Space


@dataclass(slots=True)
class Ranking:
    """How much each sentence of a batch is wanted.

    Attributes:
        relevance: [sentences] Minus infinity rules a sentence out.
        space: Where redundancy is measured, if it is.
    """

    relevance: Floats
    space: Space | None = None
