"""All that reaches the terminal goes through here, so that users' text stays text."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

# Control characters but for tab and newline, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str = "") -> None:
    """Prints a result. If its reader has gone, as under `| head`, the command still goes on."""
    with unless_reader_has_gone():
        print(_safe(text, sys.stdout.encoding), flush=True)


@contextmanager
def unless_reader_has_gone() -> Iterator[None]:
    """Ends the block quietly at a closed pipe, and sends later results nowhere."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class StandardError:
    """Standard error as it is now, for remarks and progress. Libraries' own goes to the log."""

    def __init__(self) -> None:
        self._descriptor, self._encoding = os.dup(sys.stderr.fileno()), sys.stderr.encoding
        self.is_terminal = os.isatty(self._descriptor)

    def write(self, text: str, end: str = "\n") -> None:
        """Prints, if anyone is there to read it. No work is given up for a closed pipe."""
        with suppress(OSError):
            os.write(self._descriptor, (_safe(text, self._encoding) + end).encode(self._encoding))

    def close(self) -> None:
        """Lets go of it."""
        os.close(self._descriptor)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Cells as lines of even columns, less the columns that only have a heading."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _safe(text: str, encoding: str | None) -> str:
    encoding = encoding or "utf-8"
    return _UNSAFE.sub("", text).encode(encoding, "backslashreplace").decode(encoding)
