"""A dump's text as chunks of UTF-8, whatever its compression, its encoding and its parts."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

from cqa_models.errors import CqaError
from transforms.storage import files

CHUNK_BYTES = 1 << 20

OnRead = Callable[[int], None]


def _open_zstd(file: BinaryIO) -> Any:
    from backports import zstd

    return zstd.open(file)


def _open_7z(file: BinaryIO) -> Any:
    from transforms.dumps.sevenzip import open_posts

    return open_posts(file)


_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    b"7z\xbc\xaf": _open_7z,
}
_MARKED_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]*encoding=.(iso-8859-\d\b|windows-125\d)", re.I)


def is_compressed(path: str) -> bool:
    """Whether the file starts as a compressed one does."""
    with files.open_file(path) as file:
        return _decompressor(file) is not None


def whole(paths: Sequence[str], on_read: OnRead = lambda _: None) -> Iterator[bytes]:
    """The files' bytes end to end, decompressed. `on_read` hears of each step through a file."""
    for path in paths:
        with files.open_file(path) as file, _naming_damage(path):
            opener, position = _decompressor(file), 0
            with opener(file) if opener else file as stream:
                while chunk := stream.read(CHUNK_BYTES):
                    on_read((now := file.tell()) - position)
                    position = now
                    yield chunk


def between(path: str, start: int, end: int, on_read: OnRead = lambda _: None) -> Iterator[bytes]:
    """A stretch of a file that is not compressed."""
    with files.open_file(path) as file:
        file.seek(start)
        while chunk := file.read(min(CHUNK_BYTES, max(end - file.tell(), 0))):
            on_read(len(chunk))
            yield chunk


def encoding_of(head: bytes) -> str:
    """The encoding that a text states by its byte order mark or declaration, or else UTF-8."""
    declared = _DECLARED_ENCODING.match(head)
    return _MARKED_ENCODINGS.get(head[:2], declared[1].decode() if declared else "utf-8")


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


def _decompressor(file: BinaryIO) -> Callable[[BinaryIO], Any] | None:
    magic = file.read(8)
    file.seek(0)
    return next(
        (opener for start, opener in _DECOMPRESSORS.items() if magic.startswith(start)), None
    )


@contextmanager
def _naming_damage(path: str) -> Iterator[None]:
    from backports.zstd import ZstdError

    try:
        yield
    except EOFError as error:
        raise cut_off(path) from error
    except CqaError as error:
        raise type(error)(f"{path} {error}") from error
    except (zlib.error, lzma.LZMAError, ZstdError, OSError) as error:
        raise CqaError(f"{path} is damaged and cannot be read ({error})") from error
