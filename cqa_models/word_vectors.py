"""Word vectors: trained or read from a file, with a fixed random vector for any other word."""

import bz2
import gzip
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.errors import CqaError
from cqa_models.store import StoredModel

# Files list the most frequent words first. This many take 360 MB at 300 dimensions.
MOST_FILE_WORDS = 300_000
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}


@dataclass(frozen=True)
class WordVectors:
    """Words, most frequent first, and their vectors: [words, dimensions]."""

    words: Sequence[str]
    vectors: Floats

    def of(self, tokens: Sequence[str]) -> Floats:
        """[tokens, dimensions]. An unknown token gets a normal vector that its letters fix."""
        found = np.array([self.ranks.get(token, -1) for token in tokens], np.int64)
        vectors = self.vectors[found]
        for row in (found < 0).nonzero()[0].tolist():
            random = np.random.default_rng(zlib.crc32(tokens[row].encode()))
            vectors[row] = random.normal(0, self._spread, vectors.shape[1])
        return vectors

    @classmethod
    def from_stored(cls, model: StoredModel) -> "WordVectors":
        """The vectors of a `word2vec` model."""
        return cls(model.config["words"], model.arrays["vectors"])

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "WordVectors":
        """A file in word2vec's text or binary format, compressed or not."""
        from gensim.models import KeyedVectors

        try:
            file = Path(path).absolute()
            loaded = KeyedVectors.load_word2vec_format(
                str(file), binary=_is_binary(file), limit=MOST_FILE_WORDS, unicode_errors="replace"
            )
        except (OSError, ValueError, EOFError) as error:
            raise CqaError(f"{path}: cannot be read as word2vec vectors: {error}") from error
        if not loaded.vectors.size:
            raise CqaError(f"{path}: holds no word vectors")
        return cls([word or "" for word in loaded.index_to_key], loaded.vectors)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Each token's row. A capitalised word stands in where its lower case is missing."""
        rows = list(enumerate(self.words))[::-1]
        return {word.lower(): row for row, word in rows} | {word: row for row, word in rows}

    @cached_property
    def _spread(self) -> float:
        return float(self.vectors[:10_000].std())


def _is_binary(file: Path) -> bool:
    with _OPENERS.get(file.suffix, open)(file, "rb") as stream:
        _, width = map(int, stream.readline(100).split())
        numbers = stream.readline(1 << 20).split()[1:]
    try:
        return len(list(map(float, numbers))) != width
    except ValueError:
        return True
