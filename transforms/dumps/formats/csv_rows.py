"""Rows in CSV and TSV, as databases, R, pandas and spreadsheets save them."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.fields import NULL_WORDS
from transforms.dumps import streams
from transforms.dumps.dump import (
    MAX_TEXT_BYTES,
    NOT_UTF8,
    RECORD_TOO_LARGE,
    Dump,
    NotADumpError,
    Span,
)
from transforms.dumps.tables.layouts import layout_of, unknown_layout
from transforms.dumps.tables.table_format import Row, TableFormat, columns_in_path

_DELIMITERS = ",;\t|"
# The header may come after a title, or the notes of a query tool.
_HEADER_LINES = 20
_TEXT_FIELDS = ("question", "body", "answer")
_NO_TEXT = {"NA", "\\N"}
# How pandas and R write whole numbers, and how a spreadsheet writes one that it has rounded.
_WHOLE, _ROUNDED = re.compile(r"-?\d+(?:[.,]0|\.00|e\+\d\d)"), re.compile(r"\d[.,]\d+E\+\d\d")


def _recognises(head: bytes) -> bool:
    opening = head.removeprefix(codecs.BOM_UTF8).lstrip()
    is_text = not re.match(rb"<|[^\r\n]*[\0-\x08]|.PNG", opening[:512])
    return is_text and any(each.encode() in head for each in _DELIMITERS)


def _rows(dump: Dump, span: Span, on_read: streams.OnRead) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    lines = _lines(dump, on_read)
    first = list(islice(lines, _HEADER_LINES))
    above, delimiter, header, columns = _header(first, dump)
    names, reader = (
        _distinct(header),
        csv.reader(chain(first[above:], lines), delimiter=delimiter, strict=True),
    )
    values = [(name, field) for field, name in columns.items() if name in names]
    while True:
        line = above + reader.line_num + 1
        try:
            if (cells := next(reader, None)) is None:
                return
            if cells != header and any(map(str.strip, cells)):
                yield line, _row(names, cells, values)
        except csv.Error as error:
            if "end of data" in str(error) or "field limit" in str(error):
                problem = RECORD_TOO_LARGE if "limit" in str(error) else "the file is cut off"
                raise CqaError(
                    f"{dump.name}, line {line}: {problem}, or a quote is never closed"
                ) from error
            yield (
                line,
                f"not CSV up to line {above + reader.line_num}: a quote in a cell must be doubled",
            )


def _lines(dump: Dump, on_read: streams.OnRead) -> Iterator[str]:
    """With their ends. A line ends only at CR or LF."""
    rest: list[bytes] = []
    try:
        for chunk in streams.text_of(dump, on_read):
            rest.append(chunk)
            if b"\n" in chunk or b"\r" in chunk:
                *lines, last = _split(b"".join(rest))
                rest = [last]
                yield from map(bytes.decode, lines)
            elif sum(map(len, rest)) > 2 * MAX_TEXT_BYTES:
                raise CqaError(f"{dump.name}: {RECORD_TOO_LARGE}")
        yield from map(bytes.decode, _split(b"".join(rest).rstrip(b"\x1a")))
    except UnicodeDecodeError as error:
        kind = CqaError if dump.shapes or dump.is_named_csv else NotADumpError
        raise kind(f"{dump.name} is {NOT_UTF8}") from error


def _split(text: bytes) -> list[bytes]:
    return text.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)


def _header(lines: list[str], dump: Dump) -> tuple[int, str, list[str], dict[str, str]]:
    """The first line that has a known layout: its number, delimiter, cells and columns."""
    widest: list[str] = []
    for number, line in enumerate(lines, 1):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter), [])
                names = (*columns_in_path(dump.name), *_distinct(cells))
                if found := layout_of(names, dump.fields):
                    return number, delimiter, cells, found[1]
                if len(widest) < 2 or (number == 1 and len(cells) > len(widest)):
                    widest = list(filter(None, cells))
    raise NotADumpError(f"{dump.name}: {unknown_layout(widest)}")


def _distinct(header: list[str]) -> list[str]:
    """The names, with a second `Id` as `Id.1`."""
    seen, names = Counter[str](), []
    for name in header:
        names.append(f"{name}.{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return names


def _row(names: list[str], cells: list[str], values: list[tuple[str, str]]) -> dict[str, Any] | str:
    if len(cells) < len(names) or any(cells[len(names) :]):
        return f"the row has {len(cells)} cells, and the header {len(names)}"
    row: dict[str, Any] = dict(zip(names, cells, strict=False))
    for name, field in values:
        is_text = field in _TEXT_FIELDS
        if not (cell := row[name] if is_text else row[name].strip()) or cell.isdigit():
            continue
        if cell in (_NO_TEXT if is_text else NULL_WORDS):
            row[name] = None
        elif not is_text and _WHOLE.fullmatch(cell):
            row[name] = (
                cell.replace(",", ".").partition(".")[0] if "e" not in cell else int(float(cell))
            )
        elif not (is_text or field.endswith("score")) and _ROUNDED.fullmatch(cell):
            return f"a spreadsheet has rounded {name} to {cell}: save that column as text"
    return row


# A cell may hold line breaks, so no row can be found but from the start.
FORMAT = TableFormat(_recognises, _rows, is_sequential=lambda head: True)
