"""The posts in a 7z archive, as a stream. Nothing is unpacked, so no name in it reaches a disk."""

import io
import os
import posixpath
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, BinaryIO, cast

import py7zr
from py7zr.io import NullIO, WriterFactory

from cqa_models.errors import CqaError
from transforms.dumps.dump import NotADumpError


@contextmanager
def open_posts(file: BinaryIO) -> Iterator[BinaryIO]:
    """The archive's `Posts.xml`, or its only file."""
    try:
        # py7zr reopens a file that has a name, to unpack in parallel.
        archive = py7zr.SevenZipFile(cast(BinaryIO, _Nameless(file)))
    except Exception as error:  # An archive's index is at its end, and py7zr raises many kinds.
        raise CqaError("is cut off, damaged or locked: download it again") from error
    names = [member.filename for member in archive.list() if not member.is_directory]
    posts = [name for name in names if posixpath.basename(name).lower() == "posts.xml"] or names
    if len(posts) != 1:
        raise NotADumpError(f"should hold one Posts.xml, and holds {', '.join(names[:9])}")

    read_end, write_end = os.pipe()

    def unpack() -> None:
        with open(write_end, "wb") as pipe:
            archive.extract(targets=posts, factory=_ToPipe(pipe))

    with ThreadPoolExecutor(1) as thread, open(read_end, "rb") as stream:
        unpacking = thread.submit(unpack)
        yield stream
        if failure := unpacking.exception():
            raise CqaError(f"is damaged and cannot be read ({failure!r})") from failure


class _Nameless(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        return self._file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)


class _ToPipe(WriterFactory, NullIO):
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe

    def create(self, filename: str) -> Any:
        return self

    def write(self, data: bytes | bytearray) -> int:
        return self._pipe.write(data)
