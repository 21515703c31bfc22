"""Files and folders on any of Beam's file systems.

Beam treats a path as a pattern, and object stores have no folders, so local folders are handled
by the standard library: their names may hold any character.
"""

import glob
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from apache_beam.io.filesystem import CompressionTypes
from apache_beam.io.filesystems import FileSystems


def is_local(path: str) -> bool:
    """Whether the path has no scheme such as `s3://`."""
    return FileSystems.get_scheme(path) is None


def absolute(path: str | os.PathLike[str]) -> str:
    """The path as workers need it, whatever their working folder."""
    text = os.fspath(path)
    return os.path.abspath(os.path.expanduser(text)) if is_local(text) else text.rstrip("/")


def open_file(path: str) -> BinaryIO:
    """The file's own bytes, whatever its name says about compression."""
    file: BinaryIO = FileSystems.open(path, compression_type=CompressionTypes.UNCOMPRESSED)
    return file


def create_file(path: str) -> BinaryIO:
    """A new file, in a folder that is made if need be."""
    if is_local(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)  # Beam's own races with other workers.
    file: BinaryIO = FileSystems.create(path, compression_type=CompressionTypes.UNCOMPRESSED)
    return file


def read_bytes(path: str) -> bytes:
    """The whole file."""
    with open_file(path) as file:
        return file.read()


def write_whole(path: str, data: bytes) -> None:
    """Writes a file that is never seen half-written."""
    temporary = f"{path}.partial" if is_local(path) else path
    with create_file(temporary) as file:
        file.write(data)
    if temporary != path:
        os.replace(temporary, path)


def is_file(path: str) -> bool:
    """Whether there is a file at exactly this path."""
    return os.path.isfile(path) if is_local(path) else bool(FileSystems.exists(path))


def matching(pattern: str) -> list[str]:
    """The paths that a glob matches, sorted."""
    if is_local(pattern):
        return sorted(glob.glob(pattern, recursive=True))
    return sorted(found.path for found in FileSystems.match([pattern])[0].metadata_list)


def files_under(path: str) -> list[str]:
    """Every file in a folder, at any depth, or the file itself. Sorted; empty if there is none."""
    if is_file(path):
        return [path]
    if not is_local(path):
        return [each for each in matching(f"{path}/**") if not each.endswith("/")]
    walk = os.walk(path, followlinks=True)
    return sorted(os.path.join(folder, name) for folder, _, names in walk for name in names)


def size_and_time(path: str) -> tuple[int, float]:
    """A file's bytes, and when it was last changed."""
    if is_local(path):
        status = os.stat(path)
        return status.st_size, status.st_ctime  # Unlike the time of writing, no copy keeps this.
    metadata = FileSystems.get_filesystem(path).metadata(path)
    return metadata.size_in_bytes, metadata.last_updated_in_seconds


def remove(path: str) -> None:
    """Removes a file or a folder, if it is there."""
    if is_local(path) and os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    elif is_local(path):
        Path(path).unlink(missing_ok=True)
    elif found := files_under(path):
        FileSystems.delete(found)


def keep_only(folder: str, kept: Iterable[str]) -> None:
    """Removes the folder's other files, such as those that retried work left."""
    for path in set(files_under(folder)) - set(kept):
        remove(path)


def move(source: str, target: str) -> None:
    """Moves a file or a folder: in one step on a local disk, and file by file elsewhere."""
    if is_local(source):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.replace(source, target)
    elif found := files_under(source):
        FileSystems.rename(found, [target + path.removeprefix(source) for path in found])


def copy(source: str | Path, target: str | Path) -> None:
    """Copies a file or a folder, between any two file systems."""
    for path in files_under(root := str(source)):
        with open_file(path) as reader, create_file(f"{target}{path.removeprefix(root)}") as writer:
            shutil.copyfileobj(reader, writer)
