"""The second pass: parsing a partition's records, and joining answers to their question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from cqa_models.errors import CqaError
from cqa_models.text.blocks import prose_of, tidy
from cqa_models.text.html import html_blocks
from cqa_models.text.quotes import Asked
from cqa_models.thread import Answer, Thread
from transforms.dump import MAX_ANSWERS, MAX_THREAD_BYTES, NUMBERED, SCOPE, Dropped, Dump, Post
from transforms.formats import FORMATS
from transforms.partitions import Entry

_TOO_LARGE = (
    f"the thread is past the limit of {MAX_THREAD_BYTES >> 20} MiB or {MAX_ANSWERS:,} answers"
)
_PLACE = itemgetter(0, 2, 3)


def threads_in(
    dumps: Sequence[Dump], entries: Iterable[Entry], bodies: bool = True
) -> Iterator[Thread | Dropped]:
    """Each thread of a partition, in the dump's order, and all that is dropped on the way.

    Without `bodies`, a question's body may be left empty.
    """
    sizes: dict[tuple[int, str], int] = defaultdict(int)
    kept = []
    for entry in entries:
        sizes[key := entry[:2]] += (size := len(entry[5]))
        if sizes[key] <= max(MAX_THREAD_BYTES, size):
            kept.append(entry)
    groups: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    for entry in sorted(kept, key=_PLACE):
        groups[entry[:2]].append(entry)
    for key, group in groups.items():
        dump, name = dumps[key[0]], key[1].removesuffix(NUMBERED)
        is_taken = name != key[1] and (key[0], name) in groups  # The number is another's id.
        thread_id = "0+" * is_taken + name.rpartition(SCOPE)[2]
        if sizes[key] > MAX_THREAD_BYTES or len(group) > MAX_ANSWERS + 1:
            yield _rejected(dump, group[0], _TOO_LARGE)
        else:
            yield from _join(dump, thread_id, group, bodies)


def _join(
    dump: Dump, thread_id: str, group: list[Entry], bodies: bool
) -> Iterator[Thread | Dropped]:
    parse = FORMATS[dump.format].parse
    posts: dict[str | None, tuple[Post, Entry]] = {}  # By answer id, with None for the question.
    for entry in group:
        try:
            if isinstance(entry[5], str):
                raise CqaError(entry[5])
            post = parse(entry[5], thread_id, dump)
        except CqaError as error:
            yield _rejected(dump, entry, str(error))
            continue
        if isinstance(post, str):
            yield Dropped("ignored", post)
            continue
        key = post.content.id if isinstance(post.content, Answer) else None
        first, where = posts.setdefault(key, (post, entry))
        if first is not post:
            reason = f"the id {post.content.id[:80]} is repeated: it is first at {_where(where)}"
            yield _rejected(dump, entry, reason)

    answers = [post.content for post, _ in posts.values() if isinstance(post.content, Answer)]
    if None not in posts:
        if answers:
            yield Dropped("skipped", "no_question")
        return
    question, entry = posts[None]
    try:
        thread = _whole(question, answers, bodies)
    except CqaError as error:
        yield _rejected(dump, entry, str(error))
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
    _, _, start, number, line, _ = entry
    place = f"record {number}" if line is None else f"line {line}"
    if line is not None and line < number:  # Several records share a line.
        place += f", record {number}"
    return f"{place} after byte {start}" if start else place


def _rejected(dump: Dump, entry: Entry, reason: str) -> Dropped:
    return Dropped("rejected", tidy(reason), tidy(" + ".join(dump.paths)), _where(entry))
