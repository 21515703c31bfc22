"""`cqa show`: summaries, in the terminal."""

import itertools
import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cqa_models.errors import CqaError
from pipelines.cli.terminal import say
from pipelines.run_folder import publishing
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.manifest import SUMMARIES, SUMMARIZE
from transforms.storage import files


def show(output: str, wanted: str | None, count: int) -> None:
    """Prints the run folder's thread with the wanted id, or else its first few."""
    folder = RunFolder(files.absolute(output))
    if publishing.is_interrupted(folder):
        with folder.locked():
            publishing.complete(folder)
    manifest = folder.manifest()
    stage = manifest.stages.get(SUMMARIZE) if manifest else None
    if stage is None or stage.counts is None or SUMMARIES not in stage.parts:
        raise CqaError(f"{output} holds no finished run with summaries")
    shards = list(map(folder.published, stage.parts[SUMMARIES]))
    if missing := [path for path in shards if not files.is_file(path)]:
        raise CqaError(f"{missing[0]} is gone: summarize again")
    shown = 0
    for row in itertools.islice(_rows(shards, wanted), None if wanted else count):
        say(_layout(row))
        shown += 1
    if wanted and not shown:
        raise CqaError(f"{output} has no summary with the id {wanted}")
    if not wanted:
        total = stage.counts.summarized
        say(f"{shown:,} of {total:,} summaries. Give an id, or --count, for others.")


def _rows(shards: list[str], wanted: str | None) -> Iterator[dict[str, Any]]:
    for path in shards:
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
            bullet = "    " if index else "  - "
            lines += wrap(sentence["text"], bullet, "    ") or [bullet.rstrip()]
            if sentence["block"]:
                lines.append(textwrap.indent(sentence["block"], " " * 8))
    return "\n".join(lines) + "\n"
