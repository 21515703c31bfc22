"""Every format, method and interface, on a small input and a large one, beside the sumy script.

    python -m benchmarks.survey SITES MODELS [--threads N] [--only NAME]...

MODELS must hold all the models. sumy reads the same threads from uncompressed XML.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.bench import Bench, from_command_line, print_row
from benchmarks.exports import LAYOUTS
from benchmarks.measure import Cost, measure
from cqa_models.methods import METHODS, MODELS

SMALL = 100
_SITE, _PLAIN_TEXT = "Posts.xml", "yahoo.xml"
_PROGRAMS = {
    "`summarize_threads`": """
import sys
from cqa_models import Summarizer
from transforms import read_threads
Summarizer().summarize_threads(read_threads(sys.argv[1]))
""",
    "The PTransforms": """
import sys, apache_beam as beam
from transforms import ReadThreads, Summarize, WriteSummaries
with beam.Pipeline("FnApiRunner") as pipeline:
    pipeline | ReadThreads(sys.argv[1]) | Summarize() | WriteSummaries(sys.argv[2])
""",
}

# What is measured, the dump that sumy reads, and our cost for a number of threads.
Row = tuple[str, str, Callable[[int], Cost]]


def formats(bench: Bench) -> Iterator[Row]:
    """The command, with the default method."""
    for ending in ("", ".gz", ".zst", ".xz", ".bz2", ".7z", ".bz2.7z", ".zip"):
        yield f"`{_SITE}{ending}`", _SITE, partial(bench.typical, _SITE + ending)
    for name in LAYOUTS:
        yield f"`{name}`", _SITE, partial(bench.typical, name)
    plain = {"Webscope": _PLAIN_TEXT, "JSON Lines": "t.jsonl", "Parquet": "t.parquet"}
    for label, name in plain.items():
        yield label, _PLAIN_TEXT, partial(bench.typical, name)


def interfaces(bench: Bench) -> Iterator[Row]:
    """Programs as in the manual, with the default method."""

    def run(program: str, threads: int) -> Cost:
        paths = bench.dump(_SITE, threads), bench.work / "mine"
        return measure([sys.executable, "-c", program, *paths])

    for label, program in _PROGRAMS.items():
        yield label, _SITE, partial(run, program)


def methods(bench: Bench) -> Iterator[Row]:
    """The command. `minilm` is left out, as it would take longer than all the rest together."""

    def run(options: list[object], threads: int) -> Cost:
        return bench.summarize(_SITE, threads, *options)

    scored: list[object] = ["--references=best-answer"]
    yield "`salience`, and scoring", _SITE, lambda threads: bench.typical(_SITE, threads, *scored)
    yield "`salience` with `--models`", _SITE, partial(run, ["--models", bench.models])
    for name in [name for name in METHODS if name not in ("salience", "minilm")]:
        options: list[object] = ["--method", name, *scored * (name == "oracle")]
        if set(METHODS[name].encoders) & set(MODELS):
            options += ["--models", bench.models]
        yield f"`{name}`", _SITE, partial(run, options)


def main() -> None:
    """Prints the table."""
    parts = {part.__name__: part for part in (formats, interfaces, methods)}
    with from_command_line(__doc__, 10_000, list(parts)) as (bench, names):
        sizes = SMALL, bench.threads
        costs = [f"CPU s for {size:,}" for size in sizes]
        print_row("", *costs, "ms a further thread", "sumy's ms", "ratio", "MB")
        print_row("---", *["--:"] * 6)
        for name in names:
            for label, dump, cost_of in parts[name](bench):
                small, large = map(cost_of, sizes)
                ours, peer = (
                    (second.cpu - first.cpu) / (bench.threads - SMALL) * 1000
                    for first, second in [(small, large), [bench.sumy(dump, n) for n in sizes]]
                )
                figures = f"{small.cpu:.1f} {large.cpu:.1f} {ours:.2f} {peer:.1f} {peer / ours:.1f}"
                print_row(label, *figures.split(), f"{large.largest:.0f}")


if __name__ == "__main__":
    main()
