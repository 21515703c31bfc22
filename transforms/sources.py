"""Naming each dump after its site or file, and finding the site's address."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cqa_models.errors import CqaError
from cqa_models.text.blocks import tidy
from transforms.dump import Dump

_SUFFIXES = re.compile(r"(?:\.(?:xml|jsonl?|ndjson|parquet|gz|bz2|zst|xz|7z|part\d+))+$", re.I)
_DOMAIN = re.compile(r"[a-z0-9.-]+\.(?:com|net)")


def stem_of(path: str) -> str:
    """The file's name without the endings that say how it is stored."""
    return _SUFFIXES.sub("", posixpath.basename(path))


def named_dumps(dumps: Sequence[Dump], site_url: str | None) -> list[Dump]:
    """The dumps with their `source` and `site_url`. A site and its archive are one site."""
    unpacked = {_home(dump) for dump in dumps if dump.splittable and _is_site(dump)}
    dumps = [dump for dump in dumps if dump.splittable or not _is_archive_of(dump, unpacked)]
    names = [tidy(posixpath.basename(_home(dump))) for dump in dumps]
    nameless = sum(
        _is_site(d) and not _DOMAIN.fullmatch(n) for d, n in zip(dumps, names, strict=True)
    )
    if site_url and nameless > 1 and "{source}" not in site_url:
        raise CqaError("there are several sites: put {source} in --site-url, for each one's name")

    def url_of(name: str) -> str | None:
        if _DOMAIN.fullmatch(name) and (len(dumps) > 1 or not site_url):
            return f"https://{name}"
        url = site_url and site_url.replace("{source}", name).rstrip("/")
        return f"https://{url}" if url and "://" not in url else url

    uses = Counter(names)
    # Where names collide, the path tells the dumps apart. The slash makes a URL a path.
    paths = [posixpath.normpath(f"/{dump.paths[0]}") for dump in dumps]
    root = posixpath.commonpath([posixpath.dirname(path) for path in paths])
    return [
        replace(
            dump,
            source=name if uses[name] == 1 else tidy(posixpath.relpath(path, root)),
            site_url=url_of(name),
        )
        for dump, name, path in zip(dumps, names, paths, strict=True)
    ]


def _is_site(dump: Dump) -> bool:
    return dump.format == "stackexchange"


def _home(dump: Dump) -> str:
    """The path that names the dump: for a Posts.xml, its folder."""
    folder, stem = posixpath.dirname(dump.paths[0]), stem_of(dump.paths[0])
    return folder if stem.lower() == "posts" else f"{folder}/{stem.removesuffix('-Posts')}"


def _is_archive_of(dump: Dump, unpacked: set[str]) -> bool:
    """Whether it was unpacked beside itself, or into a folder of the same name that holds it."""
    folder, name = posixpath.split(_home(dump))
    inside = posixpath.basename(folder) == name and folder in unpacked
    return _is_site(dump) and (_home(dump) in unpacked or inside)
