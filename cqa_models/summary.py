"""What summarizing a thread gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cqa_models.methods import METHODS
from cqa_models.settings import Settings
from cqa_models.text.words import split_words
from cqa_models.thread import Thread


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


@dataclass(frozen=True, slots=True)
class Summary:
    """A thread's chosen sentences, in the order to read them. It is empty if none can be quoted.

    Attributes:
        text: The summary, one sentence a line, with the blocks that they bring.
        prose: The same without code: what `words` counts and ROUGE scores.
        kappa, alpha: None for a method that does not use them.
    """

    thread: Thread
    method: str
    sentences: tuple[Sentence, ...]
    text: str
    prose: str
    words: int
    kappa: float | None = None
    alpha: float | None = None

    @classmethod
    def of(
        cls,
        thread: Thread,
        settings: Settings,
        sentences: Sequence[Sentence],
        text: str | None = None,
        prose: str | None = None,
    ) -> "Summary":
        """The summary with these sentences. If they have blocks, give its text and prose too."""
        text = "\n".join([each.text for each in sentences]) if text is None else text
        prose = text if prose is None else prose
        alpha = settings.alpha if METHODS[settings.method].uses_alpha else None
        words = len(split_words(prose))
        return cls(
            thread, settings.method, tuple(sentences), text, prose, words, settings.kappa, alpha
        )
