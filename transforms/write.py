"""Writing the tables of a run folder."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import apache_beam as beam
import pyarrow as pa
from apache_beam.pvalue import AsList
from apache_beam.transforms.window import GlobalWindows

from transforms.storage import files, tables
from transforms.storage.shards import HiddenShard, reveal


@dataclass(eq=False)
class _WriteTable(beam.PTransform):
    """Gives the paths of the files, once the table is whole."""

    folder: str | os.PathLike[str]

    def write(self, rows: beam.PCollection, schema: pa.Schema) -> beam.PCollection:
        folder = files.absolute(self.folder)
        shards = rows | beam.ParDo(_WriteShard(folder, schema))
        last = beam.FlatMap(lambda _, committed: reveal(folder, schema, committed), AsList(shards))
        return rows.pipeline | beam.Impulse() | "Reveal" >> last


class WriteSummaries(_WriteTable):
    """Writes the summaries that are not empty to a folder, in place of any written before."""

    def expand(self, summaries: beam.PCollection) -> beam.PCollection:
        """Summaries to paths."""
        rows = summaries | beam.FlatMap(lambda s: [tables.summary_row(s)] if s.sentences else [])
        return self.write(rows, tables.SUMMARIES)


class WriteScores(_WriteTable):
    """Writes the rows of `ScoreSummaries` to a folder, in place of any written before."""

    def expand(self, scores: beam.PCollection) -> beam.PCollection:
        """Rows to paths."""
        return self.write(scores, tables.SCORES)


class WriteRejects(_WriteTable):
    """Writes the rejected among what was `Dropped` to a folder, in place of any written before."""

    def expand(self, dropped: beam.PCollection) -> beam.PCollection:
        """Dropped records to paths."""
        rejected = dropped | beam.Filter(lambda each: each.fate == "rejected")
        return self.write(rejected | beam.Map(lambda each: each._asdict()), tables.REJECTS)


class _WriteShard(beam.DoFn):
    def __init__(self, folder: str, schema: pa.Schema) -> None:
        self._folder, self._schema = folder, schema

    def start_bundle(self) -> None:
        self._shard: HiddenShard | None = None

    def process(self, row: dict[str, Any]) -> None:
        self._shard = self._shard or HiddenShard(self._folder, self._schema)
        self._shard.add(row)

    def finish_bundle(self) -> Iterator[Any]:
        if self._shard:
            yield GlobalWindows.windowed_value(self._shard.close())
