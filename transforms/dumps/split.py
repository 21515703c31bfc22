"""Cutting text into records at a marker, so that each is read once however a file is split."""

from collections.abc import Iterable, Iterator

from transforms.dumps import streams
from transforms.dumps.dump import MAX_RECORD_BYTES, Dump, Record, Span


def text_of(dump: Dump, span: Span, marker: str, on_read: streams.OnRead) -> Iterator[bytes]:
    """The span as UTF-8, with both of its ends moved on to the next marker."""
    if dump.splittable:
        start, end = (_next_marker(dump, offset, marker) for offset in span)
        chunks = streams.between(dump.paths[0], start, end, on_read)
    else:
        chunks = streams.whole(dump.paths, on_read)
    return streams.as_utf8(chunks, dump.encoding)


def split_at(
    marker: bytes, chunks: Iterable[bytes], limit: int = MAX_RECORD_BYTES
) -> Iterator[Record]:
    """What `bytes.split` gives for the whole text, never holding much more than `limit` bytes."""
    line, marker_lines = 1, marker.count(b"\n")
    pending: list[bytes] = []
    size = lines = 0  # Of the piece so far, including what was let go.
    carry = b""
    for chunk in chunks:
        *complete, rest = (carry + chunk).split(marker)
        for piece in complete:
            whole = b"".join([*pending, piece]) if size else piece
            yield Record(line, whole if size + len(piece) <= limit else None)
            line += lines + piece.count(b"\n") + marker_lines
            pending, size, lines = [], 0, 0
        # The last bytes may be the start of a marker.
        settled = max(len(rest) - len(marker) + 1, 0)
        carry, size = rest[settled:], size + settled
        lines += rest.count(b"\n", 0, settled)
        if size <= limit:
            pending.append(rest[:settled])
    yield Record(line, b"".join([*pending, carry]) if size + len(carry) <= limit else None)


def _next_marker(dump: Dump, offset: int, marker: str) -> int:
    if not 0 < offset < dump.size:
        return offset
    wanted, unit = marker.encode(dump.encoding), len("<".encode(dump.encoding))
    window = b""
    for chunk in streams.between(dump.paths[0], offset, dump.size):
        kept = window[-len(wanted) :]
        offset += len(window) - len(kept)
        window, found = kept + chunk, -1
        while (found := window.find(wanted, found + 1)) >= 0:
            if (offset + found) % unit == 0:
                return offset + found
    return dump.size
