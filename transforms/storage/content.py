"""Knowing files by what they hold, whatever their names and times."""

import hashlib
from collections.abc import Iterable, Sequence

from transforms.storage import files
from transforms.storage.parallel import in_parallel

_WHOLE_BYTES = 64 << 20
_SAMPLES, _SAMPLE_BYTES = 32, 256 << 10


def content_hash(paths: Sequence[str]) -> str:
    """One hash for the files, in any order. Of a large one, only the size and samples count.

    Objects are not downloaded for it. It is then made of their store's checksums, and starts with
    the store's scheme and a colon, since it cannot be compared with another kind.
    """
    schemes = {"" if files.is_local(path) else path.partition("://")[0] for path in paths}
    scheme = schemes.pop() if len(schemes) == 1 else ""
    if scheme and all(checksums := list(in_parallel(files.checksum_of, paths))):
        return f"{scheme}:{_hash(f'{each} '.encode() for each in checksums)}"
    return _hash(map(_digest, paths))


def may_be_the_same(first: str | None, second: str | None) -> bool:
    """False only if both hashes are known, are of one kind, and differ."""
    if not first or not second:
        return True
    return first == second or first.rpartition(":")[0] != second.rpartition(":")[0]


def file_hash(path: str) -> str:
    """That of one file's own bytes, wherever it lies."""
    return _hash([_digest(path)])


def _hash(digests: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:32]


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
