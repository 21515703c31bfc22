"""A thread from what a Python caller gives, or a `TypeError` that says what is wanted."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.limits import require_within_limits
from cqa_models.raw_answer import RawAnswer, is_withdrawn, nested_fields
from cqa_models.text.quotes import Asked
from cqa_models.thread import Answer, Thread

_WANTED = 'a str, a dict such as {"text": "…", "score": 3}, or an Answer'


def given_thread(question: Any, answers: Any, body: Any, markup: str | None) -> Thread:
    """It is read as the same thread in a file would be."""
    for name, text in {"question": question, "body": body}.items():
        if not isinstance(text, str):
            raise TypeError(f"the {name} must be a str, not {type(text).__name__}")
    if isinstance(answers, str | bytes | Mapping) or not isinstance(answers, Iterable):
        raise TypeError(f"answers must be a list, not {type(answers).__name__}; each is {_WANTED}")
    given = [(n, raw) for n, each in enumerate(answers, 1) if (raw := _raw(each, n, markup))]
    require_within_limits([answer.text for _, answer in given])
    asked = Asked(f"{question}\n{body}")
    return Thread("", question, tuple(_parsed(each, n, asked) for n, each in given), body)


def _raw(answer: Any, number: int, markup: str | None) -> Answer | RawAnswer | None:
    if isinstance(answer, Answer):
        return answer
    if not isinstance(answer, str | Mapping):
        raise TypeError(f"answer {number} must be {_WANTED}, not {type(answer).__name__}")
    try:
        fields = nested_fields(answer)
        return None if is_withdrawn(fields) else RawAnswer.of(fields, markup, authors=True)
    except CqaError as error:
        raise TypeError(f"answer {number}: {error}") from error


def _parsed(answer: Answer | RawAnswer, number: int, asked: Asked) -> Answer:
    if isinstance(answer, RawAnswer):
        return answer.parsed(number, asked=asked)
    return answer if answer.id else replace(answer, id=str(number), asked=asked)
