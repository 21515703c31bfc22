"""The few lines that end a command: what was made, what was skipped and why, and where to look."""

import shlex

from pipelines.cli.terminal import aligned, say
from pipelines.report import REASONS
from pipelines.report.scores import table_cells, title_of
from pipelines.run_folder.manifest import REPORT, SUMMARIZE, TABLES, Counts, Manifest
from pipelines.stages.gold import names_of
from pipelines.stages.request import Listener, Request


def recap(request: Request, manifest: Manifest | None, output: str, listener: Listener) -> None:
    """Prints them. `output` is the run folder as the user named it."""
    if manifest is None:
        say(f"The job will write {output}, and its run.json last.")
        return
    command = request.command
    stage = manifest.stages.get(SUMMARIZE if command == "run" else command)
    if stage and stage.table and stage.table[1:]:
        say(aligned(stage.table) + "\n")
    if stage and stage.counts:
        _say_counts(command, stage.counts, output)
    if command in ("run", "train", "fit"):
        parts = [part for each in manifest.stages.values() for part in each.parts]
        if models := [part.removeprefix("models/") for part in parts if "models/" in part]:
            say(f"Models: {', '.join(models)}")
    was_given = any(each.models for each in request.configurations)
    if stage and stage.models is not None and (stage.models or was_given):
        say(f"Models used: {', '.join(stage.models or ()) or 'none of those given'}")
    for comparison in (comparisons := stage.comparisons if stage else []):
        say(f"\nROUGE on {title_of(comparison)}, with 95% intervals:")
        say(aligned(table_cells(comparison)) + "\n" * (comparison is comparisons[-1]))
    if command == "compare":
        for name in sorted(set(names_of(request.gold)) - {each.name for each in comparisons}):
            listener.note(f"No table for {name}: none of its threads has a reference.")
        say(f"Tables: {output}/{TABLES}")
    elif command in ("run", "summarize") and request.references and not comparisons:
        listener.note("No thread was scored: none has a reference. Check the ids and sources.")
    say(f"Report: {output}/{REPORT}")
    if command in ("run", "summarize"):
        say(f"Summaries: {output}/summaries, or: cqa show {shlex.quote(output)}")


def _say_counts(command: str, counts: Counts, output: str) -> None:
    skipped = dict(counts.skipped)
    made = counts.summarized + skipped.pop("only_prepared", 0)
    verb = "Prepared" if command == "prepare" else "Summarized"
    say(f"{verb} {made:,} of {counts.read:,} threads.")
    for reason, count in skipped.items():
        say(f"Skipped {count:,}: {REASONS[reason]}.")
    if counts.cut_off:
        say(f"{counts.cut_off:,} of them are cut off: their files hold only their first posts.")
    if counts.rejected:
        say(f"Rejected {counts.rejected:,} that could not be read: see {output}/rejects")
