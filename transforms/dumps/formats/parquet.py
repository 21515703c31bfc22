"""Threads in Parquet, with the columns that JSON has as fields."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from cqa_models.errors import CqaError
from transforms.dumps import streams
from transforms.dumps.dump import Dump, NotADumpError, Record, Span
from transforms.dumps.formats import fields, json_threads
from transforms.storage import files

SCATTERED = False

_COLUMNS = {"id", "source", "question", "body", "answers", "references", "url", "tags", "language"}

locate, parse = json_threads.locate, json_threads.parse


def recognises(head: bytes) -> bool:
    """Whether the file starts with Parquet's mark."""
    return head.startswith(b"PAR1")


def check(dump: Dump) -> None:
    """Raises unless the file is whole and has a thread's columns."""
    if not dump.splittable:
        raise CqaError(f"{dump.paths[0]} is a compressed Parquet file: unpack it first")
    with _opened(dump) as table:
        names = table.schema_arrow.names
    try:
        fields.require_fields(names)
    except CqaError as error:
        raise NotADumpError(f"{dump.paths[0]}: a thread {error}") from error


def records(dump: Dump, span: Span, on_read: streams.OnRead) -> Iterator[Record]:
    """The rows, as JSON, of the span's share of the row groups."""
    with _opened(dump) as table:
        columns = [name for name in table.schema_arrow.names if name in _COLUMNS]
        groups = table.num_row_groups
        for group in range(*(offset * groups // dump.size for offset in span)):
            for batch in table.iter_batches(256, [group], columns, use_threads=False):
                yield from map(json_threads.record_of, batch.to_pylist())
            on_read(dump.size // groups)


@contextmanager
def _opened(dump: Dump) -> Iterator[pq.ParquetFile]:
    with files.open_file(dump.paths[0]) as file:
        try:
            yield pq.ParquetFile(file, buffer_size=streams.CHUNK_BYTES, pre_buffer=False)
        except (pa.ArrowException, OSError) as error:
            raise CqaError(f"{dump.paths[0]} is cut off or damaged ({error})") from error
