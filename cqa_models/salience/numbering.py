"""The numbers that authors type before items, which mislead where the list is shown in part."""

import re
from collections import defaultdict
from collections.abc import Sequence

_LABEL = r"\d{1,2}|[a-h]|[iv]{1,3}"
# "A." and "I." may be initials, and "3." before a small letter may be an ordinal.
_NUMBER = re.compile(rf"\(?({_LABEL})(?:\)|(?<=\d)\.) (?=[A-Z$\"“])")
_NUMBER_WITHIN = re.compile(rf" \(?(?:{_LABEL})\) | \d{{1,2}}\.(?: |$)")
_ORDERS = (list(map(str, range(1, 100))), list("abcdefgh"), "i ii iii iv v vi vii".split())


def without_stray_numbers(texts: Sequence[str], answers: Sequence[int]) -> list[str]:
    """The sentences, given each one's answer. Numbers stay where an answer's go 1, 2 and so on."""
    shown, by_answer = list(texts), defaultdict(list)
    for place, text in enumerate(texts):
        if number := _NUMBER.match(text):
            by_answer[answers[place]].append((place, number))
    for numbers in by_answer.values():
        labels = [number[1] for _, number in numbers]
        if len(labels) > 1 and any(labels == order[: len(labels)] for order in _ORDERS):
            continue
        for place, number in numbers:
            if not _NUMBER_WITHIN.search(rest := texts[place][number.end() :]):
                shown[place] = rest
    return shown
