"""Stack Exchange's `Posts.xml`: a row a post, in any order."""

import re

from cqa_models.errors import CqaError
from cqa_models.text.blocks import tidy
from cqa_models.text.html import html_blocks
from cqa_models.thread import Answer, Thread
from transforms.dumps.dump import Dump, Location, Post
from transforms.dumps.formats.xml_records import XmlRecords

SCATTERED = True

_QUESTION, _ANSWER = "1", "2"
# Rows that the publisher made up and added to later dumps.
_MADE_UP = {"1000000001", "1000000010"}
_TAG = re.compile(r"[^<>|]+")
_VOTES = re.compile(r"-?\d{1,9}")
_USUAL_START = re.compile(rb' Id="(\d+)" PostTypeId="(?:(1)|2" ParentId="(\d+))"')

_xml = XmlRecords(root="posts", record="row")
recognises, check, records = _xml.recognises, _xml.check, _xml.records


def locate(data: bytes) -> Location:
    """A question's own id, or an answer's parent."""
    # Published dumps put the ids first, which spares parsing each row twice.
    if usual := _USUAL_START.match(data):
        return Location((usual[3] or usual[1]).decode(), usual[2] is not None)
    row = _xml.element(data)
    kind = row.get("PostTypeId")
    if kind == _ANSWER and not row.get("ParentId"):
        raise CqaError("the answer has no ParentId")
    return Location(row.get("ParentId" if kind == _ANSWER else "Id", ""), kind == _QUESTION)


def parse(data: bytes, thread_id: str, dump: Dump) -> Post | str:
    """A question with no answers yet, or one answer."""
    field = _xml.element(data).get
    post_id, kind = field("Id"), field("PostTypeId")
    if not post_id or not kind:
        raise CqaError("the row has no Id or no PostTypeId")
    if kind not in (_QUESTION, _ANSWER):
        return "other_post_type"
    if post_id in _MADE_UP:
        return "made_up_post"
    if field("DeletionDate"):
        return "deleted_post"
    html = field("Body", "")
    if kind == _ANSWER:
        return Post(Answer(post_id, html_blocks(html), score=_votes(field("Score"))))
    question = Thread(
        post_id,
        tidy(field("Title", "")),
        answers=(),
        source=dump.source,
        url=dump.site_url and f"{dump.site_url}/questions/{post_id}",
        tags=tuple(_TAG.findall(field("Tags", ""))),
    )
    return Post(question, field("AcceptedAnswerId"), html)


def _votes(score: str | None) -> int | None:
    if score and not _VOTES.fullmatch(score):
        raise CqaError(f"its Score, {score[:20]!r}, is not a whole number")
    return int(score) if score else None
