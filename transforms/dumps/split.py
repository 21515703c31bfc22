"""Cutting text into records at a marker, so that each is read once however a file is split."""

from collections.abc import Iterable, Iterator

from transforms.dumps import streams
from transforms.dumps.dump import MAX_ESCAPED_BYTES, Dump, Span


def text_of(dump: Dump, span: Span, marker: str, on_read: streams.OnRead) -> Iterator[bytes]:
    """The span as UTF-8, with both of its ends moved on to the next marker."""
    if not dump.is_splittable:
        return streams.text_of(dump, on_read)
    start, end = (_next_marker(dump, offset, marker) for offset in span)
    return streams.as_utf8(streams.between(dump.paths[0], start, end, on_read), dump.encoding)


def split_at(
    marker: bytes, chunks: Iterable[bytes], limit: int = MAX_ESCAPED_BYTES
) -> Iterator[tuple[int, bytes | None]]:
    """What `bytes.split` gives for the whole text, each piece after the line that it starts on.

    A piece of more than `limit` bytes is None, and is never held.
    """
    line, marker_lines = 1, marker.count(b"\n")
    pending: list[bytes] = []
    size = lines = 0  # Of the piece so far, including what was let go.
    carry = b""
    for chunk in chunks:
        text = carry + chunk
        *complete, rest = text.split(marker) if marker in text else [text]
        for piece in complete:
            whole = b"".join([*pending, piece]) if size else piece
            yield line, whole if size + len(piece) <= limit else None
            line += lines + piece.count(b"\n") + marker_lines
            pending, size, lines = [], 0, 0
        # The last bytes may be the start of a marker.
        settled = max(len(rest) - len(marker) + 1, 0)
        carry, size = rest[settled:], size + settled
        lines += rest.count(b"\n", 0, settled) if b"\n" in rest else 0  # Finding is far faster.
        if size <= limit:
            pending.append(rest[:settled])
    yield line, b"".join([*pending, carry]) if size + len(carry) <= limit else None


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
