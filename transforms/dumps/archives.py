"""The members of zip and 7z archives, as streams. No name in one ever reaches a disk."""

import functools
import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from cqa_models.errors import CqaError
from transforms.storage import files

ZIP, SEVEN_ZIP = b"PK\x03\x04", b"7z\xbc\xaf"

_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/)")


class Member(NamedTuple):
    """Its bytes in the archive, which for a 7z are its share of them, and unpacked."""

    packed: int
    unpacked: int


def members_of(paths: tuple[str, ...]) -> dict[str, Member]:
    """Those that may hold threads: a site's `Posts.xml` alone, or all."""
    if files.read_bytes(paths[0], 4) == ZIP:
        listed = [each for each in _zip(paths).infolist() if not each.is_dir()]
        sizes = {each.filename: (each.compress_size, each.file_size) for each in listed}
    else:
        from transforms.dumps import sevenzip

        sizes = sevenzip.members_of(files.open_joined(paths))
    names = [name for name in sizes if not _HIDDEN.search(name)]
    wanted = sorted(list(filter(is_posts_xml, names)) or names)
    return {name: Member(max(sizes[name][0], 1), sizes[name][1]) for name in wanted}


def is_posts_xml(member: str) -> bool:
    """Whether it has the name of a Stack Exchange site's posts."""
    return posixpath.basename(member).lower() == "posts.xml"


@contextmanager
def open_member(
    paths: tuple[str, ...], name: str, on_read: Callable[[int], None]
) -> Iterator[tuple[BinaryIO, Callable[[], int]]]:
    """Its stream, and a function that tells how many packed bytes have been read.

    For a 7z, `on_read` hears of them instead: all that is packed before the member is read first.
    """
    if files.read_bytes(paths[0], 4) != ZIP:
        from transforms.dumps import sevenzip

        def read_range(path: str, start: int, end: int) -> bytes:
            on_read(end - start)
            return files.read_range(path, start, end)

        with sevenzip.open_member(files.open_joined(paths, read_range), name) as stream:
            yield stream, lambda: 0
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
    file = files.open_joined(paths)
    file.seek(-4096, io.SEEK_END)
    return _indexed(paths, file.tell(), file.read(4096))


@functools.lru_cache(maxsize=1)
def _indexed(paths: tuple[str, ...], size: int, tail: bytes | None) -> zipfile.ZipFile:
    """The index is read once for all members. The key tells if the file has been replaced."""
    try:
        return zipfile.ZipFile(files.open_joined(paths))
    except zipfile.BadZipFile as error:
        raise CqaError("is cut off before its end: download it again") from error
