"""From the files, folders and globs that a user names to the dumps in them."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from cqa_models.errors import CqaError
from transforms import files, streams
from transforms.dump import Dump, NotADumpError
from transforms.formats import FORMATS
from transforms.formats.xml_records import root_of
from transforms.sources import named_dumps, stem_of

_HEAD_BYTES = 1 << 16
_PART = re.compile(r"\.part(\d+)(?=(?:\.(?:gz|bz2|zst|xz))?$)")
_EXPECTED = "Stack Exchange's Posts.xml, Webscope XML, or threads in JSON or Parquet"
_OTHER_TABLES = ("Badges", "Comments", "PostHistory", "PostLinks", "Tags", "Users", "Votes")
# What a run folder holds, should one lie among the inputs.
_RESULTS = {"summaries", "scores", "rejects", "examples", "models", "run.json", "report.html"}


def find_dumps(
    inputs: Iterable[str | os.PathLike[str]],
    site_url: str | None = None,
    passed_over: Callable[[str], None] = lambda _: None,
) -> list[Dump]:
    """The dumps, each once. In a folder or a glob, files that hold no threads are passed over.

    `passed_over` hears why, for those that look like data and are not one of a site's other tables.
    """
    named = {name: _files_in(name) for name in map(files.absolute, inputs)}
    found: dict[str, Dump] = {}
    refusals: dict[str, NotADumpError] = {}
    for paths in _joined_parts(list(dict.fromkeys(p for each in named.values() for p in each))):
        try:
            found.update(dict.fromkeys(paths, _inspect(paths)))
        except NotADumpError as error:
            if stem_of(paths[0]).lower() == "posts":
                raise
            refusals.update(dict.fromkeys(paths, error))
    for name, held in named.items():
        if not any(path in found for path in held):
            first = refusals[held[0]]
            raise first if len(held) == 1 else CqaError(f"{name} holds no dump. For one, {first}")
    for path, refusal in refusals.items():
        if stem_of(path) not in (posixpath.basename(path), *_OTHER_TABLES):
            passed_over(str(refusal))
    return named_dumps(list(dict.fromkeys(found.values())), site_url)


def _files_in(name: str) -> list[str]:
    if files.is_file(name):
        return [name]
    paths = files.files_under(name)
    if globbed := not paths:
        paths = [path for match in files.matching(name) for path in files.files_under(match)]
    runs = tuple(
        f"{posixpath.dirname(path)}/{part}"
        for path in paths
        if posixpath.basename(path) == "run.json"
        for part in _RESULTS
    )
    shared = len(re.split(r"[*?[]", name)[0].rpartition("/")[0] if globbed else name)
    visible = [path for path in paths if "/." not in path[shared:] and not path.startswith(runs)]
    if not visible:
        empty = files.is_local(name) and os.path.isdir(name)
        raise CqaError(
            f"{name}: {'the folder holds no dump' if empty else 'no such file or folder'}"
        )
    return visible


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
        if not text.strip(b" \t\r\n\xef\xbb\xbf"):
            raise NotADumpError(f"{paths[0]} is empty")
        what = (
            f"is XML with the root <{root}>" if (root := root_of(text)) else "has an unknown format"
        )
        raise NotADumpError(f"{paths[0]} {what}: expected {_EXPECTED}")
    size = sum(files.size_and_time(path)[0] for path in paths)
    splittable = len(paths) == 1 and not streams.is_compressed(paths[0])
    dump = Dump(paths, size, name, encoding, splittable)
    FORMATS[name].check(dump)
    return dump
