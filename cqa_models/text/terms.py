"""Tokens and terms: the encoders' one normalisation, in preparing, training and summarizing."""

import functools
import unicodedata
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

import regex

from cqa_models.text.languages import language_of

DOT, EOS, NUMBER, URL = "<dot>", "<eos>", "<num>", "<url>"

_MARKS = {**dict.fromkeys(",:;、،", DOT), **dict.fromkeys(".?!。؟।", EOS)}
_TOKEN = regex.compile(
    r"\d+(?:[.,]\d+)*(?!\w)|[^\W_]+(?:'\p{L}+|\+\+|#)?|[,:;、،.?!。؟।](?=\W{0,4}$)"
)
_LONGEST_TOKEN = 64
_MEMO_SIZE = 200_000

T = TypeVar("T")


class Memo(dict[str, T]):
    """A bounded cache of a function of a word, whose hits cost one dictionary look-up."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, word: str) -> T:
        if len(self) >= _MEMO_SIZE:
            self.clear()
        value = self._function(word)
        if len(word) <= _LONGEST_TOKEN:
            self[word] = value
        return value


def word_tokens(word: str) -> tuple[str, ...]:
    """One written word's tokens: lower case, with stand-ins for numbers, links and marks."""
    word = word.lower()
    if word.isascii() and word.isalpha():
        return (word[:_LONGEST_TOKEN],)
    if "://" in word or word.startswith("www."):
        return (URL,)
    found = _TOKEN.findall(unicodedata.normalize("NFKC", word).replace("’", "'"))
    return tuple(
        NUMBER
        if token[0].isdigit() and token[-1].isdigit()
        else _MARKS.get(token, token[:_LONGEST_TOKEN])
        for token in found
    )


def term_of(token: str, language: str) -> str | None:
    """The token's stem, or None for a stop word or a mark."""
    rules = language_of(language)
    if token in rules.stop_words or token in (DOT, EOS, URL):
        return None
    return token if token == NUMBER else rules.stem(token) or token


def tokens_of(words: Iterable[str]) -> list[str]:
    """The tokens of a sentence's words, in order: what word vectors and the LSTM read."""
    return list(chain.from_iterable(map(_tokens.__getitem__, words)))


def terms_of(words: Iterable[str], language: str) -> list[str]:
    """The terms of a sentence's words, in order: what tf-idf counts."""
    return list(chain.from_iterable(map(_terms(language).__getitem__, words)))


_tokens = Memo(word_tokens)


@functools.lru_cache(maxsize=8)
def _terms(language: str) -> Memo[tuple[str, ...]]:
    return Memo(lambda word: tuple(filter(None, (term_of(t, language) for t in _tokens[word]))))
