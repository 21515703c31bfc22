"""Which threads the user wants. The others are skipped before any of their text is parsed."""

from collections.abc import Sequence
from dataclasses import dataclass

from cqa_models.credit import moment_of
from cqa_models.errors import CqaError
from transforms.dumps.posts import RawQuestion


@dataclass(frozen=True)
class Only:
    """Threads that have any of the tags, and enough answers and votes, and were asked since then.

    A thread that does not state its score or its date does not pass that test.
    """

    tags: tuple[str, ...] = ()
    min_answers: int | None = None
    min_score: int | None = None
    since: str | None = None

    def __post_init__(self) -> None:
        if self.since and not moment_of(self.since):
            raise CqaError(f"since must be a date such as 2020-05-31, not '{self.since}'")

    def why_not(self, question: RawQuestion, tags: Sequence[str], answers: int) -> str | None:
        """The reason to skip the thread, if there is one."""
        if self.tags and not {*map(str.lower, tags)} & {*map(str.lower, self.tags)}:
            return "other_tags"
        if self.min_answers and answers < self.min_answers:
            return "few_answers"
        if self.min_score is not None and (
            question.score is None or question.score < self.min_score
        ):
            return "low_score"
        if since := moment_of(self.since):
            created = moment_of(question.created)
            return "too_old" if created is None or created < since else None
        return None
