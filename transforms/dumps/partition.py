"""Scratch files that bring each thread's records together, so that no runner shuffles the text.

Records are partitioned by a hash of their thread's id. A bundle writes one file, in which each
partition has ranges of its own, and only those ranges' places go through Beam.
"""

import marshal
import uuid
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import BinaryIO, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from transforms.storage import files
from transforms.storage.parallel import in_parallel

_MIN_PARTITION_BYTES, MAX_PARTITION_BYTES = 1 << 20, 12 << 20
# More would only make each range smaller. Partitions that are then too large are split again.
_MOST_PARTITIONS = 128
# Partitions that are split from one are read in groups, each of which may become a file of results.
GROUP_PARTITIONS = 10
# Each partition gets a range of what is buffered, and each range is a request to an object store.
BUFFER_BYTES = 32 << 20
# S3 takes no more than 10,000 parts of an object.
FILE_BYTES = 4 << 30
_ENTRY_BYTES = 200  # What an entry takes in memory beside its data.


class Entry(Struct, frozen=True, gc=False):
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
    """A range of a scratch file: a share of a partition, which takes `memory` bytes once read."""

    path: str
    start: int
    end: int
    memory: int


Partition = list[Piece]


def partition_count(text_bytes: int) -> int:
    """How many partitions the first pass makes of that much text."""
    return min(text_bytes // _MIN_PARTITION_BYTES + 1, _MOST_PARTITIONS)


def thread_hash(thread_id: str) -> int:
    """32 well-mixed bits, the same in every process.

    The ids that a numbered record may get, `7`, `0+7` and so on, all have one hash. So whichever
    of them other records have taken, those records are in its partition.
    """
    return zlib.crc32(thread_id.rpartition("+")[2].encode()) * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF


class PartitionWriter:
    """Sorts entries into `count` partitions, in a new file.

    To split a partition further, `stride` is the first count, whose part of the hash is used up.
    """

    def __init__(self, folder: str, count: int, stride: int = 1) -> None:
        self._folder, self._count, self._stride = folder, count, stride
        self._buffers: dict[int, list[tuple[object, ...]]] = defaultdict(list)
        self._sizes: dict[int, int] = defaultdict(int)
        self._pieces: list[tuple[int, Piece]] = []
        self._file: BinaryIO | None = None
        self._path, self._buffered, self._written = "", 0, 0

    def add(self, entry: Entry) -> None:
        """Puts the entry in its thread's partition."""
        partition = thread_hash(entry.thread_id) // self._stride % self._count
        self._buffers[partition].append(astuple(entry))
        self._sizes[partition] += (size := len(entry.data) + _ENTRY_BYTES)
        self._buffered += size
        if self._buffered > BUFFER_BYTES:
            self._flush()

    def close(self) -> list[tuple[int, Piece]]:
        """Finishes the file, and gives each piece with its partition."""
        self._flush()
        self._end_file()
        return self._pieces

    def _flush(self) -> None:
        for partition, entries in self._buffers.items():
            if self._file is None:
                self._path, self._written = f"{self._folder}/{uuid.uuid4().hex}", 0
                self._file = files.create_file(self._path)
            self._file.write(data := marshal.dumps(entries))
            start, self._written = self._written, self._written + len(data)
            piece = Piece(self._path, start, self._written, self._sizes.pop(partition))
            self._pieces.append((partition, piece))
        self._buffers.clear()
        self._buffered = 0
        if self._written > FILE_BYTES:
            self._end_file()

    def _end_file(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None


def entries_in(pieces: Partition) -> Iterator[Entry]:
    """The pieces' entries, a few pieces at a time."""
    each = map if files.is_local(pieces[0].path) else in_parallel
    for data in each(lambda piece: files.read_range(piece.path, piece.start, piece.end), pieces):
        yield from starmap(Entry, marshal.loads(data))


def small_enough(pieces: Iterable[Piece], folder: str, stride: int) -> list[list[Partition]]:
    """Groups of partitions that fit in memory: this one alone, or those that it splits into."""
    pieces = list(pieces)
    count = -(-sum(piece.memory for piece in pieces) // MAX_PARTITION_BYTES)
    if count <= 1:
        return [[pieces]]
    writer, smaller = PartitionWriter(folder, count, stride), defaultdict(list)
    for entry in entries_in(pieces):
        writer.add(entry)
    for partition, piece in writer.close():
        smaller[partition].append(piece)
    every = list(smaller.values())
    return [every[n : n + GROUP_PARTITIONS] for n in range(0, len(every), GROUP_PARTITIONS)]


def write_index(records: int, questions: int, groups: Iterable[list[Partition]], path: str) -> None:
    """Lists the partitions in a file, with what they hold, for a later pipeline."""
    listed = [[list(map(tuple, partition)) for partition in group] for group in groups]
    files.write_whole(path, marshal.dumps((listed, records, questions)))


def read_index(path: str) -> tuple[list[list[Partition]], int, int]:
    """The groups of partitions, and their numbers of records and of questions."""
    listed, records, questions = marshal.loads(files.read_bytes(path))
    groups = [[list(map(Piece._make, partition)) for partition in group] for group in listed]
    return groups, records, questions
