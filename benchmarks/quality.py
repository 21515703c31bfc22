"""Trains every model on some dumps, then compares every method on sets with human summaries.

    python -m benchmarks.quality SITES GOLD:WORDS[:ANSWERS]... --output DIR [OPTIONS OF cqa compare]

No model sees a gold thread: the CNN's labels come from the dumps' best answers. `salience` is left
out because its shipped weights were fitted to these sets; `cqa fit` cross-validates it.
"""

import argparse
import subprocess
from pathlib import Path

from benchmarks.measure import CQA
from cqa_models.methods import METHODS, MODELS


def main() -> None:
    """Prints a table for each set, and leaves both run folders under the output."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites")
    parser.add_argument("gold", nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    options, for_compare = parser.parse_known_args()
    trained = options.output / "trained"
    _cqa("prepare", options.sites, "--output", trained, "--references", "best-answer")
    _cqa("train", trained, "--model", ",".join(MODELS))
    methods = ",".join(name for name in METHODS if name != "salience")
    settings = ["--method", methods, "--models", trained, *for_compare]
    _cqa("compare", *options.gold, "--output", options.output / "compared", *settings)


def _cqa(*words: object) -> None:
    subprocess.run([*CQA, *map(str, words)], check=True)


if __name__ == "__main__":
    main()
