"""bzip2, through indexed_bzip2, which unpacks several times as fast as Python's own module."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import indexed_bzip2

from transforms.storage.ranges import RangeFile


@contextmanager
def opened(file: BinaryIO, offset: int = 0, size: int | None = None) -> Iterator[BinaryIO]:
    """The file, or a stretch of it, unpacked. It raises `EOFError` or `OSError`, as `bz2` does."""
    failures: list[BaseException] = []

    def read_range(_: str, start: int, end: int) -> bytes:
        try:
            file.seek(offset + start)
            return file.read(end - start)
        except BaseException as error:  # The library would pass on no more than its message.
            failures.append(error)
            raise

    # Given the file itself, it would read its descriptor, and its position would tell no progress.
    packed = RangeFile(["the file"], [size or file.seek(0, io.SEEK_END)], read_range)
    try:
        with indexed_bzip2.open(packed, parallelization=1) as stream:
            yield stream
    except (RuntimeError, ValueError) as error:
        kind = EOFError if "End of file" in str(error) else OSError
        raise failures[0] if failures else kind(error) from error
