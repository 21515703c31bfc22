"""The Parquet files of a table, with each row exactly once however often a runner retries.

Beam's own sink leaves an earlier run's shards in place, and reads a folder's name as a pattern.
Here each bundle writes a hidden shard, and a last step reveals those of the bundles that the
runner committed.
"""

import io
import posixpath
import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from cqa_models.errors import CqaError
from transforms.storage import files
from transforms.storage.parallel import in_parallel

SHARD_NAME = re.compile(r"_?part-[0-9a-f]{32}\.parquet")

_ROW_GROUP = 1000
_FETCHED_BYTES = 16 << 20


class HiddenShard:
    """A Parquet file whose name, by its leading underscore, hides it from readers."""

    def __init__(self, folder: str, schema: pa.Schema) -> None:
        self._path = f"{folder}/_part-{uuid.uuid4().hex}.parquet"
        self._file = files.create_file(self._path)
        self._writer = pq.ParquetWriter(
            self._file, schema, compression="zstd", use_dictionary=False
        )
        self._rows: list[dict[str, Any]] = []

    def add(self, row: dict[str, Any]) -> None:
        """Appends a row."""
        self._rows.append(row)
        if len(self._rows) == _ROW_GROUP:
            self._flush()

    def close(self) -> str:
        """Finishes the file, and gives its path."""
        self._flush()
        self._writer.close()
        self._file.close()
        return self._path

    def _flush(self) -> None:
        self._writer.write_table(pa.Table.from_pylist(self._rows, self._writer.schema))
        self._rows = []


def reveal(folder: str, schema: pa.Schema, committed: Iterable[str]) -> list[str]:
    """Makes these hidden shards the folder's only ones, and gives their paths. May be repeated."""
    # An empty table still has its columns.
    hidden = list(committed) or [HiddenShard(folder, schema).close()]
    revealed = {path: f"{folder}/{posixpath.basename(path)[1:]}" for path in hidden}
    present = set(files.files_under(folder))
    for path in hidden:
        if not present & {path, revealed[path]}:
            raise CqaError(f"{path} was written, and is missing: run the command again")
    waiting = [path for path in hidden if path in present]
    files.move(waiting, [revealed[path] for path in waiting])
    others = sorted(present - {*hidden, *revealed.values()})
    files.remove_files([p for p in others if SHARD_NAME.fullmatch(p.removeprefix(f"{folder}/"))])
    return list(revealed.values())


def rows_in(shards: Iterable[str]) -> int:
    """How many rows the files' footers count."""

    def count(shard: str) -> int:
        with files.open_file(shard) as file:
            return int(pq.read_metadata(file).num_rows)

    return sum(in_parallel(count, shards))


def batches_in(shards: Sequence[str], columns: list[str]) -> Iterator[pa.RecordBatch]:
    """These columns of the files. Small remote ones are fetched ahead, and whole."""

    def fetched(shard: str) -> Any:
        if files.is_local(shard) or (size := files.size_of(shard)) > _FETCHED_BYTES:
            return files.open_file(shard)
        return io.BytesIO(files.read_range(shard, 0, size))

    for file in in_parallel(fetched, shards):
        with file:
            yield from pq.ParquetFile(file).iter_batches(columns=columns)
