"""ROUGE-1, -2 and summary-level -L, with the counts of several references pooled.

It counts as rouge-score does, which the tests hold it to, in a fraction of the time.
"""

import functools
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

import regex

from cqa_models.text.terms import Memo
from cqa_models.text.words import split_words

MEASURES = ("rouge1", "rouge2", "rougeL")
COLUMNS = tuple(f"{measure}_{part}" for measure in MEASURES for part in "prf")

Tokens = tuple[str, ...]

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{Nd}]+")


def rouge_tokens(text: str) -> Tokens:
    """On ASCII, the stemmed tokens of rouge-score. Unlike it, keeps the words of other scripts."""
    return tuple(chain.from_iterable(map(_word_tokens.__getitem__, split_words(text))))


class References:
    """One thread's references, ready to score any number of summaries of it."""

    def __init__(self, references: Sequence[str]) -> None:
        self._references = list(map(_Text, references))
        self._scores: dict[str, dict[str, float]] = {}

    def score(self, summary: str) -> dict[str, float]:
        """Precision, recall and F of a summary with one sentence a line, keyed by `COLUMNS`."""
        if summary not in self._scores:
            text, references = _Text(summary), self._references
            hits = map(sum, zip(*(text.hits(each) for each in references), strict=True))
            wanted = map(sum, zip(*(each.sizes for each in references), strict=True))
            offered = [size * len(references) for size in text.sizes]
            measures = chain.from_iterable(map(_measures, hits, offered, wanted))
            self._scores[summary] = dict(zip(COLUMNS, measures, strict=True))
        return self._scores[summary]


class _Text:
    """A text's tokens, and the `sizes` that each of `MEASURES` counts hits against."""

    def __init__(self, text: str) -> None:
        self.sentences = list(filter(None, map(rouge_tokens, text.split("\n"))))
        tokens = list(chain.from_iterable(self.sentences))
        self.unigrams, self.bigrams = Counter(tokens), Counter(pairwise(tokens))
        self.sizes = len(tokens), max(len(tokens) - 1, 0), len(tokens)

    def hits(self, reference: "_Text") -> tuple[int, int, int]:
        in_order = [
            sentence[position]
            for sentence in reference.sentences
            for position in set().union(*[_common_positions(sentence, s) for s in self.sentences])
        ]
        return (
            _shared(self.unigrams, reference.unigrams),
            _shared(self.bigrams, reference.bigrams),
            _shared(self.unigrams, Counter(in_order)),
        )


def _shared(one: Counter[Any], other: Counter[Any]) -> int:
    return sum([min(one[each], other[each]) for each in one.keys() & other.keys()])


def _measures(hits: int, offered: int, wanted: int) -> tuple[float, float, float]:
    if not hits:
        return 0.0, 0.0, 0.0
    precision, recall = hits / offered, hits / wanted
    return precision, recall, 2 * precision * recall / (precision + recall)


@functools.lru_cache(maxsize=256)
def _places(tokens: Tokens) -> dict[str, int]:
    """For each token, a bit for every place at which it stands."""
    places: dict[str, int] = {}
    for place, token in enumerate(tokens):
        places[token] = places.get(token, 0) | 1 << place
    return places


def _common_positions(reference: Tokens, other: Tokens) -> list[int]:
    """Where in `reference` a longest common subsequence lies, with rouge-score's choice of ties.

    Each row of the usual table is one integer (Crochemore's bit-vector form): a zero bit marks
    a column at which the length grows. A token that the other sentence lacks needs no row.
    """
    row, steps = -1, []
    for position, matches in enumerate(map(_places(other).get, reference)):
        if matches:
            steps.append((position, matches, row))
            row = (row + (row & matches)) | (row & ~matches)

    positions = []
    left, columns = (~row).bit_count(), (1 << len(other)) - 1
    for position, matches, above in reversed(steps):
        matches &= columns
        # Going back, the token is used if it matches the last column left, or the length needs it.
        at_the_edge = matches > columns >> 1
        if matches and (at_the_edge or (~above & columns).bit_count() < left):
            positions.append(position)
            left, columns = left - 1, (1 << matches.bit_length() - 1) - 1
    return positions


def _tokenize_word(word: str) -> Tokens:
    tokens = _TOKEN.findall(unicodedata.normalize("NFC", word.lower()))
    return tuple([_stems[t] if len(t) > 3 and t.isascii() else t for t in tokens])


@functools.cache
def _porter() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()


_word_tokens, _stems = Memo(_tokenize_word), Memo(lambda token: _porter().stem(token))
