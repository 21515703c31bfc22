"""Knowing files by what they hold, whatever their names and times."""

import hashlib
from collections.abc import Iterable

from transforms.storage import files

_WHOLE_BYTES = 64 << 20
_SAMPLES, _SAMPLE_BYTES = 32, 256 << 10


def content_hash(paths: Iterable[str]) -> str:
    """One hash for the files, in any order. Of a large one, only the size and samples count."""
    return hashlib.sha256(b"".join(sorted(map(_digest, paths)))).hexdigest()[:32]


def _digest(path: str) -> bytes:
    size = files.size_of(path)
    digest = hashlib.sha256(str(size).encode())
    if size <= _WHOLE_BYTES:
        starts = list(range(0, size, _SAMPLE_BYTES))
    else:
        starts = [(size - _SAMPLE_BYTES) * index // (_SAMPLES - 1) for index in range(_SAMPLES)]
    with files.open_file(path) as file:
        for start in starts:
            file.seek(start)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.digest()
