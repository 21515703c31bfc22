"""Scratch files that bring each thread's records together, so that no runner shuffles the text.

Records are dealt into files by a hash of their thread. Only the files' names go through Beam.
"""

import marshal
import uuid
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from transforms import files
from transforms.dump import NUMBERED

MAX_PARTITION_BYTES = 12 << 20
_BUFFER_BYTES = 4 << 20
_ENTRY_BYTES = 200  # What an entry takes in memory beside its data.

# The index of the dump, the thread's id there, the start of the span, the record's number and
# line in the span, and its data or else the reason to reject it. Plain, for `marshal`.
Entry = tuple[int, str, int, int, int | None, bytes | str]


class Piece(NamedTuple):
    """One file's share of a partition."""

    path: str
    size: int


def thread_hash(thread_id: str) -> int:
    """32 well-mixed bits, the same in every process, and for a number as for that id."""
    name = thread_id.removesuffix(NUMBERED)
    return zlib.crc32(name.encode()) * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF


class PartitionWriter:
    """Deals entries into `count` new files, holding a few megabytes at a time.

    `stride` is the count of an earlier dealing, whose part of the hash is used up.
    """

    def __init__(self, folder: str, count: int, stride: int = 1) -> None:
        self._prefix, self._count, self._stride = f"{folder}/{uuid.uuid4().hex}", count, stride
        self._buffers: dict[int, list[Entry]] = defaultdict(list)
        self._buffered = 0
        self._sizes: dict[int, int] = defaultdict(int)
        self._files: dict[int, BinaryIO] = {}

    def add(self, entry: Entry) -> None:
        """Puts the entry in its thread's partition."""
        partition = thread_hash(entry[1]) // self._stride % self._count
        size = len(entry[5]) + _ENTRY_BYTES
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
            frame = marshal.dumps(entries)
            self._files[partition].write(len(frame).to_bytes(8, "little") + frame)
        self._buffers.clear()
        self._buffered = 0


def entries_in(pieces: Iterable[Piece]) -> Iterator[Entry]:
    """The pieces' entries, a few megabytes at a time."""
    for piece in pieces:
        with files.open_file(piece.path) as file:
            while header := file.read(8):
                yield from marshal.loads(file.read(int.from_bytes(header, "little")))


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
