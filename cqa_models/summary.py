"""What summarizing a thread gives."""

from dataclasses import dataclass
from typing import NamedTuple

from cqa_models.thread import Thread


class Sentence(NamedTuple):
    """A chosen sentence.

    Attributes:
        position: Its place in its answer, from 0.
        score: Its relevance, on the method's own scale.
        block: The code or list that it introduces, which no limit counts.
    """

    text: str
    answer_id: str
    position: int
    score: float
    block: str | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """A thread's chosen sentences, grouped by answer. It is empty if no answer has prose.

    `kappa` and `alpha` are None for a method that does not use them.
    """

    thread: Thread
    method: str
    sentences: tuple[Sentence, ...]
    words: int
    kappa: float | None = None
    alpha: float | None = None

    @property
    def text(self) -> str:
        """The summary, one sentence a line."""
        return "\n".join([sentence.text for sentence in self.sentences])
