"""The first pass over a dump: its spans, and which thread each record belongs to."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from transforms.dumps.ahead import read_ahead
from transforms.dumps.dump import Dump, Span
from transforms.dumps.formats import FORMATS
from transforms.dumps.partition import Entry
from transforms.dumps.series import files_in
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
    return sum(d.unpacked or d.size * (1 if d.is_plain else _USUAL_COMPRESSION) for d in dumps)


def plan_scans(
    dumps: Sequence[Dump], limit: int | None = None, span_bytes: int = SPAN_BYTES
) -> list[Scan]:
    """Scans that between them read each record once: all, or those of the first `limit` threads."""
    if limit is None:
        return [Scan(n, span) for n, dump in enumerate(dumps) for span in _spans(dump, span_bytes)]
    tables: dict[str, list[Scan]] = defaultdict(list)
    for index, dump in enumerate(dumps):
        tables[dump.source].append(Scan(index, _all_of(dump)))
    scans = []
    for wholes in tables.values():
        if any(dumps[whole.dump].is_scattered for whole in wholes):
            limit -= len(only := frozenset(itertools.islice(_distinct_ids(dumps, wholes), limit)))
            for index, *_ in wholes if only else ():
                scans += [Scan(index, span, only=only) for span in _spans(dumps[index], span_bytes)]
            continue
        for whole in wholes:
            limit -= (first := sum(1 for _ in itertools.islice(entries_of(dumps, whole), limit)))
            scans += [whole._replace(first=first)] * bool(first)
    return scans


def entries_of(
    dumps: Sequence[Dump], scan: Scan, on_read: OnRead = lambda _: None
) -> Iterator[Entry]:
    """Each record of the scan, with its thread."""
    index, span, first, only = scan
    entries = _entries_in(dumps[index], index, span, on_read)
    if only is not None:
        entries = (each for each in entries if each.thread_id in only and not each.is_numbered)
    return read_ahead(itertools.islice(entries, first), lambda entry: len(entry.data))


def _entries_in(whole: Dump, index: int, span: Span, on_read: OnRead) -> Iterator[Entry]:
    parts = enumerate(files_in(whole, *span), span.start) if whole.series else [(0, whole)]
    start, end = (0, whole.size) if whole.series else span  # Each of its files is read whole.
    for part, dump in read_ahead(parts, lambda _: 0):
        records = FORMATS[dump.format].records(dump, Span(start, end), on_read)
        for number, (line, location, data) in enumerate(records, 1):
            source, asks = location.source or dump.source, location.is_question
            id = location.thread_id or (f"{start}+{number}" if start else str(number))
            is_numbered = not location.thread_id
            yield Entry(source, id, is_numbered, asks, index, part, start, number, line, data)


def _all_of(dump: Dump) -> Span:
    return Span(0, dump.series.count("/") + 1 if dump.series else dump.size)


def _spans(dump: Dump, span_bytes: int) -> Iterator[Span]:
    end, step = _all_of(dump).end, max(span_bytes, dump.size // _MAX_SPANS)
    step = -(-step * end // dump.size) if dump.series or dump.is_splittable else end
    return map(Span._make, itertools.pairwise([*range(0, end, step), end]))


def _distinct_ids(dumps: Sequence[Dump], scans: Sequence[Scan]) -> Iterator[str]:
    """Those of the questions, in order."""
    seen = set()
    for entry in (entry for scan in scans for entry in entries_of(dumps, scan)):
        if entry.is_question and entry.thread_id not in seen:
            seen.add(entry.thread_id)
            yield entry.thread_id
