"""Every format, method and interface, on a small input and a large one, beside the sumy script.

    python -m benchmarks.survey SITES MODELS [--threads N] [--only NAME]...

MODELS must hold all the models. sumy reads the same threads from uncompressed XML. It takes so long
that it gets fewer of them: about as many as the sites have, before a dump starts to repeat them.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import fmean

from benchmarks.bench import Bench, from_command_line, print_row
from benchmarks.exports import LAYOUTS
from benchmarks.measure import Cost, at_once, measure
from cqa_models.methods import METHODS, MODELS

SMALL, SUMY_THREADS = 100, 5000
_SITE, _PLAIN_TEXT = "Posts.xml", "yahoo.xml"
_PLAIN_FORMATS = {"Webscope": _PLAIN_TEXT, "JSON Lines": "t.jsonl", "Parquet": "t.parquet"}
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

# What is measured, the dump that it reads, and our cost for a number of threads.
Row = tuple[str, str, Callable[[int], Cost]]


def formats(bench: Bench) -> Iterator[Row]:
    """The command, with the default method."""
    for ending in ("", ".gz", ".zst", ".xz", ".bz2", ".7z", ".bz2.7z", ".zip"):
        yield f"`{_SITE}{ending}`", _SITE + ending, partial(bench.summarize, _SITE + ending)
    for name in LAYOUTS:
        yield f"`{name}`", name, partial(bench.summarize, name)
    for label, name in _PLAIN_FORMATS.items():
        yield label, name, partial(bench.summarize, name)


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
    yield "`salience`, and scoring", _SITE, partial(run, scored)
    yield "`salience` with `--models`", _SITE, partial(run, ["--models", bench.models])
    for name in [name for name in METHODS if name not in ("salience", "minilm")]:
        options: list[object] = ["--method", name, *scored * (name == "oracle")]
        if set(METHODS[name].encoders) & set(MODELS):
            options += ["--models", bench.models]
        yield f"`{name}`", _SITE, partial(run, options)


def _print_beside_sumy(row: Row, bench: Bench) -> None:
    label, dump, cost_of = row
    peer_dump = _PLAIN_TEXT if dump in _PLAIN_FORMATS.values() else _SITE
    sizes, peer_sizes = (SMALL, bench.threads), (SMALL, min(bench.threads, SUMY_THREADS))
    for name, threads in [*product([dump], sizes), *product([peer_dump], peer_sizes)]:
        bench.dump(name, threads)
    ours, peers = at_once(
        [
            lambda: [cost_of(threads) for threads in sizes],
            lambda: [bench.sumy(peer_dump, threads) for threads in peer_sizes],
        ]
    )
    further, peer = _ms_a_further_thread(ours, sizes), _ms_a_further_thread(peers, peer_sizes)
    seconds = (f"{fmean(cost.cpu for cost in each):.1f}" for each in zip(*ours, strict=True))
    ratio = f"{further:.2f}", f"{peer:.1f}", f"{peer / further:.1f}"
    print_row(label, *seconds, *ratio, f"{max(large.largest for _, large in ours):.0f}")


def _ms_a_further_thread(tries: list[list[Cost]], sizes: tuple[int, int]) -> float:
    return fmean(large.cpu - small.cpu for small, large in tries) / (sizes[1] - sizes[0]) * 1000


def main() -> None:
    """Prints the table."""
    parts = {part.__name__: part for part in (formats, interfaces, methods)}
    with from_command_line(__doc__, 20_000, list(parts)) as (bench, names):
        costs = [f"CPU s for {size:,}" for size in (SMALL, bench.threads)]
        print_row("", *costs, "ms a further thread", "sumy's ms", "ratio", "MB")
        print_row("---", *["--:"] * 6)
        for name in names:
            for row in parts[name](bench):
                _print_beside_sumy(row, bench)


if __name__ == "__main__":
    main()
