"""`cqa show`: summaries, in the terminal."""

import argparse
import itertools
import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cqa_models.errors import CqaError
from pipelines import terminal
from pipelines.folder import RunFolder
from pipelines.runners import use_file_system_options
from transforms import files


def show(options: argparse.Namespace) -> None:
    """Runs the command."""
    use_file_system_options(options.beam)
    folder = RunFolder(files.absolute(options.output))
    manifest = folder.manifest()
    if manifest is None or "summarize" not in manifest["stages"]:
        raise CqaError(f"{options.output} holds no finished run with summaries")
    shown = 0
    for row in itertools.islice(_rows(folder, options.id), None if options.id else options.count):
        terminal.say(_layout(row))
        shown += 1
    total = manifest["stages"]["summarize"]["counts"]["summarized"]
    if options.id and not shown:
        raise CqaError(f"{options.output} has no summary with the id {options.id}")
    if not options.id:
        terminal.say(f"{shown:,} of {total:,} summaries. Give an id, or --count, for others.")


def _rows(folder: RunFolder, wanted: str | None) -> Iterator[dict[str, Any]]:
    for path in files.files_under(f"{folder.path}/summaries"):
        if path.endswith(".parquet"):
            with files.open_file(path) as file:
                for batch in pq.ParquetFile(file).iter_batches(1000):
                    yield from (_named(batch, wanted) if wanted else batch).to_pylist()


def _named(batch: pa.RecordBatch, wanted: str) -> pa.RecordBatch:
    in_full = pc.binary_join_element_wise(batch["source"], batch["id"], "/")
    return batch.filter(pc.or_(pc.equal(batch["id"], wanted), pc.equal(in_full, wanted)))


def _layout(row: dict[str, Any]) -> str:
    width = max(min(shutil.get_terminal_size().columns, 100), 20)

    def wrap(text: str, first: str, rest: str) -> list[str]:
        whole_words: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
        return textwrap.TextWrapper(width, first, rest, **whole_words).wrap(text)

    lines = wrap(f"[{row['source']}/{row['id']}] {row['question']}", "", "")
    lines += [row["url"]] if row["url"] else []
    for _, sentences in itertools.groupby(row["sentences"], lambda each: each["answer_id"]):
        for index, sentence in enumerate(sentences):
            lines += wrap(sentence["text"], "    " if index else "  - ", "    ")
            if sentence["block"]:
                lines.append(textwrap.indent(sentence["block"], " " * 8))
    return "\n".join(lines) + "\n"
