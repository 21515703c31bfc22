"""Finding the same dump twice among the inputs: through a link, or both packed and unpacked."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from transforms.dumps import streams
from transforms.dumps.dump import Dump
from transforms.dumps.series import files_in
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
    if not (archives := [dump for dump in dumps if not dump.is_plain]):
        return list(dumps)
    plain = [file for dump in dumps if dump.is_plain for file in files_in(dump)]
    if not (archives := _possible_copies(archives, plain)):
        return list(dumps)
    same_start: dict[bytes, list[Dump]] = defaultdict(list)
    copies = set()
    for dump in [*plain, *archives]:
        earlier = same_start[_text_hash(dump, _HEAD_BYTES)]
        if original := next((each for each in earlier if _is_copy(dump, each)), None):
            passed_over(f"{dump.name} is a copy of {original.name}")
            copies.add(dump)
        else:
            earlier.append(dump)
    return [dump for dump in dumps if dump not in copies]


def _possible_copies(archives: list[Dump], plain: list[Dump]) -> list[Dump]:
    """The archives that names and sizes do not rule out. To look into one can take an hour."""
    sizes = {files.size_of(each.name) for each in plain}
    sizes |= {0} if sizes else set()  # That of a stream, which does not state its own.
    names = Counter(map(name_of, archives))
    return [each for each in archives if each.unpacked in sizes or names[name_of(each)] > 1]


def _is_copy(archive: Dump, other: Dump) -> bool:
    if archive.is_plain or not (other.is_plain or name_of(archive) == name_of(other)):
        return False
    most = _SITE_BYTES if archive.format == "stackexchange" else None
    return _text_hash(archive, most) == _text_hash(other, most)


def _text_hash(dump: Dump, most: int | None) -> bytes:
    digest, size = hashlib.sha256(), 0
    for chunk in streams.whole(dump.paths, dump.member):
        digest.update(chunk[: most - size] if most else chunk)
        size += len(chunk)
        if most and size >= most:
            break
    return digest.digest()
