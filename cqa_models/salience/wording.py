"""Every word of a batch as flat arrays. A written word is analysed once, then looked up."""

import functools
import struct
import zlib
from itertools import chain

import numpy as np

from cqa_models.arrays import Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, ENDINGS, ENGLISH, OPENINGS
from cqa_models.text.terms import URL, Memo, term_of, word_tokens
from cqa_models.text.words import split_words

_PUNCTUATION = "\"'“”‘’«»()[]*.,;:!?…"
_CLOSERS = "\"'”’»)]*"
_BODY_CHARACTERS = 600
_RECORD = struct.Struct("=III")


class Wording:
    """The tokens of a batch's sentences, then of its questions, then of their bodies.

    Attributes:
        row: [tokens] Each token's row, ascending. Every row has a token.
        token, term: [tokens] Hashes that are the same in every process. A stop word's term is 0.
        starts: [rows] Each row's first token.
        anywhere, first, last: [sentences] The cues of any word, the first and the last.
    """

    def __init__(self, batch: Batch) -> None:
        bodies = [split_words(thread.body[:_BODY_CHARACTERS]) for thread in batch.threads]
        self.owners = np.concatenate([batch.owners, np.arange(len(bodies))])
        lookups = [_records(language).__getitem__ for language in batch.languages]
        packed = [
            b"".join(map(lookups[thread], words or [""]))
            for words, thread in zip(chain(batch.words, bodies), self.owners.tolist(), strict=True)
        ]
        self.counts = np.fromiter(map(len, packed), np.int64, len(packed)) // _RECORD.size
        self.token, self.term, cues = np.frombuffer(b"".join(packed), np.uint32).reshape(-1, 3).T
        self.row = owners_of(self.counts)
        ends = self.counts.cumsum()
        self.starts = ends - self.counts
        sentences = slice(len(batch))
        self.anywhere: Ints = np.bitwise_or.reduceat(cues, self.starts)[sentences]
        self.first: Ints = cues[self.starts[sentences]]
        self.last: Ints = cues[ends[sentences] - 1]


@functools.lru_cache(maxsize=8)
def _records(language: str) -> Memo[bytes]:
    return Memo(functools.partial(_pack, language))


def _pack(language: str, word: str) -> bytes:
    bare = word.strip(_PUNCTUATION).lower().replace("’", "'")
    cues = OPENINGS.get(word[:1], 0) | ENDINGS.get(word.rstrip(_CLOSERS)[-1:], 0)
    if language == "en":
        cues |= ENGLISH.get(bare, 0)
    if word[:1].isupper():
        cues |= BIT["capital"]
    tokens = [token for token in word_tokens(bare) if token not in ("<dot>", "<eos>")] or [""]
    if tokens[0] == URL:
        cues |= BIT["url"]
    elif bare[:1].isdigit():
        cues |= BIT["digit"]
    elif any(mark in bare for mark in "_(=<{$\\."):
        cues |= BIT["code"]
    return b"".join(
        _RECORD.pack(_hash(token), _hash(term_of(token, language) or ""), cues) for token in tokens
    )


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="ignore"))
