"""Stack Exchange's `Posts.xml`: a row a post, in any order."""

import re

from turbohtml import Element

from cqa_models.errors import CqaError
from cqa_models.raw_answer import RawAnswer
from transforms.dumps.dump import Dump, Location
from transforms.dumps.formats.xml_records import XmlFormat
from transforms.dumps.posts import Posts, RawQuestion
from transforms.dumps.tables.cells import split_tags

_QUESTION, _ANSWER = "1", "2"
# Rows that the publisher made up and added to later dumps.
_MADE_UP = {"1000000001", "1000000010"}
_VOTES = re.compile(r"-?\d{1,9}")
_USUAL_START = re.compile(rb' Id="(\d+)" PostTypeId="(?:(1)|2" ParentId="(\d+))"')


def _locate(data: bytes) -> Location:
    """A question's own id, or an answer's parent."""
    # Published dumps put the ids first, which spares parsing each row twice.
    if usual := _USUAL_START.match(data):
        return Location((usual[3] or usual[1]).decode(), usual[2] is not None)
    row = FORMAT.element(data)
    kind = row.attr("PostTypeId")
    if kind == _ANSWER and not row.attr("ParentId"):
        raise CqaError("the answer has no ParentId")
    return Location(row.attr("ParentId" if kind == _ANSWER else "Id") or "", kind == _QUESTION)


def _posts(row: Element, dump: Dump) -> Posts:
    field = row.attr
    post_id, kind = field("Id"), field("PostTypeId")
    if not post_id or not kind:
        raise CqaError("the row has no Id or no PostTypeId")
    if kind not in (_QUESTION, _ANSWER):
        return Posts(ignored=["other_post_type"])
    if post_id in _MADE_UP:
        return Posts(ignored=["made_up_post"])
    if field("DeletionDate"):
        return Posts(ignored=["deleted_post"])
    body, markup = field("Body") or "", dump.markup or "rendered"
    score, created = _votes(field("Score")), field("CreationDate")
    if kind == _ANSWER:
        credit: tuple[str | None, ...] = None, field("ContentLicense"), created
        if dump.authors:
            user = field("OwnerUserId")
            credit += field("OwnerDisplayName"), user and dump.site and f"{dump.site}/users/{user}"
        return Posts(None, [RawAnswer(body, post_id, False, score, markup, credit)])
    accepted, url = field("AcceptedAnswerId") or "", dump.link(post_id)
    question = RawQuestion(field("Title") or "", body, markup, accepted, url, score, created)
    return Posts(question, (), split_tags(field("Tags") or ""))


def _votes(score: str | None) -> int | None:
    if score and not _VOTES.fullmatch(score):
        raise CqaError(f"its Score, {score[:20]!r}, is not a whole number")
    return int(score) if score else None


FORMAT = XmlFormat("posts", "row", frozenset(["question", "answer"]), _locate, _posts)
