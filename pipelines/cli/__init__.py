"""The `cqa` command: runs a subcommand, and turns whatever stops it into one line."""

import argparse
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import NoReturn

from cqa_models.errors import CqaError
from pipelines.cli import options
from pipelines.cli.terminal import StandardError
from pipelines.runtime import process, workarounds
from pipelines.runtime.log import Log, logged


def main() -> NoReturn:
    """The console script."""
    process.run_as_launcher(lambda: run(sys.argv[1:]))


def run(words: Sequence[str]) -> int:
    """Runs a command line, and gives its exit status."""
    verbose = "--verbose" in words
    process.configure()
    with closing(StandardError()) as errors, logged(verbose) as log:
        try:
            _dispatch(options.parse(words), errors, log)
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


def _dispatch(parsed: argparse.Namespace, errors: StandardError, log: Log) -> None:
    """Each command imports only what it needs, as Beam alone takes seconds."""
    if parsed.beam:
        from pipelines.runtime.runners import use_file_system_options

        use_file_system_options(parsed.beam)
    if parsed.command == "show":
        from pipelines.cli.show import show

        show(parsed.output, " ".join(parsed.wanted), parsed.count)
    elif parsed.command == "export":
        from pipelines.cli.export import export

        export(parsed.output, parsed.file, parsed.overwrite)
    else:
        if not parsed.beam and "://" not in repr(parsed):
            workarounds.import_beam_for_local_files()
        from pipelines.cli.commands import run_command

        run_command(parsed, errors, log)
