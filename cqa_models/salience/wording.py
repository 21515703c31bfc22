"""Every token of a batch in flat arrays. A written word is analysed once, then looked up."""

import functools
import re
import struct
from collections.abc import Mapping
from zlib import crc32

import numpy as np

from cqa_models.arrays import Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, EDGE_SHIFT, ENDINGS, OPENINGS, bits, cue_words
from cqa_models.text.terms import DOT, EOS, NUMBER, URL, Memo, term_of, word_tokens
from cqa_models.text.words import split_words

# Tokens are hashed to this many values, each of which may have a weight.
TOKENS = 1 << 16

_PUNCTUATION = "\"'“”‘’«»()[]*.,;:!?…（），。：；！？、؟،।۔"
_CLOSERS = "\"'”’»)]*」"
_CODE = re.compile(r"[_(=<{$\\.]")
_TOKEN_CUES = {URL: BIT["url"], NUMBER: BIT["digit"]}
_WITHOUT_SUBSTANCE = bits("hollow pointer courtesy label")
# A question's body says what it is about early, and can be of any length.
_BODY_CHARACTERS = 400
_TOKENS_A_WORD = 16
# The cues of the opening, a spare byte, the token, the term, and the cues, the ending's last.
_RECORD = struct.Struct("<xxHII")
_CAPITAL = chr(BIT["capital"] >> EDGE_SHIFT)
_OPENINGS = {mark: chr(cue >> EDGE_SHIFT) for mark, cue in OPENINGS.items()}
_ENDINGS = {mark: chr(cue >> EDGE_SHIFT) for mark, cue in ENDINGS.items()}


class Wording:
    """The tokens of a batch's sentences, and the terms of its questions.

    A token or a term is a hash that is the same in every process. A stop word's term is 0.

    Attributes:
        token, term, row: [tokens] With each token's sentence, ascending.
        starts, counts: [sentences] The first token, and how many there are: at least one.
        anywhere, first, second, last: [sentences] The cues of any token, and of those three.
        substance: [sentences] How many terms are about the topic rather than the exchange.
        asked_term: [tokens of the questions, then of their bodies]
        asked_in: For each of those, its thread, plus the number of threads if it is in a body.
    """

    def __init__(self, batch: Batch) -> None:
        count = len(batch)
        questions = [thread.question for thread in batch.threads]
        bodies = [thread.body[:_BODY_CHARACTERS] for thread in batch.threads]
        lookups = [_records(language).__getitem__ for language in batch.languages]
        owners = [*batch.thread.tolist(), *range(len(bodies)), *range(len(bodies))]
        packed = [
            "".join(map(lookups[thread], split_words(text)))
            for text, thread in zip(batch.texts + questions + bodies, owners, strict=True)
        ]
        counts = np.fromiter(map(len, packed), np.int64, len(packed)) // _RECORD.size
        records = np.frombuffer("".join(packed).encode("latin-1"), "<u4").reshape(-1, 3)
        head, term, cues = records.T
        token, cues = head >> 16, cues | head << EDGE_SHIFT
        row = owners_of(counts)

        self.counts = counts[:count]
        ends = self.counts.cumsum()
        self.starts = ends - self.counts
        end = ends[-1]
        self.token, self.term, self.row, cues = token[:end], term[:end], row[:end], cues[:end]
        self.asked_term, self.asked_in = term[end:], row[end:] - count
        self.anywhere: Ints = np.bitwise_or.reduceat(cues, self.starts)
        self.first: Ints = cues[self.starts]
        self.second: Ints = cues[np.minimum(self.starts + 1, ends - 1)]
        self.last: Ints = cues[ends - 1]
        is_substance = (self.term > 0) & (cues & _WITHOUT_SUBSTANCE == 0)
        self.substance: Ints = np.add.reduceat(is_substance, self.starts, dtype=np.int64)


@functools.lru_cache(maxsize=8)
def _records(language: str) -> Memo[str]:
    """From a written word to a record for each of its tokens.

    The records are bytes held as Latin-1 text, which Python joins several times faster.
    """
    word_cues = cue_words(language)

    def of_written(word: str) -> str:
        bare = word.strip(_PUNCTUATION).lower()
        if bare == word:
            return of_bare(word)
        # "Beer" and "(beer)," differ from "beer" only in the first byte and the last.
        opening = _CAPITAL if word[0].isupper() else _OPENINGS.get(word[0], "\0")
        ending = _ENDINGS.get(word.rstrip(_CLOSERS)[-1:], "\0")
        return f"{opening}{records[bare][1:-1]}{ending}"

    def of_bare(word: str) -> str:
        cues = word_cues.get(word) or (0 if word.isalpha() else _cues_of_marks(word, word_cues))
        packed = b""
        for token in word_tokens(word)[:_TOKENS_A_WORD]:
            if token not in (DOT, EOS):
                term = term_of(token, language)
                packed += _RECORD.pack(
                    crc32(token.encode()) % TOKENS,
                    crc32(term.encode()) if term else 0,
                    _TOKEN_CUES.get(token, cues),
                )
        return (packed or bytes(_RECORD.size)).decode("latin-1")

    records = Memo(of_written)
    return records


def _cues_of_marks(word: str, word_cues: Mapping[str, int]) -> int:
    if word.startswith("@"):
        return BIT["label"]
    return BIT["code"] if _CODE.search(word) else word_cues.get(word.replace("’", "'"), 0)
