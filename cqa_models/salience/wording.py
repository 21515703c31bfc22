"""Every token of a batch in flat arrays. A written word is analysed once, then looked up."""

import functools
import re
import struct
from zlib import crc32

import numpy as np

from cqa_models.arrays import Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, ENDINGS, OPENINGS, bits, cue_words
from cqa_models.text.terms import DOT, EOS, NUMBER, URL, Memo, term_of, word_tokens
from cqa_models.text.words import split_words

_PUNCTUATION = "\"'“”‘’«»()[]*.,;:!?…"
_CLOSERS = "\"'”’»)]*」"
_CODE = re.compile(r"[_(=<{$\\.]")
_TOKEN_CUES = {URL: BIT["url"], NUMBER: BIT["digit"]}
_WITHOUT_SUBSTANCE = bits("hollow pointer courtesy label")
# A question's body says what it is about early, and can be of any length.
_BODY_CHARACTERS = 400
_TOKENS_A_WORD = 16
_RECORD = struct.Struct("=III")


class Wording:
    """The tokens of a batch's sentences, and the terms of its questions.

    A token or a term is a hash that is the same in every process. A stop word's term is 0.

    Attributes:
        token, term, row: [tokens] With each token's sentence, ascending.
        starts, counts: [sentences] The first token, and how many there are: at least one.
        anywhere, first, last: [sentences] The cues of any word, of the first and of the last.
        substance: [sentences] How many terms are about the topic rather than the exchange.
        asked_term: [tokens of the questions, then of their bodies]
        asked_in: For each of those, its thread, plus the number of threads if it is in a body.
    """

    def __init__(self, batch: Batch) -> None:
        count = len(batch)
        bodies = [split_words(thread.body[:_BODY_CHARACTERS]) for thread in batch.threads]
        lookups = [_records(language).__getitem__ for language in batch.languages]
        owners = [*batch.thread.tolist(), *range(len(bodies)), *range(len(bodies))]
        packed = [
            b"".join(map(lookups[thread], words))
            for words, thread in zip(batch.words + bodies, owners, strict=True)
        ]
        counts = np.fromiter(map(len, packed), np.int64, len(packed)) // _RECORD.size
        token, term, cues = np.frombuffer(b"".join(packed), np.uint32).reshape(-1, 3).T
        row = owners_of(counts)

        self.counts = counts[:count]
        ends = self.counts.cumsum()
        self.starts = ends - self.counts
        end = ends[-1]
        self.token, self.term, self.row, cues = token[:end], term[:end], row[:end], cues[:end]
        self.asked_term, self.asked_in = term[end:], row[end:] - count
        self.anywhere: Ints = np.bitwise_or.reduceat(cues, self.starts)
        self.first: Ints = cues[self.starts]
        self.last: Ints = cues[ends - 1]
        is_substance = (self.term > 0) & (cues & _WITHOUT_SUBSTANCE == 0)
        self.substance: Ints = np.add.reduceat(is_substance, self.starts, dtype=np.int64)


@functools.lru_cache(maxsize=8)
def _records(language: str) -> Memo[bytes]:
    """From a written word to a record for each of its tokens: token, term and cues."""
    word_cues = cue_words(language)

    def analyse(bare: str) -> tuple[list[tuple[int, int]], int]:
        cues = word_cues.get(bare.replace("’", "'"), 0)
        hashes = []
        for token in word_tokens(bare):
            if token not in (DOT, EOS):
                cues |= _TOKEN_CUES.get(token, 0)
                term = term_of(token, language)
                hashes.append((crc32(token.encode()), crc32(term.encode()) if term else 0))
        if not bare.isalpha() and _CODE.search(bare) and not cues:
            cues = BIT["code"]
        return hashes or [(0, 0)], cues

    # "Beer", "beer," and "(beer)" share the costly part.
    analysed = Memo(analyse)

    def pack(word: str) -> bytes:
        hashes, cues = analysed[word.strip(_PUNCTUATION).lower()]
        cues |= OPENINGS.get(word[0], 0) | ENDINGS.get(word.rstrip(_CLOSERS)[-1:], 0)
        if word[0].isupper():
            cues |= BIT["capital"]
        records = b""
        for token, term in hashes[:_TOKENS_A_WORD]:
            records += _RECORD.pack(token, term, cues)
        return records

    return Memo(pack)
