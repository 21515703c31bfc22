"""Rows in Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from cqa_models.errors import CqaError, StoreError
from cqa_models.fields import plain_name
from transforms.dumps import streams
from transforms.dumps.dump import Dump, Span
from transforms.dumps.tables.layouts import layout_of
from transforms.dumps.tables.table_format import Row, TableFormat, columns_in_path
from transforms.storage import files

_BATCH_ROWS = 256


def _rows(dump: Dump, span: Span, on_read: streams.OnRead) -> Iterator[Row]:
    """Those of the span's share of the row groups."""
    if not dump.is_plain:
        raise CqaError(f"{dump.name} is a compressed Parquet file: unpack it first")
    with _opened(dump) as table:
        columns, groups = _needed(table.schema_arrow.names, dump), table.num_row_groups
        for group in range(*(offset * groups // dump.size for offset in span)):
            for batch in table.iter_batches(_BATCH_ROWS, [group], columns, use_threads=False):
                yield from ((None, row) for row in batch.to_pylist())
            on_read(dump.size // groups)


def _needed(names: list[str], dump: Dump) -> list[str]:
    """The columns that their layout reads, or all if they have none."""
    found = layout_of((*columns_in_path(dump.name), *names), dump.fields)
    if not found or found[0].row == "topic":
        return names
    layout, columns = found
    return [n for n in names if n in columns.values() or plain_name(n) in layout.marks.split()]


@contextmanager
def _opened(dump: Dump) -> Iterator[pq.ParquetFile]:
    with files.open_file(dump.paths[0]) as file:
        try:
            yield pq.ParquetFile(file, buffer_size=streams.CHUNK_BYTES, pre_buffer=False)
        except StoreError:
            raise
        except pa.ArrowNotImplementedError as error:
            raise CqaError(f"{dump.name} uses what pyarrow cannot read ({error})") from error
        except (pa.ArrowException, OSError) as error:
            raise CqaError(f"{dump.name} is cut off or damaged ({error})") from error


FORMAT = TableFormat(lambda head: head.startswith(b"PAR1"), _rows)
