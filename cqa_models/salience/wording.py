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

_PUNCTUATION = "\"'“”‘’«»()[]*.,;:!?…@（），。：；！？、؟،।۔"
_CLOSERS = "\"'”’»)]*」"
_CODE = re.compile(r"[_(=<{$\\.]")
_TOKEN_CUES = {URL: BIT["url"], NUMBER: BIT["digit"]}
_WITHOUT_SUBSTANCE = bits("hollow pointer courtesy label")
# A question's body says what it is about early, and can be of any length.
_BODY_CHARACTERS = 400
_TOKENS_A_WORD = 16
_RECORD_BYTES = 12
_NO_TOKEN = ("\0" * 8, "")
_CAPITAL = BIT["capital"]

_pair = struct.Struct("<II").pack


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
        counts = np.fromiter(map(len, packed), np.int64, len(packed)) // _RECORD_BYTES
        records = np.frombuffer("".join(packed).encode("latin-1"), "<u4").reshape(-1, 3)
        token, term, cues = records.T.copy()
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
    """From a written word to a record for each of its tokens: token, term and cues.

    The records are bytes held as Latin-1 text, which Python joins several times faster.
    """
    word_cues = cue_words(language)

    def analyse(bare: str) -> tuple[int, tuple[str, ...]]:
        cues = word_cues.get(bare.replace("’", "'"), 0)
        hashes = []
        for token in word_tokens(bare)[:_TOKENS_A_WORD]:
            if token not in (DOT, EOS):
                cues |= _TOKEN_CUES.get(token, 0)
                term = term_of(token, language) or ""
                hashes.append(_pair(crc32(token.encode()), crc32(term.encode())).decode("latin-1"))
        if not cues and not bare.isalpha() and _CODE.search(bare):
            cues = BIT["code"]
        return cues, (*hashes, "") if hashes else _NO_TOKEN

    # "Beer", "beer," and "(beer)" share the costly part.
    analysed = Memo(analyse)

    def pack(word: str) -> str:
        bare = word.strip(_PUNCTUATION).lower()
        cues, hashes = analysed[bare]
        if bare != word:
            cues |= _CAPITAL if word[0].isupper() else OPENINGS.get(word[0], 0)
            cues |= ENDINGS.get(word.rstrip(_CLOSERS)[-1:], 0)
        return cues.to_bytes(4, "little").decode("latin-1").join(hashes)

    return Memo(pack)
