"""A Discourse topic. Only what any visitor may see is read."""

from collections.abc import Mapping
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.fields import Fields
from cqa_models.raw_answer import RawAnswer
from transforms.dumps.dump import Dump
from transforms.dumps.posts import Posts, RawQuestion

# Any other type is a notice, or is private to the staff.
_ORDINARY_POST = 1
_LIKE = 2
_READ = ("id", "cooked", "created_at", "username", "post_number")


def posts_in(topic: Mapping[str, Any], topic_id: str, dump: Dump) -> Posts:
    """Its first post is the question. A later page of a topic has only answers."""
    try:
        return _posts_in(topic, topic_id, dump)
    except (TypeError, ValueError, OverflowError, AttributeError, KeyError) as error:
        raise CqaError("its post_stream is not that of a Discourse topic") from error


def _posts_in(topic: Mapping[str, Any], topic_id: str, dump: Dump) -> Posts:
    stream, markup = topic["post_stream"], dump.markup or "rendered"
    question, answers, ignored = None, [], []
    whole_topic = _why_unseen(topic)
    for post in stream["posts"]:
        own = Fields.of(post, {name: name for name in _READ if name in post})
        likes = 0
        for action in post.get("actions_summary") or ():
            likes += int(action.get("count") or 0) if int(action["id"]) == _LIKE else 0
        if reason := whole_topic or _why_unseen(post):
            ignored.append(reason)
        elif int(post["post_number"]) == 1:
            question = RawQuestion(
                Fields(title=topic.get("title") or "").text("title"),
                own.text("cooked"),
                markup,
                url=dump.link(topic_id, "t"),
                score=likes,
                created=own.label("created_at"),
                post_count=len(stream.get("stream") or ()),
            )
        else:
            best, credit = bool(post.get("accepted_answer")), _credit(own, topic_id, dump)
            answers.append(
                RawAnswer(own.text("cooked"), own.identifier("id"), best, likes, markup, credit)
            )
    tags = [str(tag["name"] if isinstance(tag, dict) else tag) for tag in topic.get("tags") or ()]
    return Posts(question, answers, tags, ignored, may_repeat=True)


def _credit(post: Fields, topic_id: str, dump: Dump) -> tuple[str | None, ...]:
    url, name = dump.link(topic_id, "t"), post.label("username") if dump.authors else None
    url = f"{url}/{post.label('post_number')}" if dump.site else url
    return url, None, post.label("created_at"), name, name and dump.site and f"{dump.site}/u/{name}"


def _why_unseen(item: Mapping[str, Any]) -> str | None:
    """Why a topic or a post is left out, if it is."""
    if item.get("deleted_at") or item.get("user_deleted") or item.get("hidden"):
        return "deleted_post"
    if item.get("archetype") == "private_message":
        return "private_message"
    kind = int(item.get("post_type", _ORDINARY_POST))
    return None if kind == _ORDINARY_POST else "other_post_type"
