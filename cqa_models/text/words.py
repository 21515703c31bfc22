"""Words as the length limit counts them: at white space, in scripts that have it."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from cqa_models.arrays import Ints

_IDEOGRAPHS = (
    "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f"
)
# Thai, Lao, Tibetan, Burmese and Khmer: four characters are about a word.
_UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"
_SPACELESS = re.compile(f"[{_IDEOGRAPHS}{_UNSPACED}]")
_WORD = re.compile(rf"[^\s{_IDEOGRAPHS}{_UNSPACED}]+|[{_IDEOGRAPHS}]|[{_UNSPACED}]{{1,4}}")


def split_words(text: str) -> list[str]:
    """The words as written, punctuation and all. A Chinese or Japanese character is a word."""
    return spaced(text).split()


def spaced(text: str) -> str:
    """The text with white space between all its words, in whatever script."""
    return text if text.isascii() or not _SPACELESS.search(text) else " ".join(_WORD.findall(text))


def count_words(texts: Sequence[str]) -> Ints:
    """The words in each of many `spaced` texts, which are one line each: [texts]."""
    data = np.frombuffer("\n".join(["", *texts, ""]).encode(errors="surrogatepass"), np.uint8)
    (gaps,) = (data <= ord(" ")).nonzero()
    (ends,) = (data.take(gaps) == ord("\n")).nonzero()
    return (ends[1:] - ends[:-1]) * (gaps[ends[1:]] - gaps[ends[:-1]] > 1)


def cut_to(text: str, words: int) -> str:
    """The text if it has at most that many words, or else its start, ending in an ellipsis."""
    ends = [word.end() for word in itertools.islice(_WORD.finditer(text), words + 1)]
    if len(ends) <= words:
        return text
    cut = text[: ends[words - 1]] + "…"
    # After an ideograph the ellipsis counts as a word of its own.
    return cut if len(split_words(cut)) <= words else text[: ends[words - 2] * (words > 1)] + "…"
