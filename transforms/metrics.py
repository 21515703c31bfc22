"""Counters under `cqa` in Beam's metrics, which a runner's console shows while a job runs.

Work that is retried may count twice. The counts of `run.json` do not.
"""

from collections.abc import Sequence

from apache_beam.metrics import Metrics

from cqa_models.summary import Summary
from transforms.dumps.dump import Dropped


def count(name: str, amount: int = 1) -> None:
    """Adds to a counter."""
    if amount:
        Metrics.counter("cqa", name).inc(amount)


def count_dropped(dropped: Dropped) -> None:
    """Counts it under its fate, such as `skipped`, and under `skipped_REASON`."""
    count(dropped.fate)
    if dropped.fate != "rejected":  # Those reasons are sentences.
        count(f"{dropped.fate}_{dropped.reason}")


def count_summaries(summaries: Sequence[Summary]) -> None:
    """Counts those that have a sentence, and the others as skipped."""
    empty = [summary for summary in summaries if not summary.sentences]
    count("summarized", len(summaries) - len(empty))
    for summary in empty:
        count_dropped(Dropped.for_empty(summary.thread))
