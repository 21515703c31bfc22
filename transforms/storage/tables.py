"""The Parquet tables of a run folder: their columns, and the row for each record."""

from typing import Any

import pyarrow as pa

from cqa_models.rouge import COLUMNS
from cqa_models.summary import Summary

_TEXT, _NUMBER = pa.string(), pa.float64()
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
        "url": _TEXT,
        "tags": pa.list_(_TEXT),
    }
)
SCORES = pa.schema(
    {
        **dict.fromkeys(["source", "id", "method"], _TEXT),
        **dict.fromkeys(["kappa", "alpha", *COLUMNS], _NUMBER),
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
        "url": thread.url,
        "tags": thread.tags,
    }
