"""What the readers speak of: dumps, the spans that they split into, and their records."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import quote

from msgspec import Struct

from cqa_models.errors import CqaError
from cqa_models.fields import Chosen
from cqa_models.thread import Thread
from transforms.dumps.only import Only

# Of the text of a record, and of that of a thread.
MAX_TEXT_BYTES = 32 << 20
# An escape such as \u0430 or &quot; takes up to six bytes for one of text.
MAX_ESCAPED_BYTES = 6 * MAX_TEXT_BYTES
MAX_ANSWERS = 100_000
RECORD_TOO_LARGE = f"the record is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB"
NOT_UTF8 = "not UTF-8 text: give its encoding, as in --encoding cp1252"

# What a record is: a whole thread, Discourse's, an answer with its question, or one post or tag.
Shape = Literal["thread", "topic", "pair", "question", "answer", "tag"]


class NotADumpError(CqaError):
    """The file is whole, but holds something other than threads."""


@dataclass(frozen=True)
class Dump:
    """One input: a file, the parts of one, a member of an archive, or a series of small files.

    Attributes:
        size: Bytes on disk.
        member, unpacked: Its name in a zip or a 7z archive, and its own size.
        encoding: If its start has not been seen, the user's or empty. That start may overrule it.
        has_siblings: Whether other members of that archive are read too.
        series: The names of the small files, between slashes. `paths` has only the first.
        is_plain: Whether it is one file, and not compressed.
        is_sequential: Whether its format can be read only from the start.
        fields, markup, authors, only: As in `Reading`.
        gold_set: In a comparison of several sets, the name of its own.
        shapes: Those of its first records.
        has_references: Whether those records have a column of that name.
        mapped: The columns of `fields` that those records have.
        source: The name of its site or file. Only the files of one table of posts share one.
    """

    paths: tuple[str, ...]
    size: int
    format: str
    member: str | None = None
    unpacked: int = 0
    has_siblings: bool = False
    encoding: str = "utf-8"
    series: str = ""
    is_plain: bool = False
    is_sequential: bool = False
    fields: Chosen = ()
    markup: str | None = None
    authors: bool = False
    only: Only | None = None
    gold_set: str = ""
    shapes: frozenset[Shape] = frozenset()
    has_references: bool = False
    mapped: frozenset[str] = frozenset()
    source: str = ""
    site_url: str | None = None

    @property
    def name(self) -> str:
        """Its path, for a message."""
        return f"{self.paths[0]}/{self.member}" if self.member else self.paths[0]

    @property
    def is_splittable(self) -> bool:
        """Whether reading can start at any byte."""
        return self.is_plain and not self.is_sequential

    @property
    def is_named_csv(self) -> bool:
        """Whether its name says CSV or TSV, compressed or not."""
        return bool(re.search(r"\.[ct]sv\b[^/]*$", self.name, re.I))

    @property
    def is_named_json(self) -> bool:
        """Whether its name says JSON or JSON Lines, compressed or not."""
        return bool(re.search(r"\.(?:nd)?jsonl?\b[^/]*$", self.name, re.I))

    @property
    def is_scattered(self) -> bool:
        """Whether a thread's answers are records of their own, anywhere in the input."""
        return bool(self.shapes) and not self.shapes & {"thread", "topic"}

    @property
    def has_topics(self) -> bool:
        """Whether it is from Discourse, whose forums are saved as a file a topic."""
        return "topic" in self.shapes

    @property
    def site(self) -> str | None:
        """The site's address, unless the user gave the pattern of a thread's."""
        return None if "{id}" in (self.site_url or "") else self.site_url

    def link(self, thread_id: str, section: str = "questions") -> str | None:
        """A thread's address, if the site's is known."""
        if not (site := self.site_url):
            return None
        thread_id = thread_id if thread_id.isdigit() else quote(thread_id, errors="ignore")
        return (
            site.replace("{id}", thread_id) if "{id}" in site else f"{site}/{section}/{thread_id}"
        )


class Span(NamedTuple):
    """The records of a dump that start in a range of its bytes or, in a series, of its files."""

    start: int
    end: int


class Location(Struct, frozen=True, gc=False):
    """Which thread a record belongs to. The id and the source are empty unless it states them."""

    thread_id: str
    is_question: bool = True
    source: str = ""


# A record: the line of its span on which it starts, or None where records are only counted; its
# thread; and its data, or else the reason to reject it.
Record = tuple[int | None, Location, bytes | str]


class Dropped(NamedTuple):
    """Something that was read and gives no summary, or only a part of one.

    A `rejected` record could not be read. A `skipped` thread has nothing to summarize. An
    `ignored` record, such as a tag wiki, is no thread and is not counted as one. The `missing`
    posts of a thread are those that its file lists and does not hold.
    """

    fate: Literal["rejected", "skipped", "ignored", "missing"]
    reason: str
    file: str = ""
    place: str = ""

    @classmethod
    def for_empty(cls, thread: Thread) -> "Dropped":
        """That of a thread whose summary has no sentence."""
        return cls("skipped", "no_prose" if thread.answers else "no_answers")
