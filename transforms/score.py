"""Scoring summaries against their threads' references."""

import functools
from collections.abc import Iterator
from typing import Any

import apache_beam as beam

from cqa_models.rouge import References
from cqa_models.summary import Summary

# A batch's threads come round once for each configuration.
_references = functools.lru_cache(maxsize=512)(References)


class ScoreSummaries(beam.PTransform):
    """Gives a row of the `scores` table, as a dict, for each summary that has references."""

    def expand(self, summaries: beam.PCollection) -> beam.PCollection:
        """Summaries to rows."""
        return summaries | beam.FlatMap(score_rows)


def score_rows(summary: Summary) -> Iterator[dict[str, Any]]:
    """The summary's row, if it has references."""
    thread = summary.thread
    if thread.references:
        yield {
            "source": thread.source,
            "id": thread.id,
            "method": summary.method,
            "kappa": summary.kappa,
            "alpha": summary.alpha,
            **_references(thread.references).score(summary.prose),
            "summary": summary.text or None,
            "words": summary.words,
            "fitted": summary.was_fitted,
            "set": thread.gold_set or None,
        }
