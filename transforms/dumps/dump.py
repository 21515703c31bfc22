"""What the readers speak of: dumps, the spans that they split into, and their records."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cqa_models.errors import CqaError
from cqa_models.thread import Answer, Thread

MAX_RECORD_BYTES = 32 << 20
MAX_THREAD_BYTES = 32 << 20
MAX_ANSWERS = 100_000
RECORD_TOO_LARGE = f"the record is larger than the limit of {MAX_RECORD_BYTES >> 20} MiB"


class NotADumpError(CqaError):
    """The file is whole, but holds something other than threads."""


@dataclass(frozen=True)
class Dump:
    """One input: a file, or the parts of one.

    Attributes:
        size: Bytes on disk.
        splittable: Whether reading can start anywhere.
        source: The name of its site or file, unique among a run's inputs.
    """

    paths: tuple[str, ...]
    size: int
    format: str
    encoding: str = "utf-8"
    splittable: bool = False
    source: str = ""
    site_url: str | None = None


class Span(NamedTuple):
    """The records of a dump that start in a range of its bytes."""

    start: int
    end: int


class Record(NamedTuple):
    """An unparsed record.

    Attributes:
        line: The line of its span on which it starts, or None where records are only counted.
        data: None if the record is too large.
        location: Where the reader has it at hand, which spares parsing the data for it.
    """

    line: int | None
    data: bytes | None
    location: "Location | None" = None


class Location(NamedTuple):
    """Which thread a record belongs to. The id and the source are empty unless it states them."""

    thread_id: str
    is_question: bool = True
    source: str = ""


class Post(NamedTuple):
    """A parsed record: a question, with any answers that it holds, or an answer on its own.

    Attributes:
        accepted: The id of a question's accepted answer.
        html: A question's body, left to be parsed if it is needed.
    """

    content: Thread | Answer
    accepted: str | None = None
    html: str = ""


class Dropped(NamedTuple):
    """Something that was read and gives no summary.

    A `rejected` record could not be read. A `skipped` thread has nothing to summarize. An
    `ignored` record, such as a tag wiki, is no thread and is not counted as one.
    """

    fate: Literal["rejected", "skipped", "ignored"]
    reason: str
    file: str = ""
    place: str = ""
