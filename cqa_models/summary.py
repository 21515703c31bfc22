"""What summarizing a thread gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cqa_models.brief import brief
from cqa_models.methods import METHODS
from cqa_models.sentence import Around, Sentence
from cqa_models.settings import Settings
from cqa_models.text.words import split_words
from cqa_models.thread import Answer, Thread


@dataclass(frozen=True, slots=True)
class Summary:
    """A thread's chosen sentences, in the order to read them. It is empty if none can be quoted.

    Attributes:
        text: The summary, one sentence a line, with the blocks that they bring.
        prose: The same without code: what `words` counts and ROUGE scores.
        kappa, alpha: None for a method that does not use them.
        around: The blocks of each sentence that has any, by its place in `sentences`.
        was_fitted: Whether the method was fitted to this thread, so that its score means little.
    """

    thread: Thread
    method: str
    sentences: tuple[Sentence, ...]
    text: str
    prose: str
    words: int
    kappa: float | None = None
    alpha: float | None = None
    around: Mapping[int, Around] = field(default_factory=dict, compare=False)
    was_fitted: bool = False

    @property
    def answers(self) -> list[Answer]:
        """Those that it quotes, in its own order."""
        by_id = self._by_id()
        return [by_id[id] for id in dict.fromkeys([each.answer_id for each in self.sentences])]

    @property
    def markdown(self) -> str:
        """The summary ready to show, with its links, code, tables and formulas, and its sources."""
        return brief(self.sentences, self.around, self._by_id())

    def _by_id(self) -> dict[str, Answer]:
        return {answer.id: answer for answer in reversed(self.thread.answers)}

    @classmethod
    def of(
        cls,
        thread: Thread,
        settings: Settings,
        sentences: Sequence[Sentence],
        text: str | None = None,
        prose: str | None = None,
        **more: Any,
    ) -> "Summary":
        """The summary with these sentences. If they have blocks, give its text and prose too."""
        text = "\n".join([each.text for each in sentences]) if text is None else text
        prose = text if prose is None else prose
        alpha = settings.alpha if METHODS[settings.method].uses_alpha else None
        words = len(split_words(prose))
        return cls(
            thread,
            settings.name,
            tuple(sentences),
            text,
            prose,
            words,
            settings.kappa,
            alpha,
            **more,
        )
