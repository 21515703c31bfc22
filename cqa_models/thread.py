"""The one record that goes from every reader to everything after it."""

from dataclasses import dataclass, replace

from cqa_models.text.blocks import Block, plain_blocks, prose_of
from cqa_models.text.sentences import sentences_of

_EMPTY_SIZE = 200


@dataclass(frozen=True, slots=True)
class Answer:
    """One answer. `score` is its votes, where the site has them."""

    id: str
    blocks: tuple[Block, ...]
    best: bool = False
    score: int | None = None

    @classmethod
    def from_text(
        cls, id: str, text: str, best: bool = False, score: int | None = None
    ) -> "Answer":
        """An answer in plain text, where a line break ends a sentence."""
        return cls(id, plain_blocks(text), best, score)

    @property
    def sentences(self) -> list[str]:
        """The prose of the answer, a sentence an item."""
        return [sentence for block in self.blocks for sentence in sentences_of(block)]


@dataclass(frozen=True, slots=True)
class Thread:
    """A question with its answers. `id` is unique within `source`, a site or a file."""

    id: str
    question: str
    answers: tuple[Answer, ...]
    body: str = ""
    source: str = ""
    references: tuple[str, ...] = ()
    url: str | None = None
    tags: tuple[str, ...] = ()
    language: str | None = None

    def size(self) -> int:
        """About how many characters it holds, for making batches of a steady size."""
        lengths = [len(block.text) for answer in self.answers for block in answer.blocks]
        return _EMPTY_SIZE + len(self.question) + len(self.body) + sum(lengths)

    def with_best_held_out(self) -> "Thread":
        """The thread with its best answer as the reference, and no longer among the answers.

        With no marked best answer, or no other, the answers stay and there is no reference.
        """
        best = [answer for answer in self.answers if answer.best]
        if not best or len(self.answers) == 1:
            return replace(self, references=())
        held_out = [prose_of(answer.blocks).split() for answer in best]
        # A copy of the best answer would leak the reference into the summary.
        others = tuple(
            answer
            for answer in self.answers
            if not answer.best and prose_of(answer.blocks).split() not in held_out
        )
        reference = "\n".join(sentence for answer in best for sentence in answer.sentences)
        if not reference or not any(prose_of(answer.blocks) for answer in others):
            return replace(self, references=())
        return replace(self, answers=others, references=(reference,))
