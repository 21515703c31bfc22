"""What `run_local.sh` starts: `cqa run`, on the bundled sample if no input is named."""

import sys
from pathlib import Path

from cqa_models.errors import CqaError
from pipelines import cli
from pipelines.cli import options, terminal
from pipelines.runtime import process

SAMPLE = Path(__file__).parents[1] / "sample"


def main(words: list[str]) -> int:
    """Runs it, and gives the exit status."""
    defaults = ["--output=out", f"--references={SAMPLE}/references.jsonl"]
    on_sample = ["run", str(SAMPLE / "threads.xml"), *defaults, *words]
    try:
        parsed = options.parse(on_sample)
    except CqaError:
        parsed = None
    if parsed is None or len(parsed.inputs) > 1:
        return cli.run(["run", *words])
    terminal.say("Running on the bundled sample: invented threads, with model-written references.")
    status = cli.run(on_sample)
    terminal.say()
    return status or cli.run(["show", parsed.output, "--count", "3"])


if __name__ == "__main__":
    process.run_as_launcher(lambda: main(sys.argv[1:]))
