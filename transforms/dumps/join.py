"""The second pass: parsing a partition's records, and joining answers to their question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from operator import attrgetter

from cqa_models.errors import CqaError
from cqa_models.text.blocks import prose_of, tidy
from cqa_models.text.html import html_blocks
from cqa_models.text.quotes import Asked
from cqa_models.thread import Answer, Thread
from transforms.dumps.dump import MAX_ANSWERS, MAX_THREAD_BYTES, Dropped, Dump, Post
from transforms.dumps.formats import FORMATS
from transforms.dumps.partition import Entry

_TOO_LARGE = (
    f"the thread is past the limit of {MAX_THREAD_BYTES >> 20} MiB or {MAX_ANSWERS:,} answers"
)
_PLACE = attrgetter("dump", "start", "number")


@dataclass(slots=True)
class _Group:
    """The records that name one thread. Past the size limit, their data is let go."""

    questions: list[Entry] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)
    question_bytes: int = 0
    other_bytes: int = 0

    def add(self, entry: Entry) -> None:
        if not entry.is_question:
            self.other_bytes += len(entry.data)
            if self.other_bytes <= MAX_THREAD_BYTES or not self.others:
                self.others.append(entry)
            return
        questions = self.questions
        if questions and _PLACE(entry) < _PLACE(questions[0]):  # The earliest stays in front.
            entry, questions[0] = questions[0], entry
        self.question_bytes += len(entry.data)
        if questions and self.question_bytes > MAX_THREAD_BYTES:
            entry = entry._replace(data=f"the id {entry.thread_id[:80]} is repeated")
        questions.append(entry)

    def is_too_large(self) -> bool:
        size = self.other_bytes + (len(self.questions[0].data) if self.questions else 0)
        return size > MAX_THREAD_BYTES or len(self.others) > MAX_ANSWERS


def threads_in(
    dumps: Sequence[Dump], entries: Iterable[Entry], bodies: bool = True
) -> Iterator[Thread | Dropped]:
    """Each thread of a partition, in the dumps' order, and all that is dropped on the way.

    No two have the same source and id. Without `bodies`, a question's body may be left empty.
    """
    groups: dict[tuple[str, str, int | None], _Group] = defaultdict(_Group)
    for entry in entries:
        # Records with no id are different threads, even if two files give them the same number.
        groups[entry.source, entry.thread_id, entry.dump if entry.is_numbered else None].add(entry)
    taken = {(source, thread_id) for source, thread_id, dump in groups if dump is None}
    ordered = [(sorted(each.questions + each.others, key=_PLACE), each) for each in groups.values()]
    for records, group in sorted(ordered, key=lambda pair: _PLACE(pair[0][0])):
        first = records[0]
        if group.is_too_large():
            for entry in group.questions or [first]:
                yield _rejected(dumps, entry, _TOO_LARGE)
        else:
            thread_id = _free_id(first, taken) if first.is_numbered else first.thread_id
            yield from _join(dumps, thread_id, records, bodies)


def _free_id(entry: Entry, taken: set[tuple[str, str]]) -> str:
    """Takes the record's number or, if that is another's id, `0+NUMBER`, `1+NUMBER` and so on."""
    thread_id, prefixes = entry.thread_id, count()
    while (entry.source, thread_id) in taken:
        thread_id = f"{next(prefixes)}+{entry.thread_id}"
    taken.add((entry.source, thread_id))
    return thread_id


def _join(
    dumps: Sequence[Dump], thread_id: str, records: list[Entry], bodies: bool
) -> Iterator[Thread | Dropped]:
    posts: dict[str | None, tuple[Post, Entry]] = {}  # By answer id, with None for the question.
    for entry in records:
        dump = dumps[entry.dump]
        try:
            if isinstance(entry.data, str):
                raise CqaError(entry.data)
            post = FORMATS[dump.format].parse(entry.data, thread_id, dump)
        except CqaError as error:
            yield _rejected(dumps, entry, str(error))
            continue
        if isinstance(post, str):
            yield Dropped("ignored", post)
            continue
        key = post.content.id if isinstance(post.content, Answer) else None
        first, where = posts.setdefault(key, (post, entry))
        if first is not post:
            place = _where(where) + f" of {dumps[where.dump].paths[0]}" * (where.dump != entry.dump)
            reason = f"the id {post.content.id[:80]} is repeated: it is first at {place}"
            yield _rejected(dumps, entry, reason)

    if None not in posts:
        if posts:
            yield Dropped("skipped", "no_question")
        return
    question, entry = posts.pop(None)
    answers = [
        post.content
        for post, where in posts.values()
        if isinstance(post.content, Answer) and where.dump == entry.dump
    ]
    try:
        thread = _whole(question, answers, bodies)
    except CqaError as error:
        yield _rejected(dumps, entry, str(error))
    else:
        yield thread


def _whole(question: Post, answers: list[Answer], bodies: bool) -> Thread:
    """The question with the answers that were records of their own."""
    thread, accepted, html = question
    assert isinstance(thread, Thread)
    if len(thread.answers) > MAX_ANSWERS:
        raise CqaError(_TOO_LARGE)
    if not answers and not html:
        return thread
    has_quotes = "quote" in [block.kind for answer in answers for block in answer.blocks]
    body = prose_of(html_blocks(html)) if bodies or has_quotes else ""
    if has_quotes:
        asked = Asked(f"{thread.question}\n{body}")
        answers = [replace(each, blocks=asked.removed_from(each.blocks)) for each in answers]
    marked = [replace(each, best=True) if each.id == accepted else each for each in answers]
    return replace(thread, body=body, answers=tuple(sorted(marked, key=_standing)))


def _standing(answer: Answer) -> tuple[bool, int, int, str]:
    """The site's own order, whatever the rows': accepted, then by votes, then oldest."""
    return not answer.best, -(answer.score or 0), len(answer.id), answer.id


def _where(entry: Entry) -> str:
    place = f"record {entry.number}" if entry.line is None else f"line {entry.line}"
    if entry.line is not None and entry.line < entry.number:  # Several records share a line.
        place += f", record {entry.number}"
    return f"{place} after byte {entry.start}" if entry.start else place


def _rejected(dumps: Sequence[Dump], entry: Entry, reason: str) -> Dropped:
    file = " + ".join(dumps[entry.dump].paths)
    return Dropped("rejected", tidy(reason), tidy(file), _where(entry))
