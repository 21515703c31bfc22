"""The Flex Template's entry point."""

import sys

from pipelines import cli
from pipelines.cli.template import command_line
from pipelines.runtime import process

if __name__ == "__main__":
    process.run_as_launcher(lambda: cli.run(command_line(sys.argv[1:])))
