"""How direct, clean and complete summaries are, on threads with point labels.

    python -m benchmarks.points INPUT... [--models DIR] [--encoder minilm] [--round 1]

docs/salience.md defines the measures. They mean something only on sites that the models have not
seen, so fit those with `cqa fit --hold-out` first.
"""

import argparse
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cqa_models import Summarizer, Summary
from cqa_models.batch import Batch
from cqa_models.salience import labels as labels_module
from cqa_models.salience.labels import Labels
from transforms import read_threads

LABELS = Path(labels_module.__file__).parent / "data" / "labels"


class Measures(NamedTuple):
    """Of one summary, or their means."""

    direct: float
    clean: float
    covered: float
    words: float


def labels_of(*rounds: int) -> dict[tuple[str, str], Labels]:
    """The project's labels that have a point, of these rounds of labelling or of all."""
    rows = (json.loads(line) for path in LABELS.glob("*") for line in path.read_text().splitlines())
    wanted = (row for row in rows if row["points"] and row["round"] in (rounds or [row["round"]]))
    return {(row["source"], row["id"]): Labels.from_json(row) for row in wanted}


def measures_of(summary: Summary, labels: Labels) -> Measures:
    """The summary must be of the thread that was labelled."""
    batch = Batch([summary.thread], code_rows=True)
    return measures_by_row(shown_rows(summary, batch), batch, labels, summary.words)


def shown_rows(summary: Summary, batch: Batch) -> list[int]:
    """The rows of its thread's batch that a summary shows, those in lists and tables too."""
    answer_ids = [batch.answers[answer].id for answer in batch.answer]
    places = zip(answer_ids, batch.position.tolist(), strict=True)
    row_at, shown = {place: row for row, place in enumerate(places)}, []
    for sentence in summary.sentences:
        shown.append(row := row_at[sentence.answer_id, sentence.position])
        while sentence.block and (row := row + 1) < len(batch) and batch.position[row]:
            if batch.texts[row] not in sentence.block:
                break
            shown.append(row)
    return shown


def measures_by_row(shown: list[int], batch: Batch, labels: Labels, words: int) -> Measures:
    """The measures of a summary that shows these rows, in this order."""
    number = labels.numbers_in(batch, 0)

    def dangles(row: int) -> bool:
        if batch.position[row]:
            return number[row] in labels.leans and row - 1 not in shown
        follows_code = batch.block[row] > batch.first_blocks[batch.answer[row]] and (
            batch.blocks[batch.block[row] - 1].kind == "code"
        )
        return number[row] in labels.leans and not follows_code

    weights = 1 / np.arange(1, len(labels.points) + 1)
    is_stated = [any(number[row] in point for row in shown) for point in labels.points]
    return Measures(
        any(number[shown[0]] in point for point in labels.points) and not dangles(shown[0]),
        not any(number[row] in labels.noise or dangles(row) for row in shown),
        weights @ is_stated / weights.sum(),
        words,
    )


def mean_measures(
    summaries: Iterable[Summary], labels: Mapping[tuple[str, str], Labels]
) -> Measures:
    """Over summaries of labelled threads."""
    each = [measures_of(s, labels[s.thread.source, s.thread.id]) for s in summaries]
    return Measures(*np.mean(each, axis=0).tolist())


def main() -> None:
    """Prints the means."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--round", type=int, action="append", default=[])
    for name, kind in {"method": str, "models": str, "encoder": str, "words": int}.items():
        parser.add_argument(f"--{name}", type=kind, default=argparse.SUPPRESS)
    settings = vars(parser.parse_args())
    labels, inputs = labels_of(*settings.pop("round")), settings.pop("inputs")
    threads = [each for each in read_threads(*inputs) if (each.source, each.id) in labels]
    means = mean_measures(Summarizer(**settings).summarize_threads(threads), labels)
    print(len(threads), "threads:", ", ".join(f"{n} {v:.3f}" for n, v in means._asdict().items()))


if __name__ == "__main__":
    main()
