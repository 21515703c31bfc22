"""Naming each dump after its site or file, and finding the site's address."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cqa_models.errors import CqaError
from cqa_models.text.blocks import tidy
from transforms.dumps.dump import Dump

_SUFFIXES = re.compile(r"(?:\.(?:xml|jsonl?|ndjson|parquet|gz|bz2|zst|xz|7z|part\d+))+$", re.I)
_DOMAIN = re.compile(r"[a-z0-9.-]+\.(?:com|net)")


def stem_of(path: str) -> str:
    """The file's name without the endings that say how it is stored."""
    return _SUFFIXES.sub("", posixpath.basename(path))


def name_of(dump: Dump) -> str:
    """The name of its file or, for a Posts.xml, of its folder."""
    folder, stem = posixpath.dirname(dump.paths[0]), stem_of(dump.paths[0])
    is_posts = stem.lower() == "posts"
    return tidy(posixpath.basename(folder) if is_posts else stem.removesuffix("-Posts"))


def named_dumps(dumps: Sequence[Dump], site_url: str | None) -> list[Dump]:
    """The dumps with their `source` and `site_url`."""
    names = list(map(name_of, dumps))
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
