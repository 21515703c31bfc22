"""An answer as a file or a caller gives it, before its text is parsed."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cqa_models.errors import CqaError
from cqa_models.fields import Chosen, Fields, Names, listed
from cqa_models.text.blocks import tidy
from cqa_models.text.quotes import Asked
from cqa_models.thread import Answer

MAX_SENTENCES = 100_000

# The names that these fields have wherever an answer stands.
ANSWER_FIELDS = {
    "score": "answerscore answervotes ascore score1 scorey score pmscore votes votecount upvotes "
    "likes likecount points",
    "best": "best isbest isaccepted accepted isacceptedanswer acceptedanswer isbestanswer selected "
    "issolution",
    "deleted": "deletiondate deletedat deleted isdeleted",
    "hidden": "hidden ishidden",
}
_NESTED = Names(
    {
        "answer_id": "id answerid postid aid",
        "sentences": "sentences",
        "answer": "text body answer answertext answerbody content message html",
        **ANSWER_FIELDS,
    }
)
# Within an answer, its `id` and its `body` can only be its own.
_WITHIN_ANSWER = {"id": "answer_id", "body": "answer"}
_LINES, _TAGS = re.compile(r"\S[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*"), re.compile(r"<[a-zA-Z]")
_ENDS_WITHIN_LINES = re.compile(r"[.?!…](?=[^\w\s]{0,4}(?: +[^\s<]|[A-Z]))|[。！？｡؟۔।॥։።፧။។]")


class RawAnswer(NamedTuple):
    """The fields of an `Answer`."""

    text: str
    id: str = ""
    best: bool = False
    score: int | None = None
    markup: str | None = None

    @classmethod
    def of(cls, fields: Fields, markup: str | None) -> "RawAnswer":
        """From its text, or from sentences that the user has split."""
        text = fields.text("answer")
        if "sentences" in fields and (given := fields.texts("sentences")):
            text, markup = "\n".join(map(tidy, given)), "sentences"
        id, best = fields.identifier("answer_id"), fields.truth("best")
        return cls(text, id, best, fields.number("score"), markup)

    def parsed(self, number: int, accepted: str = "", asked: Asked | None = None) -> Answer:
        """The answer. Its number in its thread stands in for an id."""
        text, id, best, score, markup = self
        best = best or (bool(id) and id == accepted)
        return Answer(
            text, id=id or str(number), best=best, score=score, markup=markup, asked=asked
        )


def nested_fields(answer: Any, chosen: Chosen = ()) -> Fields:
    """Those of an item in a list of answers: text, or an object."""
    if isinstance(answer, str):
        return Fields(answer=answer)
    if not isinstance(answer, Mapping):
        raise CqaError(f"an answer must be text or an object, not {type(answer).__name__}")
    if chosen:
        chosen = tuple((_WITHIN_ANSWER.get(name, name), column) for name, column in chosen)
    columns = _NESTED.columns_in(tuple(answer), chosen)
    if "answer" not in columns and "sentences" not in columns:
        raise CqaError(f"an answer needs the field text; found {listed(answer)}")
    return Fields.of(answer, columns)


def is_withdrawn(fields: Fields) -> bool:
    """Whether the post is deleted or hidden."""
    return fields.is_set("deleted") or fields.is_set("hidden")


def require_few_sentences(texts: Sequence[str]) -> None:
    """Raises at a thread of too many sentences. Parsing each would take a kilobyte of memory."""
    if sum(map(len, texts)) < MAX_SENTENCES:
        return
    whole = "\n".join(texts)
    lines, tags, ends = (
        sum(1 for _ in islice(pattern.finditer(whole), MAX_SENTENCES + 1))
        for pattern in (_LINES, _TAGS, _ENDS_WITHIN_LINES)
    )
    if max(lines, tags) + ends > MAX_SENTENCES:
        raise CqaError(f"the thread is past the limit of {MAX_SENTENCES:,} sentences or lines")
