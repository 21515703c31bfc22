"""The posts in one row, by its layout."""

import hashlib
import html
from collections.abc import Mapping
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.fields import NULL_WORDS, Fields, is_missing
from cqa_models.raw_answer import RawAnswer, is_withdrawn, nested_fields
from cqa_models.text.blocks import prose_of, tidy
from cqa_models.text.markup import opens_as_html
from cqa_models.text.plain import plain_blocks
from transforms.dumps.dump import Dump, Location, Shape
from transforms.dumps.posts import Posts, RawQuestion
from transforms.dumps.tables import discourse
from transforms.dumps.tables.cells import list_in, tags_in, texts_in
from transforms.dumps.tables.layouts import Layout, layout_of, unknown_layout

_NO_PARENT = {"", "0", "-1", *NULL_WORDS}
_ANSWER_TYPE = "2"


def posts_in(row: Mapping[str, Any], dump: Dump) -> tuple[Shape, Location, Posts]:
    """What the row is, its thread, and its posts."""
    if not (found := layout_of(tuple(row), dump.fields)):
        raise CqaError(unknown_layout(row))
    layout, fields = found[0], Fields.of(row, found[1])
    if type(count := fields.get("answers")) in (int, str) and str(count).isdigit():
        return posts_in({name: row[name] for name in row if name != found[1]["answers"]}, dump)
    if layout.row == "topic":
        return "topic", Location(id := fields.identifier("id")), discourse.posts_in(row, id, dump)
    if layout.row == "tag":
        return "tag", Location(fields.identifier("id"), False), Posts(tags=tags_in(fields))
    shape, thread_id, posts = _READERS[layout.row](fields, layout, dump)
    if is_withdrawn(fields):
        posts = Posts(ignored=["deleted_post"])
    return shape, Location(thread_id, bool(posts.question), fields.identifier("source")), posts


def references_in(fields: Fields) -> tuple[str, ...]:
    """The references that are not blank, each a sentence a line."""
    texts = texts_in(fields, "references") if "references" in fields else ()
    return tuple(filter(None, (prose_of(plain_blocks(text, joins_lines=False)) for text in texts)))


def _thread(fields: Fields, layout: Layout, dump: Dump) -> tuple[Shape, str, Posts]:
    thread_id, answers, ignored = fields.identifier("id"), [], []
    question = _question(fields, thread_id, layout, dump)
    for number, item in enumerate(list_in(fields.get("answers", []), "answers"), 1):
        if is_missing(item) and item != "":
            continue
        if is_withdrawn(own := nested_fields(item, dump.fields)):
            ignored.append("deleted_post")
        else:
            if "answer_id" not in own:  # Its number makes no address.
                own |= {"answer_id": number, "answer_url": own.get("answer_url", question.url)}
            answers.append(RawAnswer.of(own, question.markup, dump.authors, dump.site))
    return "thread", thread_id, Posts(question, answers, tags_in(fields), ignored)


def _pair(fields: Fields, layout: Layout, dump: Dump) -> tuple[Shape, str, Posts]:
    if "parent_id" in fields and "id" in fields:
        fields.setdefault("answer_id", fields["id"])
    thread_id = fields.identifier("parent_id") or fields.identifier("id")
    question = _question(fields, thread_id, layout, dump) if _asks(fields) else None
    if not thread_id:
        if not question:
            raise CqaError("the row has no question, nor the id of one")
        asked = f"{question.title}\n{question.body}".encode(errors="ignore")
        thread_id = hashlib.sha256(asked).hexdigest()[:16]
    has_answer = all(name in fields for name in layout.needs.split()[1:])
    answers = [RawAnswer.of(fields, dump.markup, dump.authors, dump.site)] if has_answer else []
    return "pair", thread_id, Posts(question, answers, tags_in(fields), may_repeat=True)


def _post(fields: Fields, layout: Layout, dump: Dump) -> tuple[Shape, str, Posts]:
    own, parent, kind = map(fields.identifier, ("id", "parent_id", "type"))
    if kind.isdigit() and int(kind[:9]) > 2:
        return "answer", own, Posts(ignored=["other_post_type"])
    # A table of questions may call their id `question_id`, as answers call their parent.
    is_titled = "question" in fields and own in ("", parent)
    is_orphan = parent in _NO_PARENT and (not parent or bool(own))
    if kind != _ANSWER_TYPE and (is_titled or is_orphan):
        if not (thread_id := own or parent):
            raise CqaError("the row has no id")
        fields |= {
            f"question_{name}": fields[name] for name in ("score", "created") if name in fields
        }
        question = _question(fields, thread_id, layout, dump)
        return "question", thread_id, Posts(question, (), tags_in(fields))
    if not parent:
        raise CqaError("the answer has no parent id")
    fields |= {"answer": fields.get("body", ""), "answer_id": own, "answer_url": fields.get("url")}
    answer = RawAnswer.of(fields, dump.markup, dump.authors, dump.site)
    return "answer", parent, Posts(answers=[answer])


def _asks(fields: Fields) -> bool:
    return "question" in fields or "body" in fields


def _question(fields: Fields, thread_id: str, layout: Layout, dump: Dump) -> RawQuestion:
    if not _asks(fields):
        raise CqaError("the question is null")
    title, body = fields.text("question"), fields.text("body")
    if layout.is_rendered:
        title = html.unescape(title)
    elif dump.markup != "plain" and "</" in title and opens_as_html(title):
        title, body = "", title + body
    url = tidy(next(iter(texts_in(fields, "url")), "")) if "url" in fields else ""
    if url.startswith("/") and dump.site:
        url = dump.site + url
    return RawQuestion(
        title,
        body,
        dump.markup or ("rendered" if layout.is_rendered else None),
        fields.identifier("accepted_id"),
        url or (dump.link(thread_id) if thread_id else None),
        fields.number("question_score"),
        fields.label("question_created"),
        fields.text("language").lower()[:2] or None,
        references_in(fields),
        is_ordered=layout.row == "thread" and not layout.is_rendered,
    )


_READERS = {"thread": _thread, "pair": _pair, "post": _post}
