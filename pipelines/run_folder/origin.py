"""Which threads a stage was made from."""

from dataclasses import dataclass, field, replace
from math import inf

from cqa_models.settings import BEST_ANSWER
from transforms.storage.content import may_be_the_same


@dataclass(frozen=True)
class Origin:
    """An input, known by its content, and how it was read.

    Attributes:
        size, hash: Of the input's files. Format 1 recorded no hash, and not always a size.
        limit: Only the first threads were read.
        sample: Only about this many of those.
        reading: The fields, markup and encoding that the user gave.
        only: The filters that the threads had to pass.
        references: `best-answer`, the hash of a file of references, or None for the input's own.
        half: Only this half of the threads kept its references.
        questions: How many there turned out to be, before any sampling.
    """

    size: int | None = None
    hash: str | None = None
    limit: int | None = None
    sample: int | None = None
    language: str = "en"
    reading: str = ""
    only: str = ""
    references: str | None = None
    half: int | None = None
    questions: int | None = field(default=None, compare=False)

    def has_input_of(self, other: "Origin") -> bool:
        """Whether both read the same files, as far as is known."""
        has_its_size = self.size is not None and self.size == other.size
        return has_its_size and may_be_the_same(self.hash, other.hash)

    def has_threads_of(self, other: "Origin") -> bool:
        """Whether both read the same threads of the same files."""
        return self.has_input_of(other) and (self.limit, self.only) == (other.limit, other.only)

    def has_as_many_as(self, other: "Origin") -> bool:
        """Whether this read the other's input, and no less of it."""
        amounts = [(self.limit, other.limit), (self.sample, other.sample or other.questions)]
        has_them = self.has_input_of(other) and self.only in ("", other.only)
        return has_them and all((a or inf) >= (b or inf) for a, b in amounts)

    def covers(self, wanted: "Origin") -> bool:
        """Whether what was made from these threads will do in place of the wanted ones."""
        needs_references = wanted.references is not None or wanted.half is not None
        has_them = (self.references, self.half) == (wanted.references, wanted.half)
        is_read_alike = (self.language, self.reading) == (wanted.language, wanted.reading)
        return is_read_alike and (has_them or not needs_references) and self.has_as_many_as(wanted)

    def unlabelled(self) -> "Origin":
        """What matters to a model that reads no labels: only whether best answers were held out."""
        held_out = self.references == BEST_ANSWER
        return replace(self, references=BEST_ANSWER if held_out else None, half=None)
