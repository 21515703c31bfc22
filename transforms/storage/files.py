"""Files and folders on any of Beam's file systems.

Beam treats a path as a pattern, and object stores have no folders, so local folders are handled
by the standard library: their names may hold any character. Beam takes seconds to import, and is
imported only for a remote path.
"""

import errno
import glob
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, cast

from transforms.storage.ranges import MOST_BYTES, RangeFile, ReadRange

if TYPE_CHECKING:
    from transforms.storage.object_stores import ObjectStore

# The ending of a local file that is still being written.
PARTIAL = ".cqa-partial"

_SCHEME = re.compile(r"\s*[a-zA-Z][-a-zA-Z0-9+.]*://")


def is_local(path: str) -> bool:
    """Whether the path has no scheme such as `s3://`."""
    return ":" not in path or not _SCHEME.match(path)


def absolute(path: str | os.PathLike[str]) -> str:
    """The path as workers need it, whatever their working folder."""
    text = os.fspath(path)
    return os.path.abspath(os.path.expanduser(text)) if is_local(text) else text.rstrip("/")


def open_file(path: str) -> BinaryIO:
    """The file's own bytes, whatever its name says about compression."""
    # With no size of buffer, `open` asks whether each file is a terminal.
    return open(path, "rb", io.DEFAULT_BUFFER_SIZE) if is_local(path) else open_joined([path])


def open_joined(paths: Sequence[str], read: ReadRange | None = None) -> BinaryIO:
    """The files end to end as one. `read` may stand in for `read_range`."""
    return cast(BinaryIO, RangeFile(paths, list(map(size_of, paths)), read or read_range))


def read_range(path: str, start: int, end: int) -> bytes:
    """The bytes from a start within the file up to that end, or up to the file's."""
    if not is_local(path):
        with _store_of(path) as store:
            return store.read(path, start, end)
    with open(path, "rb") as file:
        file.seek(start)
        return file.read(end - start)


def create_file(path: str) -> BinaryIO:
    """A new file, in a folder that is made if need be."""
    if not is_local(path):
        with _store_of(path) as store:
            return store.create(path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    return open(path, "wb")


def read_bytes(path: str, most: int = -1) -> bytes:
    """The whole file, or its first bytes."""
    with open_file(path) as file:
        return file.read(most)


@contextmanager
def creating_whole(path: str) -> Iterator[BinaryIO]:
    """A new file that is never seen half-written."""
    temporary = path + PARTIAL if is_local(path) else path
    try:
        with create_file(temporary) as file:
            yield file
        if temporary != path:
            os.replace(temporary, path)
    finally:
        if temporary != path:
            with suppress(OSError):
                os.remove(temporary)


def write_whole(path: str, data: bytes) -> None:
    """Writes such a file."""
    with creating_whole(path) as file:
        file.write(data)


def is_file(path: str) -> bool:
    """Whether there is a regular file at exactly this path."""
    if is_local(path):
        return os.path.isfile(path)
    with _store_of(path) as store:
        return store.exists(path)


def size_of(path: str) -> int:
    """A file's bytes."""
    if is_local(path):
        return os.path.getsize(path)
    with _store_of(path) as store:
        return store.size(path)


def checksum_of(path: str) -> str | None:
    """What an object store knows a file's content by. A disk keeps no such thing."""
    if is_local(path):
        return None
    with _store_of(path) as store:
        return store.checksum(path)


def matching(pattern: str) -> list[str]:
    """The paths that a glob matches, sorted."""
    if is_local(pattern):
        return sorted(glob.glob(pattern, recursive=True))
    with _store_of(pattern) as store:
        return sorted(store.matching(pattern))


def files_under(path: str) -> list[str]:
    """Every file in a folder, at any depth, or the file itself. Sorted; empty if there is none."""
    if is_file(path):
        return [path]
    if not is_local(path):
        with _store_of(path) as store:
            return sorted(each for each in store.under(path) if not each.endswith("/"))
    found: list[str] = []
    for folder, inner, names in os.walk(path, followlinks=True):
        # A link to a folder that holds it would be followed for ever.
        here = Path(folder).resolve()
        inner[:] = [name for name in inner if not here.is_relative_to((here / name).resolve())]
        found += (os.path.join(folder, name) for name in names)
    return sorted(found)


def files_named(name: str) -> list[str]:
    """Those under a path or, if it has none, under all that it matches as a glob."""
    return files_under(name) or [path for match in matching(name) for path in files_under(match)]


def remove(path: str) -> None:
    """Removes a file or a folder, if it is there. Of a link, only the link goes."""
    if is_local(path) and os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    elif is_local(path):
        Path(path).unlink(missing_ok=True)
    else:
        remove_files(files_under(path))


def remove_files(paths: Sequence[str]) -> None:
    """Removes files that are there, all on one file system."""
    if paths and not is_local(paths[0]):
        with _store_of(paths[0]) as store:
            store.delete(paths)
        return
    for path in paths:
        remove(path)


def remove_if_empty(folder: str) -> None:
    """Removes a local folder, and those in it, where they hold no file."""
    if is_local(folder) and not os.path.islink(folder):
        for each, _, _ in os.walk(folder, topdown=False):
            with suppress(OSError):
                os.rmdir(each)


def keep_only(folder: str, kept: Iterable[str]) -> None:
    """Removes the folder's other files, such as those that retried work left."""
    remove_files(sorted(set(files_under(folder)) - set(kept)))


def move(sources: list[str], targets: list[str]) -> None:
    """Moves files, over any that are there. If it stops, a file may be left in both places."""
    if sources and not is_local(sources[0]):
        with _store_of(sources[0]) as store:
            store.move(sources, targets)
        return
    for source, target in zip(sources, targets, strict=True):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        try:
            os.replace(source, target)
        except OSError as error:
            if error.errno != errno.EXDEV:  # The target is behind a link to another disk.
                raise
            os.replace(shutil.copyfile(source, target + PARTIAL), target)
            os.remove(source)


def copy(source: str | Path, target: str | Path) -> None:
    """Copies a file or a folder, between any two file systems."""
    for path in files_under(root := str(source)):
        with open_file(path) as reader, create_file(f"{target}{path.removeprefix(root)}") as writer:
            shutil.copyfileobj(reader, writer, MOST_BYTES)


@contextmanager
def on_disk(path: str) -> Iterator[Path]:
    """The file or folder itself if it is local, or else a temporary copy."""
    if is_local(path):
        yield Path(path)
        return
    with tempfile.TemporaryDirectory(prefix="cqa-") as folder:
        copy(path, local := Path(folder, os.path.basename(path)))
        yield local


def _store_of(path: str) -> AbstractContextManager["ObjectStore"]:
    from transforms.storage.object_stores import store_of

    return store_of(path)
