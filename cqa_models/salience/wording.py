"""Every token of a batch in flat arrays, with the cues of each sentence."""

import functools
import itertools

import numpy as np

from cqa_models.arrays import Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, ENDINGS, FOLLOWERS, OPENINGS, bits, cue_words
from cqa_models.salience.spelling import Spelling, characters_in
from cqa_models.text.words import spaced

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
        spelling = Spelling(batch.spaced + [spaced(thread.question) for thread in batch.threads])
        counts = spelling.bounds[1:] - spelling.bounds[:-1]
        row = owners_of(counts)
        cues = _lexicon(batch.languages[0]).cues(spelling.token)
        for language in set(batch.languages) - {batch.languages[0]}:
            is_in_it = np.array([each == language for each in batch.languages])[batch.owners][row]
            cues[is_in_it] = _lexicon(language).cues(spelling.token[is_in_it])
        (terms,) = (cues & BIT["function"] == 0).nonzero()
        cues |= _INITIALS.take(spelling.codes[spelling.starts], mode="clip")
        cues |= _FOLLOWERS.take(spelling.codes[spelling.ends], mode="clip")

        term, row = spelling.term[terms].view(np.int64) >> 32, row[terms]
        end = row.searchsorted(count)
        self.term, self.row = term[:end], row[:end]
        self.asked_term, self.asked_in = term[end:], row[end:] - count

        self.counts, self.starts = counts[:count], spelling.bounds[:count]
        lasts, cues = spelling.bounds[1 : count + 1] - 1, cues[: spelling.bounds[count]]
        self.token = (spelling.token[: len(cues)] >> 64 - _TOKEN_BITS).view(np.int64)
        openings = [OPENINGS.get(text[0], 0) for text in batch.texts]
        endings = [ENDINGS.get(text.rstrip(_CLOSERS)[-1], 0) for text in batch.texts]
        cues[self.starts] |= np.array(openings, dtype=np.uint32)
        self.last: Ints = cues[lasts] & _NOT_AN_ENDING | np.array(endings, dtype=np.uint32)
        cues[lasts] = self.last
        self.anywhere: Ints = np.bitwise_or.reduceat(cues, self.starts)
        self.first: Ints = cues[self.starts]
        self.second: Ints = cues[np.minimum(self.starts + 1, lasts)]
        is_substance = cues & _WITHOUT_SUBSTANCE == 0
        self.substance: Ints = np.add.reduceat(is_substance.astype(np.int64), self.starts)


class _Lexicon:
    """A language's cue words, in a table where each token's hash has a slot to itself."""

    def __init__(self, language: str) -> None:
        words = cue_words(language)
        spelling = Spelling(list(map(spaced, words)))
        is_one_token = np.diff(spelling.bounds) == 1
        tokens = spelling.token[spelling.bounds[:-1][is_one_token]]
        cues = np.array(list(words.values()), dtype=np.uint32)[is_one_token]
        self._tokens, word = np.unique(tokens, return_inverse=True)
        count = len(self._tokens)
        self._cues = np.zeros(count, dtype=np.uint32)
        np.bitwise_or.at(self._cues, word, cues)
        # From this size on, about one in fifty has no two words in a slot.
        sizes = itertools.count(count**2 // 8 + 1)
        self._size = next(size for size in sizes if len(np.unique(self._tokens % size)) == count)
        self._words = np.zeros(self._size, dtype=np.intp)
        self._words[self._tokens % self._size] = np.arange(count)

    def cues(self, tokens: Ints) -> Ints:
        """[tokens] 0 for any other word."""
        words = self._words[(tokens % self._size).view(np.int64)]
        cues: Ints = self._cues[words] * (self._tokens[words] == tokens)
        return cues


_lexicon = functools.lru_cache(maxsize=64)(_Lexicon)
