"""ROUGE-1, -2 and summary-level -L, with the counts of several references pooled."""

import functools
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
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
        self._texts = references
        self._sentences = [_sentence_tokens(reference) for reference in references]
        self._lengths = [sum(map(len, sentences)) for sentences in self._sentences]
        self._common = functools.cache(_common_positions)
        self._scores: dict[str, dict[str, float]] = {}

    def score(self, summary: str) -> dict[str, float]:
        """Precision, recall and F of a summary with one sentence a line, keyed by `COLUMNS`."""
        if summary not in self._scores:
            against = [
                [*self._ngram_scores(reference, summary), self._lcs_score(sentences, summary)]
                for reference, sentences in zip(self._texts, self._sentences, strict=True)
            ]
            bigrams = [max(length - 1, 0) for length in self._lengths]
            sizes = [self._lengths, bigrams, self._lengths]
            pooled = map(_pool, zip(*against, strict=True), sizes)
            self._scores[summary] = dict(zip(COLUMNS, chain.from_iterable(pooled), strict=True))
        return self._scores[summary]

    @staticmethod
    def _ngram_scores(reference: str, summary: str) -> list[tuple[float, float]]:
        return [score[:2] for score in _ngram_scorer().score(reference, summary).values()]

    def _lcs_score(self, reference: list[Tokens], summary: str) -> tuple[float, float]:
        chosen = _sentence_tokens(summary)
        matched = Counter(
            sentence[position]
            for sentence in reference
            for position in set().union(*[self._common(sentence, other) for other in chosen])
        )
        available = Counter(chain.from_iterable(chosen))
        hits = (matched & available).total()
        return hits / max(available.total(), 1), hits / max(sum(map(len, reference)), 1)


def _pool(scores: Sequence[tuple[float, float]], sizes: Sequence[int]) -> tuple[float, ...]:
    """P, R and F from the summed counts behind each reference's precision and recall."""
    precisions, recalls = zip(*scores, strict=True)
    precision = sum(precisions) / len(scores)
    recall = sum(r * size for r, size in zip(recalls, sizes, strict=True)) / max(sum(sizes), 1)
    return precision, recall, 2 * precision * recall / (precision + recall) if recall else 0.0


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


def _sentence_tokens(text: str) -> list[Tokens]:
    return list(filter(None, map(_line_tokens, text.split("\n"))))


def _tokenize_word(word: str) -> Tokens:
    tokens = _TOKEN.findall(unicodedata.normalize("NFC", word.lower()))
    return tuple(_porter().stem(t) if len(t) > 3 and t.isascii() else t for t in tokens)


_word_tokens = Memo(_tokenize_word)
# Each measure asks for the tokens of the same lines.
_line_tokens = functools.lru_cache(maxsize=256)(rouge_tokens)


class _Tokenizer:
    @staticmethod
    def tokenize(text: str) -> list[str]:
        return list(chain.from_iterable(_sentence_tokens(text)))


@functools.cache
def _porter() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()


@functools.cache
def _ngram_scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rouge1", "rouge2"], tokenizer=_Tokenizer())
