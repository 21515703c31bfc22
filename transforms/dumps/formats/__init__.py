"""The input formats. A new one is a module with the names of `Format`, and a row in `FORMATS`."""

from collections.abc import Iterator
from typing import Protocol

from transforms.dumps.dump import Dump, Location, Post, Record, Span
from transforms.dumps.formats import json_threads, parquet, stackexchange, webscope
from transforms.dumps.streams import OnRead


class Format(Protocol):
    """How to read one kind of dump. A function raises `CqaError` at what it cannot read."""

    # Whether a thread's answers are records of their own, anywhere in the dump.
    SCATTERED: bool

    def recognises(self, head: bytes) -> bool:
        """Whether a dump that starts with this UTF-8 text is in the format."""

    def check(self, dump: Dump) -> None:
        """Raises at what a quick look shows to be wrong with the whole dump."""

    def records(self, dump: Dump, span: Span, on_read: OnRead) -> Iterator[Record]:
        """The records that start in the span."""

    def locate(self, data: bytes) -> Location:
        """The record's thread, found as cheaply as can be."""

    def parse(self, data: bytes, thread_id: str, dump: Dump) -> Post | str:
        """The record's post, or the reason to ignore it."""


FORMATS: dict[str, Format] = {
    "parquet": parquet,
    "stackexchange": stackexchange,
    "webscope": webscope,
    "json": json_threads,
}
