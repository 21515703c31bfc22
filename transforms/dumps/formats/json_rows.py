"""Rows in JSON: an object a line, an array of objects, or indented objects."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from cqa_models.errors import CqaError
from transforms.dumps import split, streams
from transforms.dumps.dump import MAX_ESCAPED_BYTES, NOT_UTF8, RECORD_TOO_LARGE, Dump, Span
from transforms.dumps.tables.table_format import Row, TableFormat

# An API's page holds its rows under one of these.
_PAGES = ("items", "data", "results", "records")
_PAGE = rf'\{{\s*"(?:{"|".join(_PAGES)})"\s*:\s*\['
_AN_OBJECT_A_LINE = re.compile(rb'^(?:\xef\xbb\xbf)?[ \t]*\{[ \t]*["}]', re.M)
_ONE_DOCUMENT = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:\[\s*[{\]]|\{[ \t]*[\r\n]|%b)" % _PAGE.encode()
)
_OPENS_ARRAY = re.compile(rf"\[|{_PAGE}")
_GAP = re.compile(r"[\s,\ufeff\x1a]*")
# All that a blank line may hold: white space, a byte order mark, and the end-of-file of DOS.
_BLANK = b" \t\r\n\xef\xbb\xbf\x1a"
_LOOKAHEAD = 4096

_decode = json.JSONDecoder(strict=False).raw_decode


def _recognises(head: bytes) -> bool:
    return bool(_ONE_DOCUMENT.match(head) or _AN_OBJECT_A_LINE.search(head))


def _rows(dump: Dump, span: Span, on_read: streams.OnRead) -> Iterator[Row]:
    """The span's lines, or the values of a file that is one document."""
    first = next(rest := split.text_of(dump, span, "\n", on_read), b"")
    if dump.is_splittable or not _ONE_DOCUMENT.match(first):
        return rows_in_lines(chain([first], rest))
    values = _Document(dump, chain([first], rest)).values()
    return ((None, row) for value in values for row in _rows_in(value))


def rows_in_lines(chunks: Iterable[bytes]) -> Iterator[Row]:
    """Those of the lines that are not blank."""
    for line, data in split.split_at(b"\n", chunks):
        if data is None:
            yield line, RECORD_TOO_LARGE
        elif data.strip(_BLANK):
            for row in _rows_in_line(data):
                yield line, row


def _rows_in_line(data: bytes) -> Iterator[dict[str, Any] | str]:
    """Usually one. Two meet on a line where a part of a file has no line end."""
    try:
        text, end = data.decode(), 0
        while (start := _after_gap(text, end)) < len(text):
            value, end = _decode(text, start)
            yield from _rows_in(value)
            if not isinstance(value, dict):
                return
    except UnicodeDecodeError:
        yield NOT_UTF8
    except RecursionError:
        yield "nested too deeply"
    except ValueError as error:
        yield f"not JSON, or cut off: {getattr(error, 'msg', error)}"


def _rows_in(value: Any) -> Iterable[dict[str, Any] | str]:
    if not isinstance(value, dict):
        return [f"expected a JSON object, found {type(value).__name__}"]
    if isinstance(items := value.get("items"), list) and "answers" not in value:
        return [row for item in items for row in _rows_in(item)]
    return [value]


def _after_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


class _Document:
    """Gives the items of arrays and pages, and other values whole, holding one at a time."""

    def __init__(self, dump: Dump, chunks: Iterable[bytes]) -> None:
        self._name, self._chunks = dump.name, codecs.iterdecode(chunks, "utf-8")
        self._text, self._start, self._count = "", 0, 0

    def values(self) -> Iterator[Any]:
        try:
            while self._next_character():
                if not (opening := _OPENS_ARRAY.match(self._text, self._start)):
                    yield self._value()
                    continue
                self._start = opening.end()
                while self._next_character() != "]":
                    yield self._value()
                self._start += 1
                if opening[0] != "[":  # The rest of the page is read as an object of its own.
                    self._text, self._start = '{"":0' + self._text[self._start :], 0
                    self._value()
        except UnicodeDecodeError as error:
            raise CqaError(f"{self._name} is {NOT_UTF8}") from error
        except (ValueError, RecursionError) as error:
            raise CqaError(
                f"{self._name} is cut off, or not valid JSON, after {self._count} objects"
            ) from error

    def _next_character(self) -> str:
        while True:
            self._start = _after_gap(self._text, self._start)
            if len(self._text) - self._start > _LOOKAHEAD or not self._read_on():
                return self._text[self._start : self._start + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, self._start = _decode(self._text, self._start)
            except json.JSONDecodeError as error:
                is_early = error.pos < len(self._text) - _LOOKAHEAD
                if (is_early and not error.msg.startswith("Unterminated")) or not self._read_on():
                    raise
            else:
                self._count += 1
                return value

    def _read_on(self) -> bool:
        """At least doubles what waits to be parsed, if there is more."""
        rest, more = self._text[self._start :], []
        if len(rest) > MAX_ESCAPED_BYTES:
            raise CqaError(f"{self._name}, object {self._count + 1}: {RECORD_TOO_LARGE}")
        for chunk in self._chunks:
            more.append(chunk)
            if sum(map(len, more)) > len(rest):
                break
        if more:
            self._text, self._start = "".join([rest, *more]), 0
        return bool(more)


FORMAT = TableFormat(_recognises, _rows, lambda head: bool(_ONE_DOCUMENT.match(head)))
