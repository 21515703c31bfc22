"""What CSV, JSON and Parquet share, once each has given its rows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any
from urllib.parse import unquote

from msgspec import structs

from cqa_models.errors import CqaError
from cqa_models.fields import plain_name
from transforms.dumps.dump import (
    MAX_TEXT_BYTES,
    RECORD_TOO_LARGE,
    Dump,
    Location,
    NotADumpError,
    Record,
    Shape,
    Span,
)
from transforms.dumps.posts import Posts
from transforms.dumps.streams import OnRead
from transforms.dumps.tables.cells import list_in
from transforms.dumps.tables.layouts import layout_of, unknown_layout
from transforms.dumps.tables.rows import posts_in

# A row's line, or None where rows are only counted, and its cells or the reason to reject it.
Row = tuple[int | None, dict[str, Any] | str]

_ROWS_INSPECTED = 100


@dataclass(frozen=True)
class TableFormat:
    """A format whose records are rows. Each is parsed once, in the first pass."""

    recognises: Callable[[bytes], bool]
    own_rows: Callable[[Dump, Span, OnRead], Iterator[Row]]
    is_sequential: Callable[[bytes], bool] = lambda head: False

    def inspect(self, dump: Dump, head: bytes) -> Dump:
        """The dump with what its first rows show. Raises if none has a known layout."""
        dump = replace(dump, is_sequential=self.is_sequential(head))
        first = islice(self.rows(dump, Span(0, dump.size), lambda _: None), _ROWS_INSPECTED)
        rows = [row for _, row in first if isinstance(row, dict)]
        known = [row for row in rows if layout_of(tuple(row), dump.fields)]
        if rows and not known:
            raise NotADumpError(f"{dump.name}: {unknown_layout(rows[0])}")
        found = {name for row in known for name in _names_in(row)} if dump.fields else set()
        mapped = frozenset(column for _, column in dump.fields if plain_name(column) in found)
        shapes = frozenset(_shapes_of(known, dump))
        has_references = any("references" in map(plain_name, row) for row in known)
        dump = replace(dump, shapes=shapes, has_references=has_references, mapped=mapped)
        return _with_owner_of_id(dump, known) if "pair" in shapes else dump

    def rows(self, dump: Dump, span: Span, on_read: OnRead) -> Iterator[Row]:
        """The span's rows, with any columns that their folders' names hold."""
        rows, more = self.own_rows(dump, span, on_read), columns_in_path(dump.name)
        if not more:
            return rows
        return ((line, more | row if isinstance(row, dict) else row) for line, row in rows)

    def records(self, dump: Dump, span: Span, on_read: OnRead) -> Iterator[Record]:
        """The span's rows, as packed posts."""
        unknown, previous = Location("", not dump.is_scattered), None
        for line, row in self.rows(dump, span, on_read):
            try:
                if isinstance(row, str):
                    raise CqaError(row)
                shape, location, posts = posts_in(row, dump)
                if shape == "pair" and previous == (previous := (location, posts.question)):
                    location = structs.replace(location, is_question=False)
                    posts = structs.replace(posts, question=None)
                if len(data := posts.packed()) > MAX_TEXT_BYTES:
                    raise CqaError(RECORD_TOO_LARGE)
            except CqaError as error:
                yield line, unknown, str(error)
            else:
                yield line, location, data

    def posts(self, data: bytes, dump: Dump) -> Posts:
        """Those that `records` packed."""
        return Posts.unpacked(data)


def columns_if_unanswered(format: object, dump: Dump) -> tuple[str, ...]:
    """Its columns if they leave no place for an answer, or else none.

    In JSON a question may leave out the key of a parent, so all the rows are looked at.
    """
    assert isinstance(format, TableFormat)
    columns: tuple[str, ...] = ()
    for _, row in format.rows(dump, Span(0, dump.size), lambda _: None):
        if isinstance(row, dict) and (found := layout_of(tuple(row), dump.fields)):
            if {"id", "parent_id"} <= found[1].keys() or found[0].row in ("thread", "pair"):
                return ()
            columns = columns or tuple(row)
            if dump.format != "json":
                break
    return columns


def columns_in_path(path: str) -> dict[str, str | None]:
    """Those that Spark and DuckDB put in folders' names, such as `language=fr`."""
    if "=" not in path:
        return {}
    parts = [folder.partition("=") for folder in path.split("/")[:-1] if "=" in folder]
    return {
        name: None if value in ("__HIVE_DEFAULT_PARTITION__", "NULL") else unquote(value)
        for name, _, value in parts
    }


def _shapes_of(rows: list[dict[str, Any]], dump: Dump) -> Iterator[Shape]:
    for row in rows:
        with suppress(CqaError):
            yield posts_in(row, dump)[0]


def _names_in(row: dict[str, Any]) -> set[str]:
    """The plain names of its columns, and of those of the objects in its lists."""
    names = set(row)
    for value in row.values():
        with suppress(CqaError):
            names.update(*(item for item in list_in(value, "") if isinstance(item, dict)))
    return set(map(plain_name, names))


def _with_owner_of_id(dump: Dump, rows: list[dict[str, Any]]) -> Dump:
    """A lone `id` is the question's, unless one question comes with several."""
    found = layout_of(tuple(rows[0]), dump.fields)
    columns = found[1] if found else {}
    if "id" not in columns or {"parent_id", "answer_id"} & {*columns} or "id" in dict(dump.fields):
        return dump
    ids = {str(row.get(columns["id"])) for row in rows}
    asked = {str([row.get(columns.get(name, "")) for name in ("question", "body")]) for row in rows}
    if len(ids) == len(rows) > len(asked):
        return replace(dump, fields=(*dump.fields, ("answer_id", columns["id"])))
    return dump
