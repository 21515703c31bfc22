"""A first look at one file: its members, its encoding and its format, or why it has none."""

import posixpath
import re
from dataclasses import replace

from cqa_models.errors import CqaError
from cqa_models.fields import listed
from transforms.dumps import archives, streams
from transforms.dumps.dump import Dump, NotADumpError
from transforms.dumps.formats import FORMATS
from transforms.dumps.formats.xml_records import root_of
from transforms.dumps.reading import Reading
from transforms.dumps.sources import stem_of
from transforms.storage import files

_ARCHIVE = re.compile(r"\.(?:gz|bz2|zst|xz|7z|zip)$", re.I)
_EXPECTED = "Stack Exchange's Posts.xml, Webscope XML, or an export in CSV, JSON or Parquet"
_OTHER_TABLES = re.compile(r"(?:.*-)?(?:Badges|Comments|PostHistory|PostLinks|Tags|Users|Votes)")


def unread_dumps(paths: tuple[str, ...], reading: Reading) -> list[Dump]:
    """The file or, for an archive, each member that may hold threads. Their formats are empty."""
    told = {name: getattr(reading, name) for name in ("fields", "markup", "authors", "only")}
    dump = Dump(paths, sum(map(files.size_of, paths)), "", **told)
    if (members := streams.members_of(paths)) is None:
        return [replace(dump, is_plain=len(paths) == 1 and not streams.is_compressed(paths[0]))]
    if "[Content_Types].xml" in members or "content.xml" in members or not members:
        raise NotADumpError(f"{paths[0]} is a spreadsheet or a document: save it as CSV")
    has_siblings = len(members) > 1
    return [
        replace(
            dump,
            size=packed if has_siblings else dump.size,
            member=name,
            unpacked=unpacked,
            has_siblings=has_siblings,
        )
        for name, (packed, unpacked) in members.items()
    ]


def inspected(dump: Dump, encoding: str | None) -> Dump:
    """The dump with its encoding, its format and what that format finds."""
    # To glance at it would take unpacking the site's comments and history, which come first.
    if archives.is_posts_xml(dump.member or "") and dump.unpacked:
        return FORMATS["stackexchange"].inspect(
            replace(dump, format="stackexchange", encoding=encoding or ""), b""
        )
    head = b""
    for chunk in streams.whole(dump.paths, dump.member):
        if len(head := head + chunk) >= streams.HEAD_BYTES:
            break
    encoding = streams.encoding_of(head, encoding)
    text = b"".join(streams.as_utf8([head[: streams.HEAD_BYTES]], encoding))
    # A cell of CSV may hold lines of JSON, so its name settles that.
    names = ["parquet", "csv", *FORMATS] if dump.is_named_csv else FORMATS
    if not (name := next((name for name in names if FORMATS[name].recognises(text)), None)):
        raise _refusal(dump, text)
    try:
        return FORMATS[name].inspect(replace(dump, format=name, encoding=encoding), text)
    except NotADumpError as error:
        # Any text with a comma is tried as CSV, such as JSON after a comment or in a code fence.
        if name == "csv" and dump.is_named_json:
            raise _refusal(dump, text) from error
        raise


def looks_like_data(path: str) -> bool:
    """Whether its ending is that of a dump, and it is not one of a site's other tables."""
    stem = stem_of(path)
    return stem != posixpath.basename(path) and not _OTHER_TABLES.fullmatch(stem)


def _refusal(dump: Dump, head: bytes) -> CqaError:
    """Why a file has no known format. A failed download is an error even in a folder of many."""
    if looks_like_data(path := dump.name):
        # JSON Lines and CSV are valid with no bytes, and Spark writes such parts.
        cannot_be_empty = path.lower().endswith((".xml", ".parquet"))
        is_no_archive = _ARCHIVE.search(path) and dump.is_plain
        if head and not head.strip(b"\0"):
            return CqaError(f"{path} holds only zeros: download it again, or remove it")
        if is_no_archive or (cannot_be_empty and not head):
            state = "is not an archive" if head else "is empty"
            return CqaError(f"{path} {state}: download it again, or remove it")
    if not head.strip(b" \t\r\n\xef\xbb\xbf"):
        return NotADumpError(f"{path} is empty")
    if head[1:8:2] == b"\0" * 4 and b"\0" not in head[:8:2]:
        return NotADumpError(f"{path} may be UTF-16 with no mark: give --encoding utf-16-le")
    if dump.is_named_json:
        opening = listed(head.decode("utf-8-sig", "replace").strip().splitlines()[:1])
        return NotADumpError(f"{path} does not open as JSON objects do, but with: {opening}")
    what = f"is XML with the root <{root}>" if (root := root_of(head)) else "has an unknown format"
    return NotADumpError(f"{path} {what}: expected {_EXPECTED}")
