"""Keeping what libraries print out of the terminal, and in the run folder's log."""

import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from dataclasses import dataclass
from typing import IO

_STANDARD_ERROR = 2
_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


@dataclass
class Log:
    """Messages wait in a temporary file until the command knows its run folder."""

    waiting: IO[bytes] | None = None
    path: str | None = None

    def keep_in(self, path: str) -> None:
        """Adds all messages to this file: at once on a local disk, and elsewhere at the end."""
        from transforms.storage import files

        if self.waiting is None:
            return
        self.path = path
        if files.is_local(path):
            with open(path, "ab") as file:
                file.write(self._take_waiting())
                os.dup2(file.fileno(), _STANDARD_ERROR)

    def close(self) -> None:
        """Completes the file. A run with nothing to say leaves none."""
        if self.path is None:
            return
        from transforms.storage import files

        earlier = files.is_file(self.path)
        if messages := self._take_waiting():
            start = files.read_bytes(self.path) if earlier else b""
            files.write_whole(self.path, start + messages)
        elif earlier and not files.size_of(self.path):
            files.remove(self.path)

    def _take_waiting(self) -> bytes:
        assert self.waiting is not None
        self.waiting.seek(0)
        messages = self.waiting.read()
        self.waiting.truncate(self.waiting.seek(0))
        return messages


@contextmanager
def logged(verbose: bool) -> Iterator[Log]:
    """Sends standard error to a log, also that of compiled code and of child processes.

    TensorFlow writes there before it reads any setting. If `verbose`, it all goes to the terminal.
    """
    if verbose:
        logging.basicConfig(level=logging.INFO, format=_FORMAT)
        yield Log()
        return
    # It is never closed, since libraries keep hold of whatever `sys.stderr` is when they load.
    stream = os.fdopen(_STANDARD_ERROR, "w", 1, errors="backslashreplace", closefd=False)
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter(_FORMAT))
    logging.getLogger("cqa_models").setLevel(logging.INFO)
    sys.stderr.flush()
    terminal = os.dup(_STANDARD_ERROR)
    with tempfile.TemporaryFile("a+b", buffering=0) as waiting, redirect_stderr(stream):
        os.dup2(waiting.fileno(), _STANDARD_ERROR)
        logging.root.addHandler(handler)
        log = Log(waiting)
        try:
            yield log
        finally:
            logging.root.removeHandler(handler)
            os.dup2(terminal, _STANDARD_ERROR)
            os.close(terminal)
            with suppress(OSError):  # A log that cannot be kept does not undo the result.
                log.close()
