"""The product beside its peers, as whole processes on the same input, in one run.

    python -m benchmarks.speed SITES MODELS [--only NAME]...

SITES is a folder of Stack Exchange sites, and MODELS the `models` folder of a run that trained
the auto-encoders. `benchmarks.training` does the same for training.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.dumps import write_dump
from benchmarks.measure import CQA, Cost, measure
from benchmarks.peers import sumy_script
from cqa_models import Summarizer
from cqa_models.text.blocks import prose_of
from transforms import read_threads

PYTHON = sys.executable
KAPPAS = [round(0.1 * step, 1) for step in range(1, 11)]

# What was measured, its peer, and the cost of the same amount of work by each.
Row = tuple[str, str, Cost, Cost]


@dataclass(frozen=True)
class Bench:
    """The rows of the table, a method each."""

    sites: Path
    models: Path
    threads: int
    peer_threads: int
    work: Path

    def stack_exchange(self) -> Iterator[Row]:
        """The default method against sumy."""
        peer, one = self._sumy("Posts.xml"), self._summarize("Posts.xml", self.threads)
        yield "summarize, Stack Exchange", "sumy", one, peer

    def workers(self) -> Iterator[Row]:
        """Two cores against one. Its clock ratio needs an idle machine."""
        one, two = (self._summarize("Posts.xml", self.threads, f"--workers={n}") for n in (1, 2))
        yield "summarize, two workers", "one worker", two, one

    def mix(self) -> Iterator[Row]:
        """The two auto-encoders against sumy."""
        peer = self._sumy("Posts.xml")
        mix = self._summarize(
            "Posts.xml", self.peer_threads, "--method=mix", "--models", self.models
        )
        yield "summarize --method mix", "sumy", _scaled(mix, self.threads / self.peer_threads), peer

    def webscope(self) -> Iterator[Row]:
        """The default method against sumy."""
        ours = self._summarize("yahoo.xml", self.threads)
        yield "summarize, Webscope", "sumy", ours, self._sumy("yahoo.xml")

    def python(self) -> Iterator[Row]:
        """One call a thread, in this process, each thread seen once."""
        threads = [each for each in read_threads(self.sites) if each.answers]
        usual = [(each.question, [prose_of(a.blocks) for a in each.answers]) for each in threads]
        pooled = [answer for _, answers in usual for answer in answers]
        # sumy takes the square of a thread's size, so a short run gives it less than we take.
        fewer = 1000 if self.peer_threads == self.threads else 200
        ours, peers = Summarizer().summarize, lambda _, answers: sumy_script.summarize(answers)
        yield (
            "Summarizer.summarize, usual threads",
            "sumy's LexRank",
            _timed(ours, usual[::5], warm_up=usual[1:50:5]),
            _timed(peers, usual[::5], warm_up=usual[1:50:5]),
        )
        yield (
            "Summarizer.summarize, 1,000 answers",
            f"sumy's LexRank, {fewer:,} answers",
            _timed(ours, [(usual[0][0], pooled[:1000])]),
            _timed(peers, [(usual[0][0], pooled[:fewer])]),
        )

    def prepare(self) -> Iterator[Row]:
        """Against tf.Transform alone, whose tokens are made beforehand and not timed."""
        dump, tokens = self._dump("Posts.xml", 2 * self.peer_threads), self.work / "tokens.arrow"
        peer = [PYTHON, "-m", "benchmarks.peers.tft_alone"]
        measure([*peer, "tokenize", dump, tokens])
        ours = measure([*CQA, "prepare", dump, "--workers=1", "--output", self.work / "prepared"])
        yield (
            "prepare",
            "tf.Transform alone",
            ours,
            measure([*peer, "run", tokens, self.work / "tft"]),
        )

    def compare(self) -> Iterator[Row]:
        """Ten values of kappa in one pass, against ten runs that are each scored by a loop."""
        dump, output = self._dump("Posts.xml", self.peer_threads // 10), self.work / "compared"
        words = [dump, "--method=tfidf", "--references=best-answer", "--workers=1"]
        sweep = f"--kappa={','.join(map(str, KAPPAS))}"
        ours = measure([*CQA, "compare", *words, sweep, "--output", output])
        peer = measure([PYTHON, "-m", "benchmarks.peers.ten_runs", dump, output, *KAPPAS])
        yield "compare, 10 values of kappa", "ten runs and rouge-score", ours, peer

    def start_up(self) -> Iterator[Row]:
        """The least of five tries each."""
        peer = min(measure([PYTHON, "-c", "import apache_beam"]) for _ in range(5))
        yield "--help", "import apache_beam", min(measure([*CQA, "--help"]) for _ in range(5)), peer
        small = min(self._summarize("Posts.xml", 100) for _ in range(5))
        yield "summarize, 100 threads", "import apache_beam", small, peer

    def _dump(self, name: str, threads: int) -> Path:
        if not (path := self.work / str(threads) / name).exists():
            write_dump(self.sites, path, threads)
        return path

    def _summarize(self, name: str, threads: int, *options: object) -> Cost:
        words = [self._dump(name, threads), "--output", self.work / "out", "--workers=1", *options]
        return measure([*CQA, "summarize", *words])

    def _sumy(self, name: str) -> Cost:
        script = [PYTHON, "-W", "ignore", "-m", "benchmarks.peers.sumy_script"]
        cost = measure([*script, self._dump(name, self.peer_threads), self.work / "sumy.parquet"])
        return _scaled(cost, self.threads / self.peer_threads)


def _scaled(cost: Cost, factor: float) -> Cost:
    return cost._replace(cpu=cost.cpu * factor, wall=cost.wall * factor)


def _timed(
    call: Callable[..., object], calls: Sequence[tuple], warm_up: Sequence[tuple] = ()
) -> Cost:
    for arguments in warm_up:
        call(*arguments)
    cpu, wall = time.process_time(), time.perf_counter()
    for arguments in calls:
        call(*arguments)
    return Cost(time.process_time() - cpu, time.perf_counter() - wall, 0, 0)


def main() -> None:
    """Prints the table, in Markdown, a row at a time."""
    names = [name for name in vars(Bench) if callable(vars(Bench)[name]) and name[0] != "_"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("--threads", type=int, default=100_000)
    parser.add_argument("--peer-threads", type=int, help="give slow programs fewer, and scale up")
    parser.add_argument("--only", action="append", choices=names)
    options = parser.parse_args()
    print("| work | peer | CPU s | peer's | CPU ratio | clock ratio | MB | peer's |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as work:
        sizes = options.threads, options.peer_threads or options.threads
        bench = Bench(options.sites, options.models, *sizes, Path(work))
        for name in options.only or names:
            for label, against, ours, peer in getattr(bench, name)():
                memory = " | ".join(f"{c.largest:.0f}" if c.largest else "" for c in (ours, peer))
                print(
                    f"| {label} | {against} | {ours.cpu:.2f} | {peer.cpu:.2f} | "
                    f"{peer.cpu / ours.cpu:.2f} | {peer.wall / ours.wall:.2f} | {memory} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
