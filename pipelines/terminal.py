"""All that reaches the terminal goes through here, so that users' text stays text."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pipelines.process import VERBOSE_VARIABLE

# Control characters but for tab and newline, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str = "") -> None:
    """Prints a result."""
    print(_safe(text, sys.stdout.encoding))


def note(text: str) -> None:
    """Prints a remark or an error, apart from the results."""
    print(_safe(text, sys.stderr.encoding), file=sys.stderr, flush=True)


@contextmanager
def without_library_noise() -> Iterator[None]:
    """Drops what compiled code and child processes write to standard error, unless verbose.

    TensorFlow logs there before it reads any setting. Python's `sys.stderr` still gets through.
    """
    if os.environ.get(VERBOSE_VARIABLE) or sys.stderr is not sys.__stderr__:
        yield
        return
    with open(os.dup(2), "w", buffering=1) as real, open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        sys.stderr = real
        try:
            yield
        finally:
            os.dup2(real.fileno(), 2)
            sys.stderr = sys.__stderr__


def _safe(text: str, encoding: str | None) -> str:
    encoding = encoding or "utf-8"
    return _UNSAFE.sub("", text).encode(encoding, "backslashreplace").decode(encoding)
