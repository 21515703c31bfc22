"""Articles, and the linking of a text's phrases to their titles."""

import functools
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from cqa_models.errors import CqaError
from cqa_models.text.terms import terms_of
from cqa_models.text.words import split_words

_LONGEST_TITLE = 4


class Articles:
    """A JSON Lines file of `title` and `text`. Only the titles are held in memory."""

    def __init__(self, path: Path, language: str) -> None:
        self._path = path
        self._offsets: dict[tuple[str, ...], int] = {}
        try:
            with path.open("rb") as file:
                offset = 0
                for number, line in enumerate(file, 1):
                    if line.strip():
                        title = terms_of(split_words(self._parse(line, number)[0]), language)
                        self._offsets.setdefault(tuple(title), offset)
                    offset += len(line)
        except OSError as error:
            raise CqaError(f"{path}: cannot read the articles: {error.strerror}") from error

    def linked(self, sentences: Iterable[Sequence[str]]) -> list[int]:
        """The article of each phrase that is a title, once a use. The longest phrase wins."""
        found = []
        for terms in sentences:
            start = 0
            while start < len(terms):
                for end in range(min(start + _LONGEST_TITLE, len(terms)), start, -1):
                    if (article := self._offsets.get(tuple(terms[start:end]))) is not None:
                        found.append(article)
                        break
                start = end
        return found

    def text(self, article: int) -> str:
        """The text of an article that `linked` gave."""
        with self._path.open("rb") as file:
            file.seek(article)
            return str(json.loads(file.readline())["text"])

    def _parse(self, line: bytes, number: int) -> tuple[str, str]:
        try:
            match json.loads(line):
                case {"title": str(title), "text": str(text)}:
                    return title, text
        except ValueError:
            pass
        raise CqaError(f"{self._path}, line {number}: not JSON with a title and a text")


def articles_in(path: str | os.PathLike[str], language: str) -> Articles:
    """The file's articles, indexed once a process for as long as the file stays as it is."""
    file = Path(path)
    return _indexed(file, language, file.stat().st_mtime_ns if file.exists() else 0)


@functools.lru_cache(maxsize=2)
def _indexed(path: Path, language: str, modified: int) -> Articles:
    return Articles(path, language)
