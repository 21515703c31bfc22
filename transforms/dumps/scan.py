"""The first pass over a dump: its spans, and which thread each record belongs to."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cqa_models.errors import CqaError
from transforms.dumps.dump import RECORD_TOO_LARGE, Dump, Location, Span
from transforms.dumps.formats import FORMATS
from transforms.dumps.partition import Entry
from transforms.dumps.streams import OnRead

SPAN_BYTES = 16 << 20
_MAX_SPANS = 1024
_USUAL_COMPRESSION = 5


class Scan(NamedTuple):
    """One unit of reading. A trial takes just the `first` records, or `only` some threads'."""

    dump: int
    span: Span
    first: int | None = None
    only: frozenset[str] | None = None


def text_bytes(dumps: Sequence[Dump]) -> int:
    """About how much text the dumps hold."""
    return sum(dump.size * (1 if dump.splittable else _USUAL_COMPRESSION) for dump in dumps)


def plan_scans(
    dumps: Sequence[Dump], limit: int | None = None, span_bytes: int = SPAN_BYTES
) -> list[Scan]:
    """Scans that between them read each record once: all, or those of the first `limit` threads."""
    scans = []
    for index, dump in enumerate(dumps):
        whole = Scan(index, Span(0, dump.size))
        step = max(span_bytes, dump.size // _MAX_SPANS) if dump.splittable else dump.size
        spans = map(Span._make, itertools.pairwise([*range(0, dump.size, step), dump.size]))
        if limit is None:
            scans += [Scan(index, span) for span in spans]
        elif limit:
            questions = (each.thread_id for each in entries_of(dumps, whole) if each.is_question)
            first = list(itertools.islice(questions, limit))
            limit -= len(first)
            if FORMATS[dump.format].SCATTERED:
                scans += [Scan(index, span, only=frozenset(first)) for span in spans]
            else:
                scans.append(whole._replace(first=len(first)))
    return scans


def entries_of(
    dumps: Sequence[Dump], scan: Scan, on_read: OnRead = lambda _: None
) -> Iterator[Entry]:
    """Each record of the scan, with its thread."""
    dump, start = dumps[scan.dump], scan.span.start
    reader = FORMATS[dump.format]
    records = itertools.islice(reader.records(dump, scan.span, on_read), scan.first)
    for number, (line, data, known) in enumerate(records, 1):
        content: bytes | str
        try:
            if data is None:
                raise CqaError(RECORD_TOO_LARGE)
            location, content = known or reader.locate(data), data
        except CqaError as error:
            location, content = Location("", not reader.SCATTERED), str(error)
        stated_id, is_question, source = location
        thread_id = stated_id or (f"{start}+{number}" if start else str(number))
        if scan.only is None or thread_id in scan.only:
            thread = source or dump.source, thread_id, not stated_id
            yield Entry(*thread, is_question, scan.dump, start, number, line, content)
