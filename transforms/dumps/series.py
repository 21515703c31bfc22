"""A forum that is saved as a file a topic is one dump, so that a file costs no more than a name."""

import functools
import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from transforms.dumps.dump import Dump
from transforms.storage import files

# A larger file is worth splitting.
_LARGEST_BYTES = 4 << 20
_HEAD_BYTES = 4096


class Series:
    """Gathers the topics that lie beside one that has been inspected."""

    def __init__(self, first: Dump) -> None:
        self._first, self._size = first, first.size
        self._names = [posixpath.basename(first.paths[0])]

    @staticmethod
    def may_start_with(dump: Dump) -> bool:
        """Whether the dump is a small, plain file of topics."""
        is_small = dump.is_plain and dump.size <= _LARGEST_BYTES and dump.encoding == "utf-8"
        return is_small and dump.format == "json" and dump.shapes == {"topic"}

    def takes(self, path: str) -> bool:
        """Adds the file, if a glance shows that it is another topic."""
        head = files.read_bytes(path, _HEAD_BYTES)
        if not (head.startswith(b"{") and b'"post_stream"' in head):
            return False
        if (size := files.size_of(path)) > _LARGEST_BYTES:
            return False
        self._names.append(path.rpartition("/")[2])
        self._size += size
        return True

    def dump(self) -> Dump:
        """That of all the files."""
        if len(self._names) == 1:
            return self._first
        return replace(self._first, series="/".join(self._names), size=self._size)


@functools.lru_cache(maxsize=1)
def paths_in(dump: Dump) -> tuple[str, ...]:
    """All the files of any dump."""
    folder = dump.paths[0].rpartition("/")[0]
    return tuple(f"{folder}/{n}" for n in dump.series.split("/")) if dump.series else dump.paths


def files_in(dump: Dump, start: int = 0, end: int | None = None) -> Iterator[Dump]:
    """A plain dump's files, or a range of them, each as a dump to be read whole."""
    shared: dict[str, Any] = vars(dump) | {"series": "", "is_sequential": True}
    for path in paths_in(dump)[start:end]:
        shared["paths"] = (path,)
        yield Dump(**shared)  # `replace` would take twice as long.
