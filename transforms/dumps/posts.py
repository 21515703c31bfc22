"""What a record holds, in the same terms for every format. No text is parsed yet."""

import marshal
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple

from cqa_models.raw_answer import RawAnswer


class RawQuestion(Struct, frozen=True):
    """A question.

    Attributes:
        title: If it is empty, the body's opening stands in.
        markup: That of the body, or None to tell it from the text.
        accepted: The id of the accepted answer.
        is_ordered: Whether its answers keep their order, and are not ranked as a site would.
        post_count: How many posts the thread has, where its file may hold fewer.
    """

    title: str
    body: str = ""
    markup: str | None = None
    accepted: str = ""
    url: str | None = None
    score: int | None = None
    created: str | None = None
    language: str | None = None
    references: tuple[str, ...] = ()
    is_ordered: bool = False
    post_count: int = 0


class Posts(Struct, frozen=True):
    """A whole thread, or any part of one.

    Attributes:
        ignored: For each post that is left out, the reason.
        may_repeat: Whether other records may say the same again, as the rows of a join do.
    """

    question: RawQuestion | None = None
    answers: Sequence[RawAnswer] = ()
    tags: Sequence[str] = ()
    ignored: Sequence[str] = ()
    may_repeat: bool = False

    def texts(self) -> list[str]:
        """All that its authors wrote."""
        asked = [self.question.title, self.question.body] if self.question else []
        return asked + [answer.text for answer in self.answers]

    def packed(self) -> bytes:
        """As a record's data."""
        question, answers, *rest = astuple(self)
        return marshal.dumps((question and astuple(question), list(map(astuple, answers)), *rest))

    @classmethod
    def unpacked(cls, data: bytes) -> "Posts":
        """What `packed` was given."""
        question, answers, *rest = marshal.loads(data)
        return cls(question and RawQuestion(*question), [RawAnswer(*a) for a in answers], *rest)
