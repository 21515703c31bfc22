"""Lists in cells, in the shapes that writers of JSON, Parquet and CSV give them."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.fields import Fields
from cqa_models.text.blocks import tidy

_TAG = re.compile(r"[^<>|]+")
# pandas prints NumPy's arrays with no commas, which Python would read as one long text.
_NO_COMMA = re.compile(r"""(?<!\\)['"]\s+['"]""")


def list_in(value: Any, field: str) -> list[Any]:
    """A list, an object of lists, or the text of either. Arrow's maps become objects."""
    if isinstance(value, str):
        value = _parsed(value)
    if isinstance(value, dict) and value:
        columns = {name: each for name, each in value.items() if each is not None}
        lengths = {len(each) if isinstance(each, list) else -1 for each in columns.values()}
        if len(lengths) <= 1 and -1 not in lengths:
            return [
                dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
            ]
    if not isinstance(value, list):
        raise CqaError(f"{field} must be a list")
    return [dict(each) if _is_map(each) else each for each in value]


def texts_in(fields: Fields, field: str) -> list[str]:
    """One text or several."""
    if isinstance(value := fields.get(field), str) and isinstance(found := _parsed(value), list):
        return Fields({field: found}).texts(field)
    return fields.texts(field)


def tags_in(fields: Fields) -> list[str]:
    """A list, or text such as `<a><b>`, `a|b` or `a, b`."""
    if "tags" not in fields:
        return []
    tags = texts_in(fields, "tags") if not isinstance(fields["tags"], int | float) else []
    if len(tags) == 1 and isinstance(fields["tags"], str):
        tags = split_tags(tags[0].replace(",", "|"))
    return list(filter(None, map(tidy, tags)))


def split_tags(text: str) -> list[str]:
    """The tags in `<a><b>` or `|a|b|`."""
    return _TAG.findall(text)


def _is_map(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], tuple)


def _parsed(text: str) -> Any:
    """The JSON or the Python literal in the text, or else the text."""
    if text.lstrip()[:1] in ("[", "{"):
        with suppress(ValueError, RecursionError):
            return json.loads(text, strict=False)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(text if "', " in text else _NO_COMMA.sub(_with_comma, text))
    return text


def _with_comma(gap: re.Match[str]) -> str:
    return f"{gap[0][0]},{gap[0][1:]}"
