"""Writing tables to Parquet with each row exactly once, however often a runner retries.

Beam's own sink leaves an earlier run's shards in place, and reads a folder's name as a pattern.
Here each bundle writes a hidden file, and one last step reveals the files of the bundles that
succeeded and removes all other shards.
"""

import os
import posixpath
import re
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import apache_beam as beam
import pyarrow as pa
import pyarrow.parquet as pq
from apache_beam.transforms.window import GlobalWindows

from transforms import files, tables

_ROW_GROUP = 1000
_SHARD = re.compile(r"_?part-[0-9a-f]{32}\.parquet")


@dataclass(eq=False)
class _WriteTable(beam.PTransform):
    """Gives the paths of the files, once the table is whole."""

    folder: str | os.PathLike[str]

    def write(self, rows: beam.PCollection, schema: pa.Schema) -> beam.PCollection:
        folder = files.absolute(self.folder)
        shards = rows | beam.ParDo(_WriteShard(folder, schema))
        return (
            rows.pipeline
            | beam.Impulse()
            | beam.FlatMap(_reveal, folder, schema, beam.pvalue.AsList(shards))
        )


class WriteSummaries(_WriteTable):
    """Writes the summaries that are not empty to a folder, in place of any written before."""

    def expand(self, summaries: beam.PCollection) -> beam.PCollection:
        """Summaries to paths."""
        rows = summaries | beam.Filter(lambda each: each.sentences) | beam.Map(tables.summary_row)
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


class _Shard:
    """A Parquet file whose name, by its leading underscore, hides it from readers."""

    def __init__(self, folder: str, schema: pa.Schema) -> None:
        self.path = f"{folder}/_part-{uuid.uuid4().hex}.parquet"
        self._file = files.create_file(self.path)
        self._writer = pq.ParquetWriter(
            self._file, schema, compression="zstd", use_dictionary=False
        )
        self._rows: list[dict[str, Any]] = []

    def add(self, row: dict[str, Any]) -> None:
        self._rows.append(row)
        if len(self._rows) == _ROW_GROUP:
            self._flush()

    def close(self) -> str:
        self._flush()
        self._writer.close()
        self._file.close()
        return self.path

    def _flush(self) -> None:
        self._writer.write_table(pa.Table.from_pylist(self._rows, self._writer.schema))
        self._rows = []


class _WriteShard(beam.DoFn):
    def __init__(self, folder: str, schema: pa.Schema) -> None:
        self._folder, self._schema = folder, schema

    def start_bundle(self) -> None:
        self._shard: _Shard | None = None

    def process(self, row: dict[str, Any]) -> None:
        self._shard = self._shard or _Shard(self._folder, self._schema)
        self._shard.add(row)

    def finish_bundle(self) -> Iterator[Any]:
        if self._shard:
            yield GlobalWindows.windowed_value(self._shard.close())


def _reveal(_: bytes, folder: str, schema: pa.Schema, hidden: Iterable[str]) -> list[str]:
    # An empty table still has its columns.
    shards = list(hidden) or [_Shard(folder, schema).close()]
    revealed = {path: f"{folder}/{posixpath.basename(path)[1:]}" for path in shards}
    for path in files.files_under(folder):
        if path in revealed:
            files.move(path, revealed[path])
        elif path not in revealed.values() and _SHARD.fullmatch(path[len(folder) + 1 :]):
            files.remove(path)
    return list(revealed.values())
