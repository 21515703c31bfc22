"""A sentence of a summary."""

from collections.abc import Sequence
from typing import NamedTuple

from cqa_models.text.blocks import Block

# The blocks that are shown before a sentence, and those after it.
Around = tuple[Sequence[Block], Sequence[Block]]


class Sentence(NamedTuple):
    """A chosen sentence.

    Attributes:
        text: Empty where an answer's code or table stands with no words before it.
        position: Its place in its answer, from 0.
        score: Its relevance, on the method's own scale.
        block: The code, list or table that comes with it.
    """

    text: str
    answer_id: str
    position: int
    score: float
    block: str | None = None
