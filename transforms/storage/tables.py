"""The Parquet tables of a run folder: their columns, and the row for each record."""

from typing import Any

import pyarrow as pa
from msgspec.structs import astuple

from cqa_models.credit import moment_of
from cqa_models.rouge import COLUMNS
from cqa_models.summary import Summary
from cqa_models.thread import Answer

_TEXT, _NUMBER = pa.string(), pa.float64()
_VOTES, _MOMENT = pa.int64(), pa.timestamp("ms", "UTC")
_ANSWER = pa.struct(
    {
        "id": _TEXT,
        "url": _TEXT,
        "score": _VOTES,
        "best": pa.bool_(),
        "license": _TEXT,
        "created": _MOMENT,
        "author": _TEXT,
        "author_url": _TEXT,
    }
)
_SENTENCE = pa.struct(
    {"text": _TEXT, "answer_id": _TEXT, "position": pa.int32(), "score": _NUMBER, "block": _TEXT}
)

SUMMARIES = pa.schema(
    {
        "source": _TEXT,
        "id": _TEXT,
        "question": _TEXT,
        "summary": _TEXT,
        "words": pa.int32(),
        "method": _TEXT,
        "sentences": pa.list_(_SENTENCE),
        "markdown": _TEXT,
        "answers": pa.list_(_ANSWER),
        "answer_count": pa.int32(),
        "url": _TEXT,
        "tags": pa.list_(_TEXT),
        "score": _VOTES,
        "created": _MOMENT,
    }
)
SCORES = pa.schema(
    {
        **dict.fromkeys(["source", "id", "method"], _TEXT),
        **dict.fromkeys(["kappa", "alpha", *COLUMNS], _NUMBER),
        "summary": _TEXT,
        "words": pa.int32(),
        "fitted": pa.bool_(),
        "set": _TEXT,
    }
)
REJECTS = pa.schema(dict.fromkeys(["file", "place", "reason"], _TEXT))


def summary_row(summary: Summary) -> dict[str, Any]:
    """The row of `SUMMARIES`."""
    thread = summary.thread
    return {
        "source": thread.source,
        "id": thread.id,
        "question": thread.question,
        "summary": summary.text,
        "words": summary.words,
        "method": summary.method,
        "sentences": summary.sentences,
        "markdown": summary.markdown,
        "answers": list(map(_answer_row, summary.answers)),
        "answer_count": len(thread.answers),
        "url": thread.url,
        "tags": thread.tags,
        "score": thread.score,
        "created": moment_of(thread.created),
    }


def _answer_row(answer: Answer) -> tuple[object, ...]:
    url, license, created, author, profile = astuple(answer.credit)
    return answer.id, url, answer.score, answer.best, license, moment_of(created), author, profile
