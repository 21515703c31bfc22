"""The Flex Template's entry point. Dataflow gives each parameter as `--name=value`."""

import argparse
import sys

from pipelines import cli
from pipelines.runtime import process


def main(words: list[str]) -> int:
    """Builds the job of `--command` on `--input`."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--command", choices=["prepare", "summarize"], default="summarize")
    parser.add_argument("--input", required=True)
    options, others = parser.parse_known_args(words)
    return cli.run([options.command, options.input, *others])


if __name__ == "__main__":
    process.run_as_launcher(lambda: main(sys.argv[1:]))
