"""The members of zip and 7z archives, as streams. No name in one ever reaches a disk."""

import functools
import io
import posixpath
import re
import zipfile
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, BinaryIO

from cqa_models.errors import CqaError
from transforms.storage import files

ZIP, SEVEN_ZIP = b"PK\x03\x04", b"7z\xbc\xaf"

_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/)")
# A remote read fetches this much in any case.
_LOCAL_BUFFER, _REMOTE_BUFFER = 1 << 20, 16 << 20


class _Volumes(io.RawIOBase):
    """Files end to end as one. It has no name, so py7zr cannot reopen it, and holds none open."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths, self._position = paths, 0
        self._starts = [0, *accumulate(map(files.size_of, paths))]

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, self._starts[-1])[whence], 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._starts[-1]:
            return 0
        index = bisect_right(self._starts, self._position) - 1
        with files.open_file(self._paths[index]) as file:
            file.seek(self._position - self._starts[index])
            data = file.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def joined(paths: Sequence[str]) -> BinaryIO:
    """The volumes of a file as one."""
    size = _LOCAL_BUFFER if files.is_local(paths[0]) else _REMOTE_BUFFER
    return io.BufferedReader(_Volumes(paths), size)


def members_of(paths: tuple[str, ...]) -> dict[str, int]:
    """Those that may hold threads, with their packed sizes: a site's `Posts.xml` alone, or all."""
    if files.read_bytes(paths[0], 4) == ZIP:
        sizes = {m.filename: m.compress_size for m in _zip(paths).infolist() if not m.is_dir()}
    else:
        from transforms.dumps import sevenzip

        sizes = sevenzip.members_of(joined(paths), sum(map(files.size_of, paths)))
    names = [name for name in sizes if not _HIDDEN.search(name)]
    posts = [name for name in names if posixpath.basename(name).lower() == "posts.xml"]
    return {name: max(sizes[name], 1) for name in sorted(posts or names)}


@contextmanager
def open_member(paths: tuple[str, ...], name: str) -> Iterator[tuple[BinaryIO, Callable[[], int]]]:
    """Its stream, and a function that tells how many packed bytes have been read."""
    if files.read_bytes(paths[0], 4) != ZIP:
        from transforms.dumps import sevenzip

        with sevenzip.open_member(file := joined(paths), name) as stream:
            yield stream, file.tell
        return
    member = (archive := _zip(paths)).getinfo(name)
    try:
        packed: Any = archive.open(member)
    except NotImplementedError as error:
        raise CqaError("is packed by a method that Python lacks: unpack it first") from error
    except RuntimeError as error:
        raise CqaError("is locked with a password: unpack it first") from error
    with packed:
        yield packed, lambda: packed.tell() * member.compress_size // max(member.file_size, 1)


def _zip(paths: tuple[str, ...]) -> zipfile.ZipFile:
    file = _Volumes(paths)
    file.seek(-4096, io.SEEK_END)
    return _indexed(paths, file.tell(), file.read(4096))


@functools.lru_cache(maxsize=1)
def _indexed(paths: tuple[str, ...], size: int, tail: bytes | None) -> zipfile.ZipFile:
    """The index is read once for all members. The key tells if the file has been replaced."""
    try:
        return zipfile.ZipFile(joined(paths))
    except zipfile.BadZipFile as error:
        raise CqaError("is cut off before its end: download it again") from error
