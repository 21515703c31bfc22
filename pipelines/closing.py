"""The few lines that end a run: what was made, what was skipped and why, and where to look."""

import shlex
from collections.abc import Sequence

from pipelines import terminal
from pipelines.comparison import table_cells
from pipelines.folder import REPORT, Json
from pipelines.job import Job
from pipelines.report import REASONS


def tell(job: Job) -> None:
    """Prints them, from the finished `run.json`."""
    output = job.options.output.rstrip("/")
    manifest = job.ledger.folder.manifest()
    if not job.runner.waits or manifest is None:
        terminal.say(f"The job will write {output}, and its run.json last.")
        return
    command, stages = manifest["command"], manifest["stages"]
    stage = stages.get("summarize" if command == "run" else command, {})
    if "counts" in stage:
        _tell_counts(command, stage["counts"], output)
    if command in ("run", "train", "fit"):
        made = [part for each in stages.values() for part in each["parts"] if "models/" in part]
        if made:
            terminal.say(f"Models: {', '.join(p.removeprefix('models/') for p in made)}")
    if "comparison" in stage:
        threads = stage["comparison"]["threads"]
        terminal.say(f"\nROUGE on {threads:,} threads, with 95% intervals:")
        terminal.say(aligned(table_cells(stage["comparison"])) + "\n")
    elif command in ("run", "summarize") and job.options.references:
        terminal.note("No thread was scored: none has a reference. Check the ids and sources.")
    terminal.say(f"Report: {output}/{REPORT}")
    if command in ("run", "summarize"):
        terminal.say(f"Summaries: {output}/summaries, or: cqa show {shlex.quote(output)}")


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Cells as lines of even columns, less the columns that only have a heading."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _tell_counts(command: str, counts: Json, output: str) -> None:
    skipped = dict(counts["skipped"])
    made = counts["summarized"] + skipped.pop("only_prepared", 0)
    verb = "Prepared" if command == "prepare" else "Summarized"
    terminal.say(f"{verb} {made:,} of {counts['read']:,} threads.")
    for reason, count in skipped.items():
        terminal.say(f"Skipped {count:,}: {REASONS[reason]}.")
    if counts["rejected"]:
        terminal.say(
            f"Rejected {counts['rejected']:,} that could not be read: see {output}/rejects"
        )
