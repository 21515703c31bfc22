"""From the files, folders and globs that a user names to the dumps in them."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from cqa_models.errors import CqaError
from transforms.dumps import streams
from transforms.dumps.copies import without_archived_copies, without_links
from transforms.dumps.dump import Dump, NotADumpError
from transforms.dumps.formats import FORMATS
from transforms.dumps.formats.xml_records import root_of
from transforms.dumps.sources import named_dumps, stem_of
from transforms.storage import files
from transforms.storage.shards import SHARD_NAME

PassedOver = Callable[[str], None]

_HEAD_BYTES = 1 << 16
_PART = re.compile(r"\.part(\d+)(?=(?:\.(?:gz|bz2|zst|xz))?$)")
_ARCHIVE = re.compile(r"\.(?:gz|bz2|zst|xz|7z)$", re.I)
_EXPECTED = "Stack Exchange's Posts.xml, Webscope XML, or threads in JSON or Parquet"
_OTHER_TABLES = re.compile(r"(?:.*-)?(?:Badges|Comments|PostHistory|PostLinks|Tags|Users|Votes)")
# The files of a run folder that could be taken for data, should one lie among the inputs.
_RESULT = re.compile(
    rf"(?P<folder>.*)/(?:run\.json|sample\.json|cqa\.log|examples/[0-9a-f]{{32}}\.tfrecord"
    r"|models/[^/]+/(?:model\.json|weights\.safetensors)|tensorboard/[^/]+/events\.[^/]+"
    rf"|(?:summaries|scores|rejects)/{SHARD_NAME.pattern})"
)
_MANIFEST_START = b'{\n "product": "cqa-summarizer"'


def find_dumps(
    inputs: Iterable[str | os.PathLike[str]],
    site_url: str | None = None,
    passed_over: PassedOver = lambda _: None,
) -> list[Dump]:
    """The dumps, each once. In a folder or a glob, files that hold no threads are passed over.

    `passed_over` hears why, for those that look like data and are not one of a site's other tables.
    """
    named = {name: _files_in(name, passed_over) for name in map(files.absolute, inputs)}
    dumps: list[Dump] = []
    refusals: dict[str, NotADumpError] = {}
    for paths in _joined_parts(without_links(p for each in named.values() for p in each)):
        try:
            dumps.append(_inspect(paths))
        except NotADumpError as error:
            if stem_of(paths[0]).lower() == "posts":
                raise
            refusals.update(dict.fromkeys(paths, error))
    for name, held in named.items():
        if all(path in refusals for path in held):
            first = refusals[held[0]]
            raise first if len(held) == 1 else CqaError(f"{name} holds no dump. For one, {first}")
    if not dumps:
        raise next(iter(refusals.values()))
    for path, refusal in refusals.items():
        if _looks_like_data(path):
            passed_over(str(refusal))
    return named_dumps(without_archived_copies(dumps, passed_over), site_url)


def _files_in(name: str, passed_over: PassedOver) -> list[str]:
    if files.is_file(name):
        return [name]
    paths = files.files_under(name)
    if globbed := not paths:
        paths = [path for match in files.matching(name) for path in files.files_under(match)]
    shared = len(re.split(r"[*?[]", name)[0].rpartition("/")[0] if globbed else name)
    visible = []
    for path in paths:
        if "/." in path[shared:] or _is_result(path):
            continue
        if not files.is_local(path) or files.is_file(path):
            visible.append(path)
        elif _looks_like_data(path):  # Opening a pipe would wait for ever.
            passed_over(f"{path} is a pipe, a device or a broken link")
    if visible:
        return visible
    if not (files.is_local(name) and os.path.exists(name)):
        raise CqaError(f"{name}: no such file or folder")
    if os.path.isdir(name):
        raise CqaError(f"{name}: the folder holds no dump")
    raise CqaError(f"{name} is a pipe or a device, and a dump is read twice: save it to a file")


def _is_result(path: str) -> bool:
    result = _RESULT.fullmatch(path)
    if not result or not files.is_file(manifest := f"{result['folder']}/run.json"):
        return False
    return files.read_bytes(manifest, len(_MANIFEST_START)) == _MANIFEST_START


def _looks_like_data(path: str) -> bool:
    stem = stem_of(path)
    return stem != posixpath.basename(path) and not _OTHER_TABLES.fullmatch(stem)


def _joined_parts(paths: list[str]) -> list[tuple[str, ...]]:
    """The files, with `x.part1.gz` and `x.part2.gz` together and in order."""
    wholes: dict[str, dict[int, str]] = defaultdict(dict)
    for path in paths:
        part = _PART.search(path)
        wholes[_PART.sub(".part", path)][int(part[1]) if part else 0] = path
    for parts in wholes.values():
        if missing := set(range(1, max(parts))) - set(parts):
            raise CqaError(
                f"{parts[max(parts)]} is part of a dump: give its part {min(missing)} too"
            )
    return [tuple(parts[number] for number in sorted(parts)) for parts in wholes.values()]


def _inspect(paths: tuple[str, ...]) -> Dump:
    head = b""
    for chunk in streams.whole(paths):
        if len(head := head + chunk) >= _HEAD_BYTES:
            break
    encoding = streams.encoding_of(head)
    text = b"".join(streams.as_utf8([head[:_HEAD_BYTES]], encoding))
    name = next((name for name, each in FORMATS.items() if each.recognises(text)), None)
    if name is None:
        raise _refusal(paths[0], text)
    splittable = len(paths) == 1 and not streams.is_compressed(paths[0])
    dump = Dump(paths, sum(map(files.size_of, paths)), name, encoding, splittable)
    FORMATS[name].check(dump)
    return dump


def _refusal(path: str, head: bytes) -> CqaError:
    """Why a file has no known format. A failed download is an error even in a folder of many."""
    if _looks_like_data(path):
        # JSON Lines alone is valid with no bytes, and Spark writes such parts.
        cannot_be_empty = path.lower().endswith((".xml", ".parquet"))
        is_no_archive = _ARCHIVE.search(path) and not streams.is_compressed(path)
        if head and not head.strip(b"\0"):
            return CqaError(f"{path} holds only zeros: download it again, or remove it")
        if is_no_archive or (cannot_be_empty and not head):
            state = "is not an archive" if head else "is empty"
            return CqaError(f"{path} {state}: download it again, or remove it")
    if not head.strip(b" \t\r\n\xef\xbb\xbf"):
        return NotADumpError(f"{path} is empty")
    what = f"is XML with the root <{root}>" if (root := root_of(head)) else "has an unknown format"
    return NotADumpError(f"{path} {what}: expected {_EXPECTED}")
