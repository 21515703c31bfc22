"""The one record that goes from every reader to everything after it."""

from dataclasses import KW_ONLY, InitVar, dataclass, field, replace
from itertools import compress
from numbers import Real

from cqa_models.credit import Credit
from cqa_models.settings import MARKUPS, require_known
from cqa_models.text.blocks import Block, Span, prose_of
from cqa_models.text.markup import IMPLIED_MARKUPS, blocks_of, markup_of
from cqa_models.text.quotes import Asked
from cqa_models.text.sentences import sentences_of

_EMPTY_SIZE = 200


@dataclass(frozen=True, slots=True)
class Answer:
    """One answer, such as `Answer("Knead it longer.", score=4, best=True)`.

    Attributes:
        text: As its author wrote it, with its links, inline code, tables and formulas.
        id: Without one, `Summarizer.summarize` gives it its number.
        best: Whether the asker accepted it.
        score: Its votes, where the site has them.
        markup: `html`, `markdown` or `plain`. By default it is told from the text.
        credit: Its address, licence, date and author.
        asked: The question, whose quotes are left out of the blocks.
        blocks: Its paragraphs, list items and code.
        spans: Its links and inline code.
    """

    text: str
    _: KW_ONLY
    id: str = ""
    best: bool = False
    score: int | None = None
    markup: str | None = None
    credit: Credit = Credit()  # noqa: RUF009 - It is frozen.
    asked: InitVar[Asked | None] = None
    blocks: tuple[Block, ...] = field(init=False, repr=False)
    spans: list[Span] = field(init=False, repr=False, compare=False, default_factory=list)

    def __post_init__(self, asked: Asked | None) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"an answer's text must be a str, not {type(self.text).__name__}")
        if not isinstance(self.score, (int, type(None), Real)):
            raise TypeError(f"an answer's score must be a number, not {type(self.score).__name__}")
        if (markup := self.markup or markup_of(self.text)) not in IMPLIED_MARKUPS:
            require_known("markup", markup, MARKUPS)
        if not isinstance(self.id, str):
            object.__setattr__(self, "id", str(self.id))
        blocks = blocks_of(self.text, markup, self.spans)
        object.__setattr__(self, "blocks", asked.removed_from(blocks) if asked else blocks)

    @classmethod
    def from_text(
        cls, id: str, text: str, best: bool = False, score: int | None = None
    ) -> "Answer":
        """An answer in plain text, whatever it looks like."""
        return cls(text, id=id, best=best, score=score, markup="plain")

    @property
    def sentences(self) -> list[str]:
        """The prose of the answer, a sentence an item, split as English is."""
        return self.sentences_in("en")

    def sentences_in(self, language: str) -> list[str]:
        """The same in another language."""
        return [sentence for block in self.blocks for sentence in sentences_of(block, language)]


@dataclass(frozen=True, slots=True)
class Thread:
    """A question with its answers. `id` is unique within `source`, a site or a file.

    Attributes:
        score, created: The question's votes, and its date as the input wrote it.
        gold_set: In a comparison of several sets, the name of its own.
    """

    id: str
    question: str
    answers: tuple[Answer, ...]
    body: str = ""
    source: str = ""
    references: tuple[str, ...] = ()
    url: str | None = None
    tags: tuple[str, ...] = ()
    language: str | None = None
    score: int | None = None
    created: str | None = None
    gold_set: str = ""

    def size(self) -> int:
        """About how many characters it holds, for making batches of a steady size."""
        lengths = [len(answer.text) for answer in self.answers]
        return _EMPTY_SIZE + len(self.question) + len(self.body) + sum(lengths)

    def with_best_held_out(self) -> "Thread":
        """The thread with its best answer as the reference, and no longer among the answers.

        With no marked best answer, or no other, the answers stay and there is no reference.
        """
        best = [answer for answer in self.answers if answer.best]
        if not best or len(self.answers) == 1:
            return replace(self, references=())
        prose = [prose_of(answer.blocks).replace("\n", " ") for answer in self.answers]
        # A copy of the best answer would leak the reference into the summary.
        held_out = [text for answer, text in zip(self.answers, prose, strict=True) if answer.best]
        is_kept = [text not in held_out for text in prose]
        reference = "\n".join(s for each in best for s in each.sentences_in(self.language or "en"))
        if not reference or not any(compress(prose, is_kept)):
            return replace(self, references=())
        return replace(
            self, answers=tuple(compress(self.answers, is_kept)), references=(reference,)
        )
