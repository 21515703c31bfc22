"""A dump's text as chunks of UTF-8, whatever its compression, its encoding and its parts."""

import codecs
import gzip
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, BinaryIO

from backports import zstd

from cqa_models.errors import CqaError, StoreError
from transforms.dumps import archives, bzip2
from transforms.dumps.dump import Dump
from transforms.storage import files, ranges

# Chunks start small, since a reader may want no more than a glance.
HEAD_BYTES, CHUNK_BYTES = 1 << 16, 1 << 20

OnRead = Callable[[int], None]


def _open_zstd(file: BinaryIO) -> Any:
    # `zstd --long=31` needs the widest window.
    return zstd.open(file, options={zstd.DecompressionParameter.window_log_max: 31})


_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bzip2.opened,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    b"\x50\x2a\x4d\x18": _open_zstd,  # The skippable frame that `pzstd` starts with.
}
_ARCHIVES = (archives.ZIP, archives.SEVEN_ZIP)
_MARKED_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]*encoding=.(iso-8859-\d\b|windows-125\d)", re.I)


def is_compressed(path: str) -> bool:
    """Whether the file starts as a compressed one or an archive does."""
    return files.read_bytes(path, 8).startswith((*_DECOMPRESSORS, *_ARCHIVES))


def members_of(paths: tuple[str, ...]) -> dict[str, archives.Member] | None:
    """See `archives.members_of`. None if the file is no archive."""
    with _naming_damage(paths[0]):
        return archives.members_of(paths) if files.read_bytes(paths[0], 4) in _ARCHIVES else None


def text_of(dump: Dump, on_read: OnRead = lambda _: None) -> Iterator[bytes]:
    """The whole dump, as UTF-8."""
    rest = (
        _plain(dump.paths[0], on_read) if dump.is_plain else whole(dump.paths, dump.member, on_read)
    )
    head = next(rest, b"")
    return as_utf8(chain([head], rest), encoding_of(head, dump.encoding))


def whole(
    paths: tuple[str, ...], member: str | None = None, on_read: OnRead = lambda _: None
) -> Iterator[bytes]:
    """The files' bytes end to end, decompressed. `on_read` hears of each step through a file."""
    # A file that was compressed and then cut has its mark only in its first part.
    are_volumes = len(paths) > 1 and is_compressed(paths[0]) and not is_compressed(paths[1])
    for volumes in [paths] if are_volumes or member else [(path,) for path in paths]:
        with _naming_damage(volumes[0]), _opened(volumes, member, on_read) as (stream, tell):
            yield from _chunks(stream, tell, on_read)


def between(path: str, start: int, end: int, on_read: OnRead = lambda _: None) -> Iterator[bytes]:
    """A stretch of a file that is not compressed. No byte beyond it is fetched."""
    size, most = HEAD_BYTES, CHUNK_BYTES if files.is_local(path) else ranges.MOST_BYTES
    while start < end and (chunk := files.read_range(path, start, min(start + size, end))):
        on_read(len(chunk))
        yield chunk
        start, size = start + len(chunk), min(4 * size, most)


def encoding_of(head: bytes, given: str | None = None) -> str:
    """That of the text's byte order mark, the user's, that of its declaration, or else UTF-8."""
    if head[:2] in _MARKED_ENCODINGS or head.startswith(codecs.BOM_UTF8):
        return _MARKED_ENCODINGS.get(head[:2], "utf-8")
    if given and not head.startswith(b"PAR1"):
        name = codecs.lookup(given).name.removesuffix("-sig")
        return f"{name}-le" if name in ("utf-16", "utf-32") else name
    declared = _DECLARED_ENCODING.match(head)
    return declared[1].decode() if declared else "utf-8"


def as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """The same text in UTF-8. Bytes that are no text stay invalid, to fail their record alone."""
    if encoding == "utf-8":
        return iter(chunks)
    errors = "surrogatepass" if encoding.startswith("utf") else "surrogateescape"
    decode = codecs.getincrementaldecoder(encoding)(errors).decode
    return (decode(chunk).encode(errors=errors) for chunk in chunks)


def cut_off(path: str) -> CqaError:
    """The error for a file that ends too soon."""
    if re.search(r"\.part\d+", os.path.basename(path)):
        return CqaError(f"{path} is cut off: give all of the dump's parts, or download them again")
    return CqaError(f"{path} is cut off before its end: download it again")


def _plain(path: str, on_read: OnRead) -> Iterator[bytes]:
    """A file that is known not to be compressed. A forum may be a million such files."""
    with files.open_file(path) as file:
        yield from _chunks(file, file.tell, on_read)


def _chunks(stream: BinaryIO, tell: Callable[[], int], on_read: OnRead) -> Iterator[bytes]:
    position, size = 0, HEAD_BYTES
    while chunk := stream.read(size):
        on_read((now := tell()) - position)
        position, size = now, min(2 * size, CHUNK_BYTES)
        yield chunk


@contextmanager
def _opened(
    volumes: tuple[str, ...], member: str | None, on_read: OnRead
) -> Iterator[tuple[BinaryIO, Callable[[], int]]]:
    """The decompressed stream, and a function that tells how much of the file has been read."""
    if member:
        with archives.open_member(volumes, member, on_read) as opened:
            yield opened
        return
    with files.open_joined(volumes) if volumes[1:] else files.open_file(volumes[0]) as file:
        magic = file.read(8)
        file.seek(0)
        opener = next((f for start, f in _DECOMPRESSORS.items() if magic.startswith(start)), None)
        with opener(file) if opener else file as stream:
            yield stream, file.tell


@contextmanager
def _naming_damage(path: str) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except EOFError as error:
        raise cut_off(path) from error
    except CqaError as error:
        raise type(error)(f"{path} {error}") from error
    except (zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile, OSError) as error:
        raise CqaError(f"{path} is damaged and cannot be read ({error})") from error
