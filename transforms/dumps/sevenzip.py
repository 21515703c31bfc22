"""7z archives, through py7zr, which takes long to import."""

import os
import zlib
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, BinaryIO

import py7zr
from py7zr.exceptions import CrcError, PasswordRequired, UnsupportedCompressionMethodError
from py7zr.io import NullIO, WriterFactory

from cqa_models.errors import CqaError, StoreError
from transforms.dumps import bzip2

_BZIP2 = b"\x04\x02\x02"
_BLOCK_BYTES = 8 << 20


def members_of(file: BinaryIO) -> dict[str, tuple[int, int]]:
    """Each member's share of the archive's size, and its own size."""
    sizes = {m.filename: m.uncompressed for m in _opened(file).list() if not m.is_directory}
    packed, total = file.seek(0, os.SEEK_END), max(sum(sizes.values()), 1)
    return {name: (packed * size // total, size) for name, size in sizes.items()}


@contextmanager
def open_member(file: BinaryIO, name: str) -> Iterator[BinaryIO]:
    """The member's bytes, which a thread unpacks into a pipe."""
    archive, (read_end, write_end) = _opened(file), os.pipe()

    def unpack() -> None:
        member = next(each for each in archive.files if each.filename == name)
        with open(write_end, "wb") as pipe, ThreadPoolExecutor(1) as writer:
            target = _ToPipe(pipe, writer)
            if member.folder and [each["method"] for each in member.folder.coders] == [_BZIP2]:
                _unpack_bzip2(file, archive, member, target)
            else:
                archive.extract(targets=[name], factory=target)

    with ThreadPoolExecutor(1) as thread, open(read_end, "rb") as stream:
        unpacking = thread.submit(unpack)
        yield stream
        if failure := unpacking.exception():
            raise _error(failure, f"is damaged and cannot be read ({failure!r})") from failure


def _unpack_bzip2(file: BinaryIO, archive: Any, member: Any, target: "_ToPipe") -> None:
    """Stack Exchange packs its dumps so, and py7zr would use Python's slow module.

    A 7z's "folder" is one packed stream, which holds its members end to end.
    """
    streams, folder = archive.header.main_streams, member.folder
    earlier = takewhile(lambda each: each is not folder, streams.unpackinfo.folders)
    number, packs = sum(len(each.packed_indices) for each in earlier), streams.packinfo
    offset = archive.afterheader + packs.packpos + sum(packs.packsizes[:number])
    before = takewhile(lambda each: each.id != member.id, archive.files)
    with bzip2.opened(file, offset, packs.packsizes[number]) as stream:
        stream.seek(sum(each.uncompressed for each in before if each.folder is folder))
        checksum = 0
        for done in range(0, member.uncompressed, _BLOCK_BYTES):
            target.write(block := stream.read(min(_BLOCK_BYTES, member.uncompressed - done)))
            checksum = zlib.crc32(block, checksum)
    if member.crc32 not in (None, checksum):
        raise CrcError(checksum, member.crc32, member.filename)


def _opened(file: BinaryIO) -> py7zr.SevenZipFile:
    try:
        return py7zr.SevenZipFile(file)
    except Exception as error:  # An archive's index is at its end, and py7zr raises many kinds.
        raise _error(
            error, "is cut off, damaged or short of a volume: download it again"
        ) from error


def _error(cause: BaseException, otherwise: str) -> Exception:
    if isinstance(cause, StoreError):
        return cause
    if isinstance(cause, PasswordRequired):
        return CqaError("is locked with a password: unpack it first")
    if isinstance(cause, UnsupportedCompressionMethodError):
        return CqaError("is packed by a method that py7zr lacks: unpack it first")
    return CqaError(otherwise)


class _ToPipe(WriterFactory, NullIO):
    """Each block is unpacked while the one before it is still being read."""

    def __init__(self, pipe: BinaryIO, writer: Executor) -> None:
        self._pipe, self._writer = pipe, writer
        self._writing: Future[int] = writer.submit(int)

    def create(self, filename: str) -> Any:
        return self

    def write(self, data: bytes | bytearray) -> int:
        self._writing.result()
        self._writing = self._writer.submit(self._pipe.write, bytes(data))
        return len(data)
