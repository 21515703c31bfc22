"""7z archives, through py7zr, which takes long to import."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, BinaryIO

import py7zr
from py7zr.exceptions import PasswordRequired, UnsupportedCompressionMethodError
from py7zr.io import NullIO, WriterFactory

from cqa_models.errors import CqaError, StoreError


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
        with open(write_end, "wb") as pipe, ThreadPoolExecutor(1) as writer:
            archive.extract(targets=[name], factory=_ToPipe(pipe, writer))

    with ThreadPoolExecutor(1) as thread, open(read_end, "rb") as stream:
        unpacking = thread.submit(unpack)
        yield stream
        if failure := unpacking.exception():
            raise _error(failure, f"is damaged and cannot be read ({failure!r})") from failure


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
