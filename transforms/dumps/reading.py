"""What the user says of the input: how to read it, and which threads are wanted."""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from cqa_models.errors import CqaError
from cqa_models.fields import Chosen
from cqa_models.settings import FIELDS, MARKUPS, require_known
from transforms.dumps.only import Only


@dataclass(frozen=True)
class Reading:
    """The command's options for reading."""

    site_url: str | None = None
    fields: Chosen = ()
    markup: str | None = None
    encoding: str | None = None
    authors: bool = False
    only: Only | None = None

    def __post_init__(self) -> None:
        for name, _ in self.fields:
            require_known("field", name, FIELDS)
        require_known("markup", self.markup or "plain", MARKUPS)
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError as error:
            raise CqaError(f"unknown encoding '{self.encoding}': try cp1252 or latin-1") from error

    @classmethod
    def of(
        cls,
        site_url: str | None = None,
        fields: Mapping[str, str] | Iterable[tuple[str, str]] | None = None,
        markup: str | None = None,
        encoding: str | None = None,
        authors: bool = False,
        tag: str | Iterable[str] | None = None,
        min_answers: int | None = None,
        min_score: int | None = None,
        since: str | date | None = None,
    ) -> "Reading":
        """From options as the command and Python callers give them."""
        pairs = tuple(fields.items() if isinstance(fields, Mapping) else fields or ())
        tags = (tag,) if isinstance(tag, str) else tuple(sorted(tag or ()))
        only = Only(tags, min_answers, min_score, str(since) if since else None)
        return cls(site_url, pairs, markup, encoding, authors, None if only == Only() else only)

    def of_text(self) -> str:
        """All that bears on the threads' text, in a form that can be stored and compared."""
        told = [*self.fields, ("--markup", self.markup), ("--encoding", self.encoding)]
        return " ".join(sorted(f"{name}={value}" for name, value in told if value))


OPTIONS = "site_url fields markup encoding authors tag min_answers min_score since".split()
