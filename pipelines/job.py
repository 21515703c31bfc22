"""What the commands share: a locked run folder, a runner, scratch space and the input."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import apache_beam as beam

from pipelines import progress, terminal
from pipelines.folder import RunFolder
from pipelines.ledger import Ledger, fingerprint, stamps
from pipelines.runners import Runner
from transforms import Reading, files
from transforms.inputs import find_dumps
from transforms.references import BEST_ANSWER, ReferenceSource
from transforms.scanning import text_bytes
from transforms.tally import Tally

# Beam's options may hold keys and tokens, so `run.json` records only these.
_RECORDED_BEAM_OPTIONS = ("runner", "project", "region", "parallelism", "job_name")


@dataclass
class Job:
    """One command at work on a run folder."""

    options: argparse.Namespace
    runner: Runner
    ledger: Ledger
    reading: Reading

    @cached_property
    def input_mark(self) -> str:
        """The fingerprint of the threads that are read."""
        paths = [path for dump in self.reading.dumps for path in dump.paths]
        return fingerprint(stamps(*paths), self.options.limit)

    @property
    def references_mark(self) -> str:
        """The fingerprint of the references that they are given."""
        name = self.options.references
        return fingerprint(name if name == BEST_ANSWER else stamps(name))

    def run_pipeline(
        self, label: str, build: Callable[[beam.Pipeline, Reading], object], half: int | None = None
    ) -> None:
        """Runs a pipeline over the input, showing progress. See `ReferenceSource` for `half`."""
        references = replace(self.reading.references, half=half)
        size = sum(dump.size for dump in self.reading.dumps)
        with tempfile.NamedTemporaryFile(prefix="cqa-progress-") as shared:
            tally = Tally(Path(shared.name) if self.runner.is_local else None)
            reading = replace(self.reading, references=references, tally=tally)
            try:
                with progress.watching(tally, size, label):
                    self.runner.run(
                        lambda pipeline: build(pipeline, reading), text_bytes(reading.dumps)
                    )
            finally:
                if self.runner.waits:
                    files.remove(reading.scratch)


@contextmanager
def job_for(options: argparse.Namespace) -> Iterator[Job]:
    """Checks the input, and only then touches the run folder."""
    runner = Runner(options.beam, getattr(options, "workers", None))
    folder = RunFolder(files.absolute(options.output))
    scratch = _scratch_folder(getattr(options, "scratch", None), folder, runner)
    recorded = {name: options.beam[name] for name in _RECORDED_BEAM_OPTIONS if name in options.beam}
    header = {"command": options.command, "options": {**vars(options), "beam": recorded}}
    reading = Reading([], scratch)
    if "inputs" in options:
        dumps = find_dumps(options.inputs, options.site_url, _note_passed_over)
        references = ReferenceSource.named(options.references, dumps)
        reading = Reading(dumps, scratch, references, options.limit, bodies=False)
        header["inputs"] = [
            {"source": dump.source, "format": dump.format, "bytes": dump.size, "paths": dump.paths}
            for dump in dumps
        ]
    with folder.locked():
        ledger = Ledger(folder, header)
        files.remove(scratch)
        yield Job(options, runner, ledger, reading)


def _scratch_folder(asked: str | None, folder: RunFolder, runner: Runner) -> str:
    if not asked and (files.is_local(folder.path) or not runner.is_local):
        return f"{folder.work}/scratch"
    # The same name each time, so that a rerun clears what a killed run left.
    return f"{files.absolute(asked or tempfile.gettempdir())}/cqa-{fingerprint(folder.path)}"


def _note_passed_over(cause: str) -> None:
    terminal.note(f"Passed over: {cause}")
