"""The product beside its peers, as whole processes on the same input, in one run.

    python -m benchmarks.speed SITES MODELS [--threads N] [--only NAME]...

MODELS must hold the auto-encoders. `benchmarks.training` does the same for training.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.bench import Bench, from_command_line, print_row
from benchmarks.measure import CQA, Cost, measure, medians
from benchmarks.peers import sumy_script
from cqa_models import Summarizer
from cqa_models.text.blocks import prose_of
from transforms import read_threads

PYTHON = sys.executable
KAPPAS = [round(0.1 * step, 1) for step in range(1, 11)]
_CALLS_A_TURN = 100

# What was measured, its peer, and the cost of the same work by each.
Row = tuple[str, str, Cost, Cost]
Call = tuple[str, list[str]]


def stack_exchange(bench: Bench) -> Iterator[Row]:
    """The default method, and the two auto-encoders."""
    dump = "Posts.xml", bench.threads
    ours, peer = _beside_sumy(bench, *dump)
    yield "summarize, Stack Exchange", "sumy", ours, peer
    mix = bench.summarize(*dump, "--method=mix", "--models", bench.models)
    yield "summarize --method mix", "sumy", mix, peer


def workers(bench: Bench) -> Iterator[Row]:
    """Two cores against one, by turns."""
    dump = "Posts.xml", bench.threads
    one, two = medians([partial(bench.summarize, *dump, f"--workers={n}") for n in (1, 2)])
    yield "summarize, two workers", "one worker", two, one


def webscope(bench: Bench) -> Iterator[Row]:
    """The default method."""
    ours, peer = _beside_sumy(bench, "yahoo.xml", bench.threads)
    yield "summarize, Webscope", "sumy", ours, peer


def calls(bench: Bench) -> Iterator[Row]:
    """One call a thread, in this process. The first threads only warm both up."""
    threads = [each for each in read_threads(bench.sites) if each.answers]
    every = [(each.question, [prose_of(a.blocks) for a in each.answers]) for each in threads]
    _by_turns(every[:_CALLS_A_TURN])
    rest = every[_CALLS_A_TURN:]
    longer = [call for call in rest if len(call[1]) >= 3]
    for label, some in {"every thread": rest, "3 answers or more": longer}.items():
        yield f"{len(some):,} calls, {label}", "sumy's LexRank", *_by_turns(some)
    pooled = [answer for _, answers in rest for answer in answers][: bench.threads // 100]
    yield f"1 call, {len(pooled):,} answers", "sumy's LexRank", *_by_turns([(rest[0][0], pooled)])


def prepare(bench: Bench) -> Iterator[Row]:
    """Against tf.Transform alone, whose tokens are made beforehand and not timed."""
    dump, tokens = bench.dump("Posts.xml", bench.threads // 10), bench.work / "tokens.arrow"
    script = [PYTHON, "-m", "benchmarks.peers.tft_alone"]
    measure([*script, "tokenize", dump, tokens])
    ours = measure([*CQA, "prepare", dump, "--workers=1", "--output", bench.work / "prepared"])
    peer = measure([*script, "run", tokens, bench.work / "tft"])
    yield "prepare", "tf.Transform alone", ours, peer


def compare(bench: Bench) -> Iterator[Row]:
    """Ten values of kappa in one pass, against ten runs that are each scored by a loop."""
    dump, output = bench.dump("Posts.xml", bench.threads // 100), bench.work / "compared"
    words = [dump, "--method=tfidf", "--references=best-answer", "--workers=1"]
    sweep = f"--kappa={','.join(map(str, KAPPAS))}"
    ours = measure([*CQA, "compare", *words, sweep, "--output", output])
    peer = measure([PYTHON, "-m", "benchmarks.peers.ten_runs", dump, output, *KAPPAS])
    yield "compare, 10 values of kappa", "ten runs and rouge-score", ours, peer


def start_up(bench: Bench) -> Iterator[Row]:
    """The least of five tries each."""
    peer = min(measure([PYTHON, "-c", "import apache_beam"]) for _ in range(5))
    yield "--help", "import apache_beam", min(measure([*CQA, "--help"]) for _ in range(5)), peer
    small = min(bench.summarize("Posts.xml", 100) for _ in range(5))
    yield "summarize, 100 threads", "import apache_beam", small, peer


def _beside_sumy(bench: Bench, name: str, threads: int) -> list[Cost]:
    return medians([partial(run, name, threads) for run in (bench.summarize, bench.sumy)])


def _by_turns(calls: Sequence[Call]) -> tuple[Cost, Cost]:
    """Ours and sumy's. They take turns, so that a slow spell of the machine falls on both."""
    functions: list[Callable[[str, list[str]], object]] = [
        Summarizer().summarize,
        lambda _, answers: sumy_script.summarize(answers),
    ]
    seconds = np.zeros((2, 2))
    for start in range(0, len(calls), _CALLS_A_TURN):
        for function, total in zip(functions, seconds, strict=True):
            total -= time.process_time(), time.perf_counter()
            for call in calls[start : start + _CALLS_A_TURN]:
                function(*call)
            total += time.process_time(), time.perf_counter()
    ours, peer = (Cost(cpu, wall, 0, 0) for cpu, wall in seconds)
    return ours, peer


def main() -> None:
    """Prints the table."""
    each_part = stack_exchange, webscope, workers, calls, prepare, compare, start_up
    parts = {part.__name__: part for part in each_part}
    with from_command_line(__doc__, 100_000, list(parts)) as (bench, names):
        print_row("work", "peer", "CPU s", "peer's", "CPU ratio", "clock ratio", "MB", "peer's")
        print_row("---", "---", *["--:"] * 6)
        for name in names:
            for label, against, ours, peer in parts[name](bench):
                figures = ours.cpu, peer.cpu, peer.cpu / ours.cpu, peer.wall / ours.wall
                memory = (f"{cost.largest:.0f}" if cost.largest else "" for cost in (ours, peer))
                print_row(label, against, *(f"{each:.2f}" for each in figures), *memory)


if __name__ == "__main__":
    main()
