"""An answer as a file or a caller gives it, before its text is parsed."""

import html
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from cqa_models.credit import Credit
from cqa_models.errors import CqaError
from cqa_models.fields import Chosen, Fields, Names, listed
from cqa_models.text.blocks import tidy
from cqa_models.text.quotes import Asked
from cqa_models.thread import Answer

# The names that these fields have wherever an answer stands.
ANSWER_FIELDS = {
    "score": "answerscore answervotes ascore score1 scorey score pmscore votes votecount upvotes "
    "likes likecount points",
    "best": "best isbest isaccepted accepted isacceptedanswer acceptedanswer isbestanswer selected "
    "issolution",
    "deleted": "deletiondate deletedat deleted isdeleted",
    "hidden": "hidden ishidden",
    "license": "answerlicense contentlicense1 contentlicense license licence",
    "created": "answercreationdate answerdate creationdate1 creationdatey creationdate createdat "
    "created date",
    "author": "answerauthor ownerdisplayname author username displayname owner user",
    "author_url": "authorprofile authorurl",
    "author_id": "owneruserid1 owneruserid",
}
_NESTED = Names(
    {
        "answer_id": "id answerid postid aid",
        "sentences": "sentences",
        "answer": "text body answer answertext answerbody content message html",
        "answer_url": "url link permalink",
        **ANSWER_FIELDS,
    }
)
_OWNER = Names({"author": "displayname name username", "author_url": "link url"})
# Within an answer, its `id` and its `body` can only be its own.
_WITHIN_ANSWER = {"id": "answer_id", "body": "answer"}


class RawAnswer(Struct, frozen=True):
    """The fields of an `Answer`."""

    text: str
    id: str = ""
    best: bool = False
    score: int | None = None
    markup: str | None = None
    credit: tuple[str | None, ...] = ()

    @classmethod
    def of(
        cls, fields: Fields, markup: str | None, authors: bool = False, site: str | None = None
    ) -> "RawAnswer":
        """From its text, or from sentences that the user has split. Its author only if asked."""
        text = fields.text("answer")
        if "sentences" in fields and (given := fields.texts("sentences")):
            text, markup = "\n".join(map(tidy, given)), "sentences"
        id, best = fields.identifier("answer_id"), fields.truth("best")
        credit = tuple(map(fields.label, ("answer_url", "license", "created")))
        credit += _author(fields, site) if authors else ()
        return cls(text, id, best, fields.number("score"), markup, credit)

    def parsed(
        self, number: int, accepted: str = "", asked: Asked | None = None, url: str | None = None
    ) -> Answer:
        """The answer, given its thread's address. Its number in its thread stands in for an id."""
        id, about = self.id, self.credit
        best = self.best or (bool(id) and id == accepted)
        if about and about[0]:
            url = about[0]
        elif url and id.isdigit() and (site := url.rpartition("/questions/")[0]):
            url = f"{site}/a/{id}"  # As on Stack Exchange.
        id, credit = id or str(number), Credit(url, *about[1:])
        return Answer(
            self.text,
            id=id,
            best=best,
            score=self.score,
            markup=self.markup,
            credit=credit,
            asked=asked,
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


def _author(fields: Fields, site: str | None) -> tuple[str | None, str | None]:
    """The name and the profile. Stack Exchange's API has both in an object."""
    if isinstance(owner := fields.get("author"), dict):
        fields = Fields.of(owner, _OWNER.columns_in(tuple(owner)))
        return html.unescape(fields.label("author") or "") or None, fields.label("author_url")
    by_id = site and "author_id" in fields and f"{site}/users/{fields.label('author_id')}"
    return fields.label("author"), fields.label("author_url") or by_id or None


def is_withdrawn(fields: Fields) -> bool:
    """Whether the post is deleted or hidden."""
    return fields.is_set("deleted") or fields.is_set("hidden")
