"""A seekable file over anything that can be read by range, such as an object or several volumes."""

import io
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

# Given a path, and a start and an end within the file, those bytes.
ReadRange = Callable[[str, int, int], bytes]

_LEAST_BYTES, MOST_BYTES = 16 << 10, 8 << 20


class RangeFile(io.RawIOBase):
    """Files end to end as one. It has no name, so no library can reopen it, and holds none open.

    It reads ahead by a quarter of what has been read in a row. So a glance fetches little, and a
    long pass takes few requests.
    """

    def __init__(self, paths: Sequence[str], sizes: Sequence[int], read_range: ReadRange) -> None:
        self._paths, self._starts, self._read_range = paths, [0, *accumulate(sizes)], read_range
        self._position = self._in_a_row = 0
        self._held, self._held_from = memoryview(b""), 0

    def readable(self) -> bool:
        """It always is."""
        return True

    def seekable(self) -> bool:
        """It always is."""
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Fetches nothing."""
        self._position = max(offset + (0, self._position, self._starts[-1])[whence], 0)
        return self._position

    def readall(self) -> bytes:
        """The rest."""
        return self.read(max(self._starts[-1] - self._position, 0)) or b""

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer, unless the last file ends first."""
        filled, wanted = 0, min(len(buffer), self._starts[-1] - self._position)
        while filled < wanted:
            if not 0 <= (offset := self._position - self._held_from) < len(self._held):
                self._fetch(wanted - filled)
                offset = 0
            part = self._held[offset : offset + wanted - filled]
            buffer[filled : filled + len(part)] = part
            filled, self._position = filled + len(part), self._position + len(part)
        return filled

    def _fetch(self, least: int) -> None:
        goes_on = self._position == self._held_from + len(self._held)
        self._in_a_row = self._in_a_row + len(self._held) if goes_on else 0
        size = max(least, _LEAST_BYTES, min(self._in_a_row // 4, MOST_BYTES))
        index = bisect_right(self._starts, self._position) - 1
        first, last = self._starts[index : index + 2]
        start, end = self._position - first, min(self._position + size, last) - first
        if not (data := self._read_range(self._paths[index], start, end)):
            raise OSError(f"{self._paths[index]} has shrunk since it was opened")
        self._held, self._held_from = memoryview(data), self._position
