"""The layouts of an export, each known by the names of its columns. A new one is a row here."""

import functools
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cqa_models.fields import Chosen, Names, listed, plain_name
from cqa_models.raw_answer import ANSWER_FIELDS


class Layout(NamedTuple):
    """A way to lay threads out in rows.

    Attributes:
        row: What one is. A `pair` is an answer with its question, and a `topic` is Discourse's.
        needs: The fields that must have a column.
        marks: The plain names of further columns that it must have.
        is_rendered: Whether its text is a site's HTML, and its answers have no order of their own.
    """

    row: Literal["thread", "topic", "pair", "post", "tag"]
    needs: str
    names: Names
    marks: str = ""
    is_rendered: bool = False


_TITLES = "questiontitle title subject question questiontext"
_BODIES = "body text content message html postbody posttext postcontent description"
_PARENTS = "questionid qid parentid parent threadid topicid"
_ABOUT = {
    "accepted_id": "acceptedanswerid bestanswerid acceptedid solutionid",
    "tags": "tags questiontags tag tagname",
    "url": "url link questionurl permalink",
    "language": "language lang",
    "references": "references",
    "source": "site",
}
_THREAD = {
    "id": f"id {_PARENTS}",
    "question": f"question {_TITLES}",
    "answers": "answers replies responses",
    "body": f"questionbody {_BODIES}",
    **_ABOUT,
    "source": "source",
    "question_score": "questionscore score votes",
    "question_created": "creationdate createdat created date",
    "deleted": ANSWER_FIELDS["deleted"],
    "hidden": ANSWER_FIELDS["hidden"],
}
# pandas names a join's second `id` `id.1` or `id_y`.
_PAIR = {
    "parent_id": f"{_PARENTS} idx",
    "id": "id",
    "question": _TITLES,
    "answer_id": "answerid aid id1 idy",
    "answer": "answerbody answertext answer abody reply response body1 bodyy",
    "body": f"questionbody qbody bodyx {_BODIES} question questiontext",
    "answer_url": "answerurl answerlink",
    **_ABOUT,
    **ANSWER_FIELDS,
    "question_score": "questionscore qscore scorex score",
    "question_created": "questioncreationdate questiondate creationdatex creationdate",
}
_POST = {
    "parent_id": f"parentid {_PARENTS} replyto inreplyto",
    "id": "id answerid postid",
    "question": _TITLES,
    "body": f"{_BODIES} answerbody answertext answer questionbody question questiontext",
    "type": "posttypeid posttype",
    **_ABOUT,
    **ANSWER_FIELDS,
}
_PAIR_IN_BODY = _PAIR | {"answer": _BODIES, "body": "questionbody qbody"}

# fmt: off
LAYOUTS = [
    # Discourse
    Layout("topic", "id", Names({"id": "id"}), "poststream", is_rendered=True),
    # Stack Exchange's API, whose unanswered questions have no `answers`
    Layout("thread", "id question", Names(_THREAD), "questionid link tags", is_rendered=True),
    # Hugging Face's stack-exchange-preferences
    Layout("thread", "id body answers", Names(
        _THREAD | {"question": "title", "body": "question", "url": "metadata"}
    ), "qid metadata", is_rendered=True),
    # A table of posts, even if it counts their `replies`
    Layout("post", "id parent_id body", Names(_POST), "parentid"),
    # Any other whole threads
    Layout("thread", "question answers", Names(_THREAD)),
    # A join of questions and answers
    Layout("pair", "question answer", Names(_PAIR)),
    Layout("pair", "question answer answer_id", Names(_PAIR_IN_BODY)),
    Layout("pair", "body answer", Names(_PAIR), "questionbody"),
    # Other posts, answers or questions: Data Explorer, BigQuery, Kaggle and forums' databases
    Layout("post", "parent_id body", Names(_POST)),
    Layout("post", "id question", Names(_POST)),
    Layout("post", "parent_id question", Names(_POST)),
    # Kaggle's Tags.csv
    Layout("tag", "id tags", Names({"id": "questionid postid id", "tags": "tag"})),
]
# fmt: on


@functools.lru_cache(maxsize=256)
def layout_of(found: tuple[str, ...], chosen: Chosen) -> tuple[Layout, dict[str, str]] | None:
    """The first layout that fits these columns, and each of its fields' column."""
    plain = set(map(plain_name, found))
    for layout in LAYOUTS:
        columns = layout.names.columns_in(found, chosen)
        if plain >= set(layout.marks.split()) and columns.keys() >= set(layout.needs.split()):
            return layout, columns
    return None


def unknown_layout(found: Iterable[str]) -> str:
    """What to say of columns that fit no layout."""
    return (
        f"its columns ({listed(found)}) are not those of threads. Say which is which, as in "
        "`cqa summarize INPUT --output out --field question=COLUMN --field answer=COLUMN` for a "
        "row an answer. A row a post needs id, parent_id and body, and a row a thread needs "
        "question and answers"
    )
