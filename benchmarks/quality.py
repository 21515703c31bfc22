"""Trains every model on some dumps, then compares every method on sets with human summaries.

    python -m benchmarks.quality SITES GOLD:WORDS[:ANSWERS]... --output DIR [OPTIONS OF cqa compare]

No model sees a gold thread: the CNN's labels come from the dumps' best answers. `salience` is left
out because its shipped weights were fitted to these sets; `cqa fit` cross-validates it.
"""

import argparse
import json
import subprocess
from collections.abc import Iterable
from itertools import compress
from pathlib import Path

from benchmarks.measure import CQA
from cqa_models import Thread
from cqa_models.methods import METHODS, MODELS
from pipelines.stages.fit import gold_set


def main() -> None:
    """Prints a table for each set, and leaves each one's run folder under the output."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites")
    parser.add_argument("gold", nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    options, for_compare = parser.parse_known_args()
    trained = options.output / "trained"
    _cqa("prepare", options.sites, "--output", trained, "--references", "best-answer")
    _cqa("train", trained, "--model", ",".join(MODELS))
    methods = ",".join(name for name in METHODS if name != "salience")
    for name in options.gold:
        gold = gold_set(name)
        threads = [thread for thread in gold.threads if thread.references]
        chosen = options.output / f"{threads[0].source}.jsonl"
        chosen.write_text("\n".join(_lines(compress(threads, gold.reported))))
        print(f"\n{name}", flush=True)
        settings = [
            "--method",
            methods,
            *(f"--{unit}={n}" for unit, n in gold.limit.items()),
            "--models",
            trained / "models",
        ]
        _cqa("compare", chosen, "--output", chosen.with_suffix(""), *settings, *for_compare)


def _lines(threads: Iterable[Thread]) -> Iterable[str]:
    for thread in threads:
        answers = [
            {"id": each.id, "best": each.best, "score": each.score, "sentences": each.sentences}
            for each in thread.answers
        ]
        fields = {name: getattr(thread, name) for name in ("id", "question", "body", "references")}
        yield json.dumps({**fields, "answers": answers})


def _cqa(*words: object) -> None:
    subprocess.run([*CQA, *map(str, words)], check=True)


if __name__ == "__main__":
    main()
