"""From the files, folders and globs that a user names to the dumps in them."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count, takewhile

from cqa_models.errors import CqaError
from transforms.dumps.copies import without_archived_copies, without_links
from transforms.dumps.dump import Dump, NotADumpError
from transforms.dumps.formats import FORMATS
from transforms.dumps.inspection import inspected, looks_like_data, unread_dumps
from transforms.dumps.reading import Reading
from transforms.dumps.series import Series
from transforms.dumps.sources import named_dumps, stem_of, tables_of
from transforms.dumps.tables.layouts import unknown_layout
from transforms.dumps.tables.table_format import columns_if_unanswered
from transforms.storage import files
from transforms.storage.shards import SHARD_NAME

PassedOver = Callable[[str], None]

_PART = re.compile(r"\.part(\d+)(?=(?:\.(?:gz|bz2|zst|xz))?$)|(?:(?<=\.7z)|(?<=\.zip))\.(\d{3})$")
_NEVER_PASSED_OVER = ("posts", "questions", "answers")
# The files of a run folder that could be taken for data, should one lie among the inputs.
_RESULT = re.compile(
    rf"(?P<folder>.*)/(?:run\.json|sample\.json|cqa\.log|examples/[0-9a-f]{{32}}\.tfrecord"
    r"|models/[^/]+/(?:model\.json|weights\.safetensors)|tensorboard/[^/]+/events\.[^/]+"
    r"|tables/(?:data|rouge-[^/]+|settings-[^/]+)\.csv"
    rf"|(?:summaries|scores|rejects)/{SHARD_NAME.pattern})"
)
_MANIFEST_START = b'{\n "product": "cqa-summarizer"'


def find_dumps(
    inputs: Iterable[str | os.PathLike[str]],
    reading: Reading | None = None,
    passed_over: PassedOver = lambda _: None,
) -> list[Dump]:
    """The dumps, each once. In a folder, a glob or an archive, other files are passed over.

    `passed_over` hears why, for those that look like data and are not one of a site's other tables.
    """
    reading = reading or Reading()
    named = {name: _files_in(name, passed_over) for name in map(files.absolute, inputs)}
    wholes = _joined_parts(without_links(path for each in named.values() for path in each))
    dumps, refusals = _inspected(wholes, reading)
    read = {path for dump in dumps for path in dump.paths}
    refused = {path: error for dump, error in reversed(refusals.items()) for path in dump.paths}
    for name, held in named.items():
        if all(path in refused and path not in read for path in held):
            first = refused[min(held, key=lambda path: not looks_like_data(path))]
            raise first if len(held) == 1 else CqaError(f"{name} holds no dump. For one, {first}")
    if not dumps:
        raise next(iter(refusals.values()))
    for dump, refusal in refusals.items():
        if looks_like_data(dump.name):
            passed_over(str(refusal))
    for field, column in reading.fields:
        if not any(column in dump.mapped for dump in dumps):
            raise CqaError(f"--field {field}={column}: the input has no column of that name")
    return named_dumps(without_archived_copies(dumps, passed_over), reading.site_url)


def _inspected(
    wholes: list[tuple[str, ...]], reading: Reading
) -> tuple[list[Dump], dict[Dump, NotADumpError]]:
    """The dumps in the files, and why each other file or member is none."""
    dumps, refusals, by_folder = list[Dump](), {}, dict[str, tuple[int, Series]]()
    for paths in wholes:
        folder = paths[0].rpartition("/")[0]
        if folder in by_folder and len(paths) == 1 and by_folder[folder][1].takes(paths[0]):
            continue
        try:
            candidates = unread_dumps(paths, reading)
        except NotADumpError as error:
            candidates, refusals[Dump(paths, 0, "")] = [], error
        for dump in candidates:
            try:
                dumps.append(inspected(dump, reading.encoding))
            except NotADumpError as error:
                if stem_of(dump.name).lower() in _NEVER_PASSED_OVER:
                    raise
                refusals[dump] = error
            else:
                if folder not in by_folder and Series.may_start_with(dumps[-1]):
                    by_folder[folder] = len(dumps) - 1, Series(dumps[-1])
    for place, series in by_folder.values():
        dumps[place] = series.dump()
    refusals |= _without_answers(dumps)
    return [dump for dump in dumps if dump not in refusals], refusals


def _files_in(name: str, passed_over: PassedOver) -> list[str]:
    if files.is_file(name):
        return _with_volumes(name)
    paths = files.files_named(name)
    is_glob = not (paths and paths[0].startswith(name))
    shared = len(re.split(r"[*?[]", name)[0].rpartition("/")[0] if is_glob else name)
    visible = []
    for path in paths:
        if "/." in path[shared:] or _is_result(path):
            continue
        if not files.is_local(path) or files.is_file(path):
            visible.append(path)
        elif looks_like_data(path):  # Opening a pipe would wait for ever.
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


def _joined_parts(paths: list[str]) -> list[tuple[str, ...]]:
    """The files, with `x.part1.gz` and `x.part2.gz` together and in order."""
    wholes: dict[str, dict[int, str]] = defaultdict(dict)
    for path in paths:
        part = _PART.search(path)
        whole, number = (_PART.sub(".part", path), int(part[1] or part[2])) if part else (path, 0)
        wholes[whole][number] = path
    for parts in wholes.values():
        if missing := set(range(1, max(parts))) - parts.keys():
            raise CqaError(
                f"{parts[max(parts)]} is part of a dump: give its part {min(missing)} too"
            )
    return [tuple(parts[number] for number in sorted(parts)) for parts in wholes.values()]


def _with_volumes(path: str) -> list[str]:
    """The file and, if it is an archive's first volume, those after it."""
    if not re.search(r"\.(?:7z|zip)\.001$", path):
        return [path]
    return list(takewhile(files.is_file, (f"{path[:-3]}{number:03}" for number in count(1))))


def _without_answers(dumps: list[Dump]) -> dict[Dump, NotADumpError]:
    """The files of tables that have only questions or tags, whose layout is likely misread."""
    tables: dict[str, list[Dump]] = defaultdict(list)
    for dump, path in zip(dumps, tables_of(dumps), strict=True):
        tables[path].append(dump)
    refusals = {}
    for table in tables.values():
        if all(dump.shapes and dump.shapes <= {"question", "tag"} for dump in table):
            columns = {dump: columns_if_unanswered(FORMATS[dump.format], dump) for dump in table}
            for dump in table if all(columns.values()) else ():
                advice = f"Give their file too. If they are in it, {unknown_layout(columns[dump])}"
                refusals[dump] = NotADumpError(f"{dump.name} holds no answers. {advice}")
    return refusals
