"""The `cqa` command: runs a subcommand, and turns whatever stops it into one line."""

import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import NoReturn

from cqa_models.errors import CqaError
from pipelines.cli import options
from pipelines.cli.terminal import StandardError
from pipelines.runtime import process
from pipelines.runtime.log import logged


def main() -> NoReturn:
    """The console script."""
    process.run_as_launcher(lambda: run(sys.argv[1:]))


def run(words: Sequence[str]) -> int:
    """Runs a command line, and gives its exit status."""
    verbose = "--verbose" in words
    process.configure()
    with closing(StandardError()) as errors, logged(verbose) as log:
        try:
            parsed = options.parse(words)
            from pipelines.cli.commands import run_command  # `--help` does not wait for Beam.

            run_command(parsed, errors, log)
        except KeyboardInterrupt:
            errors.write("cqa: stopped. The same command goes on from the last finished stage.")
            return 128 + signal.SIGINT
        except Exception as error:
            logging.getLogger(__name__).exception("cqa %s failed", words[0])
            expected = isinstance(error, CqaError | OSError)
            cause = str(error) if expected else f"{error!r}; --verbose shows where it happened"
            errors.write(f"cqa: {' '.join(cause.split())}")
            return 2 if isinstance(error, options.UsageError) else 1
    return 0
