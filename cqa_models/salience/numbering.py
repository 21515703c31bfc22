"""The numbers that authors type before items, which mislead where the list is shown in part."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

from cqa_models.arrays import Ints
from cqa_models.batch import Batch

_LABEL = r"\d{1,2}|[a-h]|[iv]{1,3}"
# "A." and "I." may be initials, and "3." before a small letter may be an ordinal.
_NUMBER = re.compile(rf"\(?({_LABEL})(?:\)|(?<=\d)\.) (?=[A-Z$\"“])")
_NUMBER_WITHIN = re.compile(rf" \(?(?:{_LABEL})\) | \d{{1,2}}\.(?: |$)")
_ORDERS = (list(map(str, range(1, 100))), list("abcdefgh"), "i ii iii iv v vi vii".split())


def without_stray_numbers(batch: Batch, rows: Ints) -> list[str]:
    """These rows' texts. An item keeps its number if those shown of its list go 1, 2 and so on.

    A number that is no part of such a list stays: "7. That is the most." may be the whole answer.
    """
    texts, answers = [batch.texts[row] for row in rows.tolist()], batch.answer[rows]
    by_answer: dict[int, dict[int, re.Match[str]]] = defaultdict(dict)
    for place, number in enumerate(map(_NUMBER.match, texts)):
        if number:
            by_answer[answers[place]][place] = number
    for answer, numbers in by_answer.items():
        if (shown := [number[1] for number in numbers.values()]) == _in_sequence(shown):
            continue
        start, end = batch.answer.searchsorted([answer, answer + 1])
        listed = _in_sequence(
            each[1] for each in map(_NUMBER.match, batch.texts[start:end]) if each
        )
        for place, number in numbers.items():
            if number[1] in listed and not _NUMBER_WITHIN.search(texts[place], number.end()):
                texts[place] = texts[place][number.end() :]
    return texts


def _in_sequence(labels: Iterable[str]) -> list[str]:
    """The longest start of an order that has only these labels, if that is two or more."""
    found = set(labels)
    longest = max((list(takewhile(found.__contains__, order)) for order in _ORDERS), key=len)
    return longest if len(longest) > 1 else []
