"""The second pass: grouping a partition's records by thread, within the limits on its size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter

from msgspec import structs

from cqa_models.thread import Thread
from transforms.dumps.ahead import read_ahead
from transforms.dumps.assemble import THREAD_TOO_LARGE, Assembly
from transforms.dumps.dump import MAX_ANSWERS, MAX_ESCAPED_BYTES, MAX_TEXT_BYTES, Dropped, Dump
from transforms.dumps.partition import Entry

_PLACE = attrgetter("dump", "part", "start", "number")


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
            if self.other_bytes <= MAX_ESCAPED_BYTES or not self.others:
                self.others.append(entry)
            return
        questions = self.questions
        if questions and _PLACE(entry) < _PLACE(questions[0]):  # The earliest stays in front.
            entry, questions[0] = questions[0], entry
        self.question_bytes += len(entry.data)
        if questions and self.question_bytes > MAX_TEXT_BYTES:
            entry = structs.replace(entry, data=f"the id {entry.thread_id[:80]} is repeated")
        questions.append(entry)

    def is_too_large(self) -> bool:
        return self.other_bytes > MAX_ESCAPED_BYTES or len(self.others) > MAX_ANSWERS


def threads_in(
    dumps: Sequence[Dump], entries: Iterable[Entry], bodies: bool = True
) -> Iterator[Thread | Dropped]:
    """Each thread of a partition, in the dumps' order, and all that is dropped on the way.

    No two have the same source and id. Without `bodies`, a question's body may be left empty.
    """
    for assembly in read_ahead(_assemblies(dumps, entries), attrgetter("size")):
        yield from assembly.finish(bodies)


def _assemblies(dumps: Sequence[Dump], entries: Iterable[Entry]) -> Iterator[Assembly]:
    groups: dict[tuple[str, str, object], _Group] = defaultdict(_Group)
    for entry in entries:
        # Records with no id are different threads, even if two files give them the same number.
        groups[entry.source, entry.thread_id, entry.file if entry.is_numbered else None].add(entry)
    taken = {(source, thread_id) for source, thread_id, file in groups if file is None}
    ordered = [(sorted(each.questions + each.others, key=_PLACE), each) for each in groups.values()]
    for records, group in sorted(ordered, key=lambda pair: _PLACE(pair[0][0])):
        first = records[0]
        if group.is_too_large():
            refused = Assembly(dumps, first.thread_id, ())
            for entry in group.questions or [first]:
                refused.reject(entry, THREAD_TOO_LARGE)
            yield refused
        else:
            thread_id = _free_id(first, taken) if first.is_numbered else first.thread_id
            yield Assembly(dumps, thread_id, records)


def _free_id(entry: Entry, taken: set[tuple[str, str]]) -> str:
    """Takes the record's number or, if that is another's id, `0+NUMBER`, `1+NUMBER` and so on."""
    thread_id, prefixes = entry.thread_id, count()
    while (entry.source, thread_id) in taken:
        thread_id = f"{next(prefixes)}+{entry.thread_id}"
    taken.add((entry.source, thread_id))
    return thread_id
