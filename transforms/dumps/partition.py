"""Scratch files that bring each thread's records together, so that no runner shuffles the text.

Records are partitioned by a hash of their thread's id. Only the files' names go through Beam.
"""

import marshal
import uuid
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from transforms.storage import files

MAX_PARTITION_BYTES = 12 << 20
_BUFFER_BYTES = 4 << 20
_ENTRY_BYTES = 200  # What an entry takes in memory beside its data.


class Entry(NamedTuple):
    """An unparsed record, with its thread and its place.

    Attributes:
        source, thread_id: Its thread.
        is_numbered: Whether the record has no id, so that its number stands in for one.
        is_question: Whether it opens a thread.
        dump: An index into the run's dumps.
        part: In a series, the number of its file.
        start: The first byte of the span that it was found in.
        number, line: Its place in that span, from 1.
        data: Its bytes, or else the reason to reject it.
    """

    source: str
    thread_id: str
    is_numbered: bool
    is_question: bool
    dump: int
    part: int
    start: int
    number: int
    line: int | None
    data: bytes | str

    @property
    def file(self) -> tuple[int, int]:
        """What it shares only with the other records of its file."""
        return self.dump, self.part


class Piece(NamedTuple):
    """One scratch file: a share of a partition."""

    path: str
    size: int


def thread_hash(thread_id: str) -> int:
    """32 well-mixed bits, the same in every process.

    The ids that a numbered record may get, `7`, `0+7` and so on, all have one hash. So whichever
    of them other records have taken, those records are in its partition.
    """
    return zlib.crc32(thread_id.rpartition("+")[2].encode()) * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF


class PartitionWriter:
    """Partitions entries into `count` new files, holding a few megabytes at a time.

    To split a partition further, `stride` is the first count, whose part of the hash is used up.
    """

    def __init__(self, folder: str, count: int, stride: int = 1) -> None:
        self._prefix, self._count, self._stride = f"{folder}/{uuid.uuid4().hex}", count, stride
        self._buffers: dict[int, list[Entry]] = defaultdict(list)
        self._buffered = 0
        self._sizes: dict[int, int] = defaultdict(int)
        self._files: dict[int, BinaryIO] = {}

    def add(self, entry: Entry) -> None:
        """Puts the entry in its thread's partition."""
        partition = thread_hash(entry.thread_id) // self._stride % self._count
        size = len(entry.data) + _ENTRY_BYTES
        self._buffers[partition].append(entry)
        self._sizes[partition] += size
        self._buffered += size
        if self._buffered > _BUFFER_BYTES:
            self._flush()

    def close(self) -> list[tuple[int, Piece]]:
        """Finishes the files, and gives each with its partition."""
        self._flush()
        for file in self._files.values():
            file.close()
        return [(key, Piece(f"{self._prefix}-{key}", size)) for key, size in self._sizes.items()]

    def _flush(self) -> None:
        for partition, entries in self._buffers.items():
            if partition not in self._files:
                self._files[partition] = files.create_file(f"{self._prefix}-{partition}")
            frame = marshal.dumps(list(map(tuple, entries)))
            self._files[partition].write(len(frame).to_bytes(8, "little") + frame)
        self._buffers.clear()
        self._buffered = 0


def entries_in(pieces: Iterable[Piece]) -> Iterator[Entry]:
    """The pieces' entries, a few megabytes at a time."""
    for piece in pieces:
        with files.open_file(piece.path) as file:
            while header := file.read(8):
                frame = file.read(int.from_bytes(header, "little"))
                yield from map(Entry._make, marshal.loads(frame))


def small_enough(pieces: Iterable[Piece], folder: str, stride: int) -> list[list[Piece]]:
    """The partition itself or, if it is too large to hold in memory, the smaller ones it makes."""
    pieces = list(pieces)
    count = -(-sum(piece.size for piece in pieces) // MAX_PARTITION_BYTES)
    if count <= 1:
        return [pieces]
    writer = PartitionWriter(folder, count, stride)
    for entry in entries_in(pieces):
        writer.add(entry)
    return [[piece] for _, piece in writer.close()]
