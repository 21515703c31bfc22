"""The input formats. A new one is a module with a `Format`, and a row in `FORMATS`."""

from collections.abc import Iterator
from typing import Protocol

from transforms.dumps.dump import Dump, Record, Span
from transforms.dumps.formats import csv_rows, json_rows, parquet_rows, stackexchange, webscope
from transforms.dumps.posts import Posts
from transforms.dumps.streams import OnRead


class Format(Protocol):
    """How to read one kind of dump. A function raises `CqaError` at what it cannot read."""

    def recognises(self, head: bytes, /) -> bool:
        """Whether a dump that starts with this UTF-8 text may be in the format."""

    def inspect(self, dump: Dump, head: bytes) -> Dump:
        """The dump with its shapes, if a quick look shows nothing wrong with it."""

    def records(self, dump: Dump, span: Span, on_read: OnRead) -> Iterator[Record]:
        """The records that start in the span."""

    def posts(self, data: bytes, dump: Dump) -> Posts:
        """Those of a record."""


FORMATS: dict[str, Format] = {
    "parquet": parquet_rows.FORMAT,
    "stackexchange": stackexchange.FORMAT,
    "webscope": webscope.FORMAT,
    "json": json_rows.FORMAT,
    "csv": csv_rows.FORMAT,
}
