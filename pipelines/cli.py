"""The `cqa` command: runs a subcommand, and turns whatever stops it into one line."""

import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from cqa_models.errors import CqaError
from pipelines import options, process, terminal


def main() -> NoReturn:
    """The console script."""
    process.run_as_launcher(run)


def run(words: Sequence[str]) -> int:
    """Runs a command line, and gives its exit status."""
    verbose = "--verbose" in words
    process.configure(verbose)
    try:
        parsed = options.parse(words)
        process.import_lightly("apache_beam")  # With any of its options, it is already whole.
        pkgutil.resolve_name(f"pipelines.commands.{parsed.command}:{parsed.command}")(parsed)
        sys.stdout.flush()
    except KeyboardInterrupt:
        terminal.note("cqa: stopped. The same command goes on from the last finished stage.")
        return 128 + signal.SIGINT
    except BrokenPipeError:  # As under `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if verbose:
            raise
        expected = isinstance(error, CqaError | OSError)
        cause = str(error) if expected else f"{error!r}; --verbose shows where it happened"
        terminal.note(f"cqa: {' '.join(cause.split())}")
        return 2 if isinstance(error, options.UsageError) else 1
    return 0
