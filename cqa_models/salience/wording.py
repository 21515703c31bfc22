"""Every token of a batch in flat arrays, with the cues of each sentence."""

import functools

import numpy as np

from cqa_models.arrays import Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, ENDINGS, FOLLOWERS, OPENINGS, bits, cue_words, has
from cqa_models.salience.spelling import Spelling, characters_in

# Tokens are hashed to this many values, each of which may have a weight.
_TOKEN_BITS = 16
TOKENS = 1 << _TOKEN_BITS

_CLOSERS = "\"'”’»)]*」"
_NOT_AN_ENDING = np.uint32(~bits("comma colon asks stop") & 0xFFFFFFFF)
_WITHOUT_SUBSTANCE = bits("function hollow pointer courtesy label")

# By code point: the cues of a token that starts with it, and of one that it follows.
_INITIALS = characters_in(r"\p{Lu}") * BIT["capital"] | characters_in(r"\d") * BIT["digit"]
_FOLLOWERS = np.zeros_like(_INITIALS)
_FOLLOWERS[list(map(ord, FOLLOWERS))] = list(FOLLOWERS.values())


class Wording:
    """The tokens of a batch's sentences, and the terms of its questions.

    Attributes:
        token: [tokens] A hash below `TOKENS`.
        starts, counts: [sentences] The first token, and how many there are: at least one.
        anywhere, first, second, last: [sentences] The cues of any token, and of those three.
        substance: [sentences] How many terms are about the topic rather than the exchange.
        term, row: [terms] A 32-bit hash and a sentence for each token that is not a stop word.
        asked_term, asked_in: [terms of the questions] Likewise, with each one's thread.
    """

    def __init__(self, batch: Batch) -> None:
        count = len(batch)
        spelling = Spelling(batch.texts + [thread.question for thread in batch.threads])
        counts = spelling.bounds[1:] - spelling.bounds[:-1]
        row = owners_of(counts)
        cues = _INITIALS.take(spelling.codes[spelling.starts], mode="clip")
        cues |= _FOLLOWERS.take(spelling.codes[spelling.ends], mode="clip")
        for language in set(batch.languages):
            is_in_it = np.array([each == language for each in batch.languages])[batch.owners]
            cues |= _lexicon(language).cues(spelling.token) * is_in_it[row]

        (terms,) = (~has(cues, BIT["function"])).nonzero()
        term, row = spelling.term[terms].view(np.int64) >> 32, row[terms]
        end = row.searchsorted(count)
        self.term, self.row = term[:end], row[:end]
        self.asked_term, self.asked_in = term[end:], row[end:] - count

        self.counts, self.starts = counts[:count], spelling.bounds[:count]
        lasts, cues = spelling.bounds[1 : count + 1] - 1, cues[: spelling.bounds[count]]
        self.token = _shortened(spelling.token[: len(cues)])
        openings = [OPENINGS.get(text[0], 0) for text in batch.texts]
        endings = [ENDINGS.get(text.rstrip(_CLOSERS)[-1], 0) for text in batch.texts]
        cues[self.starts] |= np.array(openings, dtype=np.uint32)
        cues[lasts] = cues[lasts] & _NOT_AN_ENDING | np.array(endings, dtype=np.uint32)
        self.anywhere: Ints = np.bitwise_or.reduceat(cues, self.starts)
        self.first: Ints = cues[self.starts]
        self.second: Ints = cues[np.minimum(self.starts + 1, lasts)]
        self.last: Ints = cues[lasts]
        is_substance = cues & _WITHOUT_SUBSTANCE == 0
        self.substance: Ints = np.add.reduceat(is_substance, self.starts, dtype=np.int64)


class _Lexicon:
    """A language's cue words, by the hash of their token."""

    def __init__(self, language: str) -> None:
        words = cue_words(language)
        spelling = Spelling(list(words))
        is_one_token = np.diff(spelling.bounds) == 1
        tokens = spelling.token[spelling.bounds[:-1][is_one_token]]
        cues = np.array(list(words.values()), dtype=np.uint32)[is_one_token]
        # A last token above all others ends every search.
        self._tokens = np.unique(np.append(tokens, np.uint64(2**64 - 1)))
        self._cues = np.zeros(len(self._tokens), dtype=np.uint32)
        np.bitwise_or.at(self._cues, self._tokens.searchsorted(tokens), cues)
        self._firsts = _shortened(self._tokens).searchsorted(np.arange(TOKENS)).astype(np.int32)

    def cues(self, tokens: Ints) -> Ints:
        """[tokens] 0 for any other word."""
        # The high bits lead to the place or just before it: much faster than a binary search.
        places = self._firsts.take(_shortened(tokens))
        while np.count_nonzero(is_before := (found := self._tokens.take(places)) < tokens):
            places += is_before
        cues: Ints = self._cues.take(places) * (found == tokens)
        return cues


def _shortened(hashes: Ints) -> Ints:
    return (hashes >> 64 - _TOKEN_BITS).view(np.int64)


_lexicon = functools.lru_cache(maxsize=64)(_Lexicon)
