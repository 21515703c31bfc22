"""Quotations and brackets that span several sentences, of which a summary shows only some."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from cqa_models.batch import Batch

# A straight mark opens before a word, unlike that of 12". Nor is the mouth of ":(" a bracket.
_ENCLOSURES = (
    re.compile(r'(?<![^\s(\[:])"(?=\S)[^"]*(?<=\S)"(?!\w)'),
    re.compile("“[^“”]*”"),
    re.compile("«[^«»]*»"),
    re.compile(r"(?<!\S)\((?=[\w\"“])(?:[^()]|\([^()]*\))*+(?<![:;-])\)"),
)


def missing_marks(batch: Batch, rows: Sequence[int]) -> tuple[dict[int, str], dict[int, str]]:
    """By row, the marks to put before it and those to put after it, so that all come in pairs.

    They go on the first or the last sentence that is shown of the quotation or the bracket.
    """
    before, after, shown = defaultdict[int, str](str), defaultdict[int, str](str), set(rows)
    for answer in {batch.answer[row] for row in rows if _is_uneven(batch.texts[row])}:
        start, end = batch.answer.searchsorted([answer, answer + 1]).tolist()
        for first, last, (opening, closing) in _enclosures(batch.texts[start:end]):
            within = range(start + first, start + last + 1)
            if within[0] in shown and within[-1] not in shown:
                after[max(shown.intersection(within))] += closing
            elif within[-1] in shown and within[0] not in shown:
                row = min(shown.intersection(within))
                before[row] = opening + before[row]
    return before, after


def _is_uneven(text: str) -> bool:
    """A quick test, which most sentences fail."""
    if ('"' in text and text.count('"') % 2) or text.count("(") != text.count(")"):
        return True
    return not text.isascii() and any(text.count(a) != text.count(b) for a, b in ("“”", "«»"))


def _enclosures(sentences: Sequence[str]) -> list[tuple[int, int, tuple[str, str]]]:
    """Each one's first and last sentence and its two marks, the shortest first."""
    text, ends = " ".join(sentences), list(accumulate(len(each) + 1 for each in sentences))
    found = (each for pattern in _ENCLOSURES for each in pattern.finditer(text))
    return [
        (
            bisect_right(ends, each.start()),
            bisect_right(ends, each.end() - 1),
            (each[0][0], each[0][-1]),
        )
        for each in sorted(found, key=lambda each: len(each[0]))
    ]
