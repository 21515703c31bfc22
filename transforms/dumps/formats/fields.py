"""A thread from named fields, as JSON and Parquet hold them, with a reason for each refusal."""

import json
import math
from collections.abc import Iterable
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.text.blocks import Block, plain_blocks, prose_of, tidy
from cqa_models.thread import Answer, Thread

_TRUTH = {"true": True, "1": True, "false": False, "0": False, "": False}


def object_in(data: bytes) -> dict[str, Any]:
    """The JSON object."""
    try:
        value = json.loads(data.decode("utf-8-sig"), strict=False)
    except UnicodeDecodeError as error:
        raise CqaError("not UTF-8 text: save the file as UTF-8") from error
    except RecursionError as error:
        raise CqaError("nested too deeply") from error
    except ValueError as error:
        if b"}\r{" in data:
            raise CqaError("lines end in CR alone: save the file with LF or CRLF") from error
        raise CqaError(f"not JSON, or cut off: {getattr(error, 'msg', error)}") from error
    if not isinstance(value, dict):
        raise CqaError(f"expected a JSON object, found {type(value).__name__}")
    return value


def require_fields(found: Iterable[str], needed: tuple[str, ...] = ("question", "answers")) -> None:
    """Raises with the names found and those needed, unless all are there."""
    names = list(found)
    if not set(needed) <= set(names):
        listed = ", ".join(name[:40] for name in names[:20]) or "none"
        raise CqaError(f"needs the fields {' and '.join(needed)}; found {listed}")


def thread_from(fields: dict[str, Any], default_id: str, default_source: str) -> Thread:
    """The thread. A null is the same as an empty value."""
    require_fields(fields)
    if _is_missing(fields["question"]):
        raise CqaError("the question is null")
    listed = enumerate(_list(fields, "answers"), 1)
    answers = tuple(_answer(number, each) for number, each in listed if not _is_missing(each))
    return Thread(
        identifier(fields, "id") or default_id,
        tidy(_text(fields, "question")),
        answers,
        body=prose_of(plain_blocks(_text(fields, "body"))),
        source=identifier(fields, "source") or default_source,
        references=references_in(fields),
        url=tidy(_text(fields, "url")) or None,
        tags=tuple(filter(None, map(tidy, _texts(fields, "tags")))),
        language=_text(fields, "language").lower()[:2] or None,
    )


def identifier(fields: dict[str, Any], name: str) -> str:
    """A field that is text or a number, as text. pandas writes 7 as 7.0 beside a missing value."""
    value = _value(fields, name, "")
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise CqaError(f"{name} must be text or a number")
    return tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def references_in(fields: dict[str, Any]) -> tuple[str, ...]:
    """The references that are not blank."""
    texts = (prose_of(plain_blocks(text)) for text in _texts(fields, "references"))
    return tuple(filter(None, texts))


def _answer(number: int, fields: Any) -> Answer:
    if isinstance(fields, str):
        return Answer.from_text(str(number), fields)
    if not isinstance(fields, dict):
        raise CqaError("an answer must be text or an object")
    if "sentences" not in fields:
        require_fields(fields, needed=("text",))
    given = tuple(
        Block("sentence", text) for text in map(tidy, _texts(fields, "sentences")) if text
    )
    best = _TRUTH.get(str(_value(fields, "best", "")).lower().removesuffix(".0"))
    if best is None:
        raise CqaError("an answer's best must be true or false")
    try:
        score = round(float(fields["score"])) if _value(fields, "score", "") != "" else None
    except (TypeError, ValueError, OverflowError) as error:
        raise CqaError("an answer's score must be a number") from error
    blocks = given or plain_blocks(_text(fields, "text"))
    return Answer(identifier(fields, "id") or str(number), blocks, best, score)


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _value(fields: dict[str, Any], name: str, default: Any) -> Any:
    return default if _is_missing(value := fields.get(name)) else value


def _text(fields: dict[str, Any], name: str) -> str:
    if not isinstance(value := _value(fields, name, ""), str):
        raise CqaError(f"{name} must be text")
    return value


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(value := _value(fields, name, []), list):
        raise CqaError(f"{name} must be a list")
    return value


def _texts(fields: dict[str, Any], name: str) -> list[str]:
    if isinstance(value := fields.get(name), str):
        return [value]
    texts = [each for each in _list(fields, name) if each is not None]
    if not all(isinstance(each, str) for each in texts):
        raise CqaError(f"{name} must be a list of texts")
    return texts
