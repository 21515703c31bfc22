"""The values of a row or an object, found by any of their names, with a reason for each refusal."""

import functools
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.text.blocks import tidy

# The user's `--field NAME=COLUMN` options.
Chosen = tuple[tuple[str, str], ...]

# How databases, R, pandas and spreadsheets write a null as text.
NULL_WORDS = frozenset(r"NA \N NULL null NaN nan None N/A n/a #N/A <NA>".split())

_MOST = 1 << 62
_NO_LABEL = bool, list, dict
_TRUTH = {
    **dict.fromkeys("true t yes y 1 1.0 x wahr vrai verdadero истина".split(), True),
    **dict.fromkeys("false f no n 0 0.0 falsch faux falso ложь".split(), False),
    **dict.fromkeys(map(str.lower, NULL_WORDS), False),
}


@functools.lru_cache(maxsize=1024)
def plain_name(column: object) -> str:
    """The name in lower case and without its separators: `parentid` for `Parent_ID`."""
    return re.sub(r"[\W_]", "", str(column).lower())


@dataclass(frozen=True, eq=False)
class Names:
    """For each field, the plain names that its column may have, the likeliest first."""

    known: Mapping[str, str]

    @functools.lru_cache(maxsize=256)  # noqa: B019 - There are few, and they last.
    def columns_in(self, found: tuple[str, ...], chosen: Chosen = ()) -> dict[str, str]:
        """Each field's column, if it has one. The user's choices come first, and none is shared."""
        free = {plain_name(column): column for column in reversed(found)}
        columns: dict[str, str] = {}
        known = [(field, name) for field, names in self.known.items() for name in names.split()]
        for field, name in [*chosen, *known]:
            if field in self.known and field not in columns and plain_name(name) in free:
                columns[field] = free.pop(plain_name(name))
        return columns


class Fields(dict[str, Any]):
    """Values by field. One that is null, NaN or empty is not there."""

    @classmethod
    def of(cls, row: Mapping[str, Any], columns: Mapping[str, str]) -> "Fields":
        """The row's values in these fields' columns."""
        fields = cls()
        for field, column in columns.items():
            if type(value := row[column]) is str:
                if value:
                    fields[field] = value
            elif not is_missing(value):
                fields[field] = value.decode(errors="replace") if type(value) is bytes else value
        return fields

    def text(self, field: str) -> str:
        """A spreadsheet or pandas may have made a number of an answer such as 42."""
        if type(value := self.get(field, "")) in (int, float):
            return self.identifier(field)
        if not isinstance(value, str):
            raise CqaError(f"{field} must be text")
        return value

    def texts(self, field: str) -> list[str]:
        """One text, or a list of them."""
        if isinstance(value := self.get(field, []), str):
            return [value]
        if isinstance(value, list | tuple):
            texts = [each for each in value if not is_missing(each)]
            if all(isinstance(each, str) for each in texts):
                return texts
        raise CqaError(f"{field} must be a list of texts")

    def identifier(self, field: str) -> str:
        """Text or a number, as text. pandas writes 7 as 7.0 beside a missing value."""
        if type(value := self.get(field, "")) is str:
            return tidy(value) if value and not value.isdigit() else value
        if isinstance(value, _NO_LABEL):
            raise CqaError(f"{field} must be text or a number")
        is_whole = type(value) is int or (isinstance(value, float) and value.is_integer())
        return str(int(value)) if is_whole else tidy(str(value))

    def number(self, field: str) -> int | None:
        """Rounded to a whole one."""
        if field not in self or str(self[field]).strip() in NULL_WORDS:
            return None
        try:
            return max(min(round(float(self[field])), _MOST), -_MOST)
        except (TypeError, ValueError, OverflowError) as error:
            raise CqaError(f"{field} must be a number, not {str(self[field])[:20]!r}") from error

    def label(self, field: str) -> str | None:
        """Any single value as text, such as a date or a name. It is never a reason to refuse."""
        is_single = (value := self.get(field)) is not None and not isinstance(value, _NO_LABEL)
        return self.identifier(field) if is_single else None

    def truth(self, field: str) -> bool:
        """False if it is not there."""
        if (truth := field in self and _TRUTH.get(str(self[field]).strip().lower())) is None:
            raise CqaError(f"{field} must be true or false, not {str(self[field])[:20]!r}")
        return truth

    def is_set(self, field: str) -> bool:
        """Whether a field that may be a flag or a date, as `deleted` may, says that it is so."""
        return field in self and _TRUTH.get(str(self[field]).strip().lower(), True)


def is_missing(value: Any) -> bool:
    """Whether it is null, NaN or empty text."""
    if type(value) is str:
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def listed(names: Iterable[object]) -> str:
    """Some of the names, for a message."""
    return ", ".join([tidy(str(name))[:40] for name in names][:20]) or "none"
