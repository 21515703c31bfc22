"""What the benchmarks share: generated dumps, and whole runs of the product and of sumy on them."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.dumps import write_dump
from benchmarks.measure import CQA, Cost, measure


@dataclass(frozen=True)
class Bench:
    """A folder to work in, and what to make its inputs from. `threads` is the large size."""

    sites: Path
    models: Path
    threads: int
    work: Path

    def dump(self, name: str, threads: int) -> Path:
        """A dump of that many threads, in the format that the name says."""
        if not (path := self.work / str(threads) / name).exists():
            write_dump(self.sites, path, threads)
        return path

    def summarize(self, name: str, threads: int, *options: object) -> Cost:
        """`cqa summarize`, with one worker unless the options say otherwise."""
        words = [self.dump(name, threads), "--output", self.work / "out", "--workers=1", *options]
        return measure([*CQA, "summarize", *words])

    def sumy(self, name: str, threads: int) -> Cost:
        """The sumy script."""
        paths = self.dump(name, threads), self.work / "sumy.parquet"
        return measure([sys.executable, "-Wignore", "-m", "benchmarks.peers.sumy_script", *paths])


@contextmanager
def from_command_line(
    description: str, threads: int, parts: list[str]
) -> Iterator[tuple[Bench, list[str]]]:
    """The bench that the arguments describe, and the parts of the benchmark that they ask for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sites", type=Path, help="a folder of Stack Exchange sites")
    parser.add_argument("models", type=Path, help="the models folder of a run")
    parser.add_argument("--threads", type=int, default=threads)
    parser.add_argument("--only", action="append", choices=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(options.sites, options.models, options.threads, Path(work))
        yield bench, options.only or parts


def print_row(*cells: object) -> None:
    """One row of a Markdown table, as soon as it is known."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
