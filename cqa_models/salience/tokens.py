"""Finding and hashing the tokens of many texts with array arithmetic: no word becomes an object.

A token is a run of letters and digits, so "don't" is two. Its term is its first few letters, less
a final "s", which serves as a stem in any language that inflects at the end.
"""

import re
from collections.abc import Sequence

import numpy as np
import regex

from cqa_models.arrays import Ints, starts_of

_TERM_LETTERS = 6
_SHORTEST_PLURAL = 4
# A lexicon has a thousand slots for each word, up to a table of 2 MB.
_SPARE_BITS, _MOST_BITS = 10, 20
# A link is its scheme alone, or "www". A colon after it is the sentence's.
_ADDRESS = re.compile(r"[:.](?:(?<=[a-z]:)//|(?<=\bwww\.))\S*(?<!:)")

# Every code point up to the last plane that has letters. Those beyond are read as its last.
CHARACTERS = np.arange(0x40000, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")

# A hash reads eight letters of 16 bits, as two integers. These keep the first 0 to 8 of them.
_HASHED_LETTERS = 8
_FIRST_LETTERS = (np.tri(_HASHED_LETTERS + 1, _HASHED_LETTERS, -1, "<u2") * 0xFFFF).view("<u8")
# Knuth's multiplicative hashing: 2**64 / the golden ratio.
_MIXER = np.array(0x9E3779B97F4A7C15, np.uint64)


class Tokens:
    """The tokens of `spaced` texts. A hash is the same in every process, and best in its high bits.

    Attributes:
        codes: [characters] The code points of the texts, with a space around each.
        starts, ends: [tokens] Where each is in `codes`.
        offsets: [texts + 1] The space before each text in `codes`.
        bounds: [texts + 1] Each text's first token.
        hash: [tokens] A 64-bit hash of its length and first eight letters, whatever their case.
        term: [tokens] A 64-bit hash of its term.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        # One character is found much faster than several, and most texts have no slash.
        texts = [
            _ADDRESS.sub("", t) if ("/" in t and "://" in t) or "www." in t else t for t in texts
        ]
        self.codes = _codes(" ".join(["", *texts, " " * _HASHED_LETTERS]))
        letters = _LETTERS.take(self.codes, mode="clip")
        is_letter = letters.astype(bool)
        (edges,) = (is_letter[1:] != is_letter[:-1]).nonzero()
        lasts = edges[1::2]
        self.starts, self.ends = edges[::2] + 1, lasts + 1
        self.offsets = starts_of(np.fromiter(map(len, texts), np.intp, len(texts)) + 1)
        self.bounds = self.starts.searchsorted(self.offsets)

        # The eight letters from each place on, as one item.
        eights = np.ndarray(len(letters) - 7, "V16", letters, strides=letters.strides)
        halves = eights[self.starts].view("<u8").reshape(-1, 2)
        lengths = self.ends - self.starts
        first, second = _cut(halves, lengths)
        first = first * _MIXER
        self.hash = ((first ^ first >> 32 ^ second) + lengths.view(np.uint64)) * _MIXER
        is_plural = (letters[lasts] == ord("s")) & (lengths >= _SHORTEST_PLURAL)
        first, second = _cut(halves, np.minimum(lengths - is_plural, _TERM_LETTERS))
        self.term = (first * _MIXER + second) * _MIXER


class Lexicon:
    """Finds tokens in a list of words by their hashes.

    The words are placed in a table by their hash. Of the few that meet in one slot, the earlier
    is found and the later is not.
    """

    def __init__(self, words: Sequence[str]) -> None:
        tokens = Tokens(words)
        (whole,) = (np.diff(tokens.bounds) == 1).nonzero()
        bits = min(len(words).bit_length() + _SPARE_BITS, _MOST_BITS)
        self._shift = np.array(64 - bits, np.uint64)
        self._hashes = np.zeros(len(words) + 1, np.uint64)
        self._hashes[whole + 1] = tokens.hash[tokens.bounds[whole]]
        self._numbers = np.zeros(1 << bits, np.uint16)
        self._numbers[self._slots(self._hashes[whole + 1])[::-1]] = whole[::-1] + 1

    def find(self, hashes: Ints) -> Ints:
        """Each token's number in the list, from 1, or else 0: [tokens]."""
        numbers = self._numbers.take(self._slots(hashes)).astype(np.intp)
        numbers *= self._hashes.take(numbers) == hashes
        return numbers

    def _slots(self, hashes: Ints) -> Ints:
        return (hashes >> self._shift).view(np.int64)


def classes_of(*patterns: str) -> Ints:
    """For each of `CHARACTERS`, the last of these classes that it is in, from 1, or else 0."""
    table = np.zeros(len(CHARACTERS), dtype=np.uint8)
    for number, pattern in enumerate(patterns, 1):
        for run in regex.finditer(f"{pattern}+", CHARACTERS):
            table[run.start() : run.end()] = number
    return table


def _cut(halves: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Both halves of each token, with only that many letters left."""
    kept = halves & _FIRST_LETTERS.take(lengths, axis=0, mode="clip")
    return kept[:, 0], kept[:, 1]


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def _letters() -> Ints:
    """For each of `CHARACTERS`, its lower case in 16 bits, or 0 if it is no part of a token."""
    # The dotted capital I alone has a lower case of two characters.
    lower = _codes(CHARACTERS.replace("İ", "i").lower())
    return (classes_of(r"[\p{L}\p{M}\p{N}]") * np.maximum(lower & 0xFFFF, 1)).astype("<u2")


_LETTERS = _letters()
