"""Naming each dump after its site, its file or its table, and finding the site's address."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cqa_models.errors import CqaError
from cqa_models.text.blocks import tidy
from transforms.dumps.dump import Dump

_SUFFIXES = re.compile(
    r"(?:\.(?:xml|jsonl?|ndjson|parquet|[ct]sv|gz|bz2|zst|xz|(?:7z|zip)(?:\.\d{3})?|part\d+))+$",
    re.I,
)
_DOMAIN = re.compile(r"[a-z0-9.-]+\.(?:com|net)")
_STACK_EXCHANGE = re.compile(r".*\b(?:stackexchange|stackoverflow)\.com")
# What tells the files of one table apart: what they hold, and the marks of shards.
_ROLE = re.compile(
    r"(?:(?<![a-zA-Z])|(?<=[a-z])(?=[A-Z]))(?i:(?:question|answer|post|tag|topic|thread)s?|replies)"
    r"(?![a-z])"
)
_SHARD = re.compile(
    r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}|\.(?:c\d{3}|snappy|zstd|lz4)\b|-of-|-c\d{3}\b"
    r"|(?<![a-z])(?:part|shard|chunk|page|data|train)(?![a-z])\d*|(?<![a-z\d])\d+(?![a-z\d])",
    re.I,
)


def stem_of(path: str) -> str:
    """The file's name without the endings that say how it is stored."""
    return _SUFFIXES.sub("", posixpath.basename(path))


def name_of(dump: Dump) -> str:
    """The name of its file or, for a Posts.xml, of its folder or archive."""
    path = _path_of(dump)
    folder, stem = posixpath.dirname(path), stem_of(path)
    if stem.lower() != "posts":
        return tidy(stem.removesuffix("-Posts"))
    return tidy(stem_of(folder) if path != dump.paths[0] else posixpath.basename(folder))


def tables_of(dumps: Sequence[Dump]) -> list[str]:
    """For each dump, a path that it shares only with the other files of its table of posts.

    Their names differ only as `Questions.csv` and `Answers.csv` do, or as shards do. Failing that,
    a lone table of answers goes with a lone table of questions.
    """
    paths = [_table_of(dump) if _is_in_table(dump) else _path_of(dump) for dump in dumps]
    shapes: dict[str, set[str]] = {path: set() for path in paths}
    for dump, path in zip(dumps, paths, strict=True):
        shapes[path] |= dump.shapes
    asking = [path for path in shapes if shapes[path] - {"tag"} == {"question"}]
    answering = [path for path in shapes if shapes[path] == {"answer"}]
    if len(asking) == len(answering) == 1:
        return [asking[0] if path == answering[0] else path for path in paths]
    return paths


def named_dumps(dumps: Sequence[Dump], site_url: str | None) -> list[Dump]:
    """The dumps with their `source` and `site_url`."""
    tables, files_in = (listed := tables_of(dumps)), Counter(listed)
    names = {
        table: tidy(stem_of(table)) if files_in[table] > 1 or dump.has_topics else name_of(dump)
        for dump, table in zip(dumps, tables, strict=True)
    }
    pairs = list(zip(dumps, tables, strict=True))
    has_address = {table: _has_address(dump, names[table]) for dump, table in pairs}
    nameless = {table for dump, table in pairs if dump.is_scattered and not has_address[table]}
    if site_url and len(nameless) > 1 and "{source}" not in site_url:
        raise CqaError("there are several sites: put {source} in --site-url, for each one's name")

    def url_of(table: str) -> str | None:
        if has_address[table] and (len(names) > 1 or not site_url):
            return f"https://{names[table]}"
        url = site_url and site_url.replace("{source}", names[table]).rstrip("/")
        return f"https://{url}" if url and "://" not in url else url

    # Where names collide, the path tells the dumps apart. The slash makes a URL a path.
    uses, paths = Counter(names.values()), {t: posixpath.normpath(f"/{t}") for t in names}
    root = posixpath.commonpath([posixpath.dirname(path) for path in paths.values()])
    sources = {
        table: name if uses[name] == 1 else tidy(posixpath.relpath(paths[table], root))
        for table, name in names.items()
    }
    return [replace(dump, source=sources[table], site_url=url_of(table)) for dump, table in pairs]


def _path_of(dump: Dump) -> str:
    return dump.name if dump.has_siblings else dump.paths[0]


def _is_in_table(dump: Dump) -> bool:
    return dump.has_topics or (dump.is_scattered and dump.format != "stackexchange")


def _table_of(dump: Dump) -> str:
    *folders, file = [part for part in _path_of(dump).split("/") if "=" not in part]
    name = "" if dump.has_topics else _bare(_SHARD.sub(" ", _ROLE.sub(" ", stem_of(file))))
    if not name and _ROLE.search(folders[-1]) and not dump.has_topics:
        name = _bare(_ROLE.sub(" ", folders.pop()))
    return "/".join([*folders, name] if name else folders)


def _bare(name: str) -> str:
    return re.sub(r"[ _()-]*  *[ _()-]*", "_", name).strip("_.-")


def _has_address(dump: Dump, name: str) -> bool:
    return bool((_DOMAIN if dump.format == "stackexchange" else _STACK_EXCHANGE).fullmatch(name))
