"""Threads in JSON: an object a line, an array of objects, or indented objects."""

import codecs
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from cqa_models.errors import CqaError
from transforms.dumps import split, streams
from transforms.dumps.dump import (
    MAX_RECORD_BYTES,
    RECORD_TOO_LARGE,
    Dump,
    Location,
    NotADumpError,
    Post,
    Record,
    Span,
)
from transforms.dumps.formats import fields

SCATTERED = False

_AN_OBJECT_A_LINE = re.compile(rb'^(?:\xef\xbb\xbf)?[ \t]*\{[ \t]*["}]', re.M)
_ONE_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:(\[)\s*[{\]]|\{[ \t]*\r?\n)")
# All that a blank line may hold: white space, a byte order mark, and the end-of-file of DOS.
_BLANK = b" \t\r\n\xef\xbb\xbf\x1a"
_RECORDS_CHECKED = 100


def recognises(head: bytes) -> bool:
    """Whether the text opens an array of objects, or a line of it opens an object."""
    return bool(_ONE_DOCUMENT.match(head) or _AN_OBJECT_A_LINE.search(head))


def check(dump: Dump) -> None:
    """Raises if the first objects all have other fields than a thread's."""
    problem = None
    first = itertools.islice(records(dump, Span(0, dump.size), lambda _: None), _RECORDS_CHECKED)
    for _, data, _ in first:
        try:
            found = fields.object_in(data or b"")
        except CqaError:
            continue
        try:
            return fields.require_fields(found)
        except CqaError as error:
            problem = problem or error
    if problem:
        raise NotADumpError(f"{dump.paths[0]}: a thread {problem}")
    return None


def records(dump: Dump, span: Span, on_read: streams.OnRead) -> Iterator[Record]:
    """The span's lines. A file that is one document is read by its first span."""
    head = next(streams.as_utf8(streams.whole(dump.paths), dump.encoding), b"")
    document = _ONE_DOCUMENT.match(head)
    if not document:
        yield from lines_in(split.text_of(dump, span, "\n", on_read))
    elif span.start == 0:
        chunks = streams.as_utf8(streams.whole(dump.paths, on_read), dump.encoding)
        yield from _objects(dump, chunks, "item" if document[1] else "")


def lines_in(chunks: Iterable[bytes]) -> Iterator[Record]:
    """The lines that are not blank."""
    lines = split.split_at(b"\n", chunks)
    return (line for line in lines if line.data is None or line.data.strip(_BLANK))


def locate(data: bytes) -> Location:
    """The thread's source and id, either of which may be empty."""
    return _location(fields.object_in(data))


def record_of(found: Any) -> Record:
    """The record for a value that has been parsed already, such as a row of Parquet."""
    data = json.dumps(found, default=_as_text).encode()
    if len(data) > MAX_RECORD_BYTES:
        return Record(None, None)
    with suppress(CqaError, AttributeError):  # `locate` will say what is wrong with it.
        return Record(None, data, _location(found))
    return Record(None, data)


def _location(found: dict[str, Any]) -> Location:
    return Location(fields.identifier(found, "id"), source=fields.identifier(found, "source"))


def _as_text(value: object) -> str:
    """What JSON has no type for: text stored as bytes, or an id that is a decimal or a UUID."""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def parse(data: bytes, thread_id: str, dump: Dump) -> Post:
    """A whole thread."""
    return Post(fields.thread_from(fields.object_in(data), thread_id, dump.source))


def _objects(dump: Dump, chunks: Iterable[bytes], prefix: str) -> Iterator[Record]:
    import ijson

    found = ijson.sendable_list()
    parser = ijson.items_coro(found, prefix, use_float=True, multiple_values=True)
    count = unfinished = 0
    try:
        for index, chunk in enumerate(chunks):
            parser.send(chunk if index else chunk.removeprefix(codecs.BOM_UTF8))
            unfinished = 0 if found else unfinished + len(chunk)
            if unfinished > MAX_RECORD_BYTES:
                raise CqaError(f"{dump.paths[0]}, object {count + 1}: {RECORD_TOO_LARGE}")
            for each in found:
                count += 1
                yield record_of(each)
            found.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError, RecursionError) as error:
        raise CqaError(
            f"{dump.paths[0]} is cut off, or not valid JSON, after {count + len(found)} objects"
        ) from error
