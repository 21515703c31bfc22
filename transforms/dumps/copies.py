"""Finding the same dump twice among the inputs: through a link, or both packed and unpacked."""

import functools
import hashlib
import os
from collections.abc import Callable, Iterable, Sequence

from transforms.dumps import streams
from transforms.dumps.dump import Dump
from transforms.dumps.sources import name_of
from transforms.storage import files

_HEAD_BYTES = 1 << 12
# Votes and views change between two dumps of a site, so their starts are enough to compare.
_SITE_BYTES = 64 << 20


def without_links(paths: Iterable[str]) -> list[str]:
    """The paths in their order, with one for each file: if possible, one that has no link."""
    paths = list(dict.fromkeys(paths))
    own: dict[object, str] = {}
    for path in paths:
        status = os.stat(path) if files.is_local(path) else None
        first = own.setdefault(file := (status.st_dev, status.st_ino) if status else path, path)
        if first != path and os.path.realpath(first) != first and os.path.realpath(path) == path:
            own[file] = path
    kept = set(own.values())
    return [path for path in paths if path in kept]


def without_archived_copies(
    dumps: Sequence[Dump], passed_over: Callable[[str], None]
) -> list[Dump]:
    """The dumps, less any archive whose text is that of a plain file or of its namesake."""
    originals: list[Dump] = []
    copies, text_hash = set(), functools.cache(_text_hash)
    for dump in sorted(dumps, key=lambda each: not each.is_plain):
        likely = () if dump.is_plain else (each for each in originals if _may_be_copy(dump, each))
        lengths = _HEAD_BYTES, _SITE_BYTES if dump.format == "stackexchange" else None
        same = (o for o in likely if all(text_hash(dump, n) == text_hash(o, n) for n in lengths))
        if original := next(same, None):
            passed_over(f"{dump.name} is a copy of {original.name}")
            copies.add(dump)
        else:
            originals.append(dump)
    return [dump for dump in dumps if dump not in copies]


def _may_be_copy(archive: Dump, other: Dump) -> bool:
    """By what is known without unpacking anything."""
    sizes = {each.size if each.is_plain else each.unpacked for each in (archive, other)} - {0}
    is_alike = len(sizes) < 2 and archive.format == other.format
    return is_alike and (other.is_plain or name_of(archive) == name_of(other))


def _text_hash(dump: Dump, most: int | None) -> bytes:
    digest, size = hashlib.sha256(), 0
    for chunk in streams.whole(dump.paths, dump.member):
        digest.update(chunk[: most - size] if most else chunk)
        size += len(chunk)
        if most and size >= most:
            break
    return digest.digest()
