"""Where a thread's references, labels and other systems' summaries come from."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from cqa_models.errors import CqaError
from cqa_models.fields import Fields, listed
from cqa_models.salience.labels import Labels
from cqa_models.settings import BEST_ANSWER
from cqa_models.thread import Thread
from transforms.dumps import streams
from transforms.dumps.dump import Dump
from transforms.dumps.formats.json_rows import rows_in_lines
from transforms.dumps.partition import thread_hash
from transforms.dumps.tables.rows import references_in
from transforms.storage import files

T = TypeVar("T")
# By source, which may be empty, and id.
ByThread = Mapping[tuple[str, str], T]


@dataclass(frozen=True)
class ReferenceSource:
    """A table of references by source and id, or each thread's best answer, or neither.

    With `half`, 0 or 1, only that half of the threads keeps its references: a model can then be
    fitted on one half and scored on the other.
    """

    table: ByThread[tuple[str, ...]] | None = None
    best_answer: bool = False
    half: int | None = None

    @classmethod
    def named(cls, name: str | None, dumps: Sequence[Dump]) -> "ReferenceSource":
        """The source for `--references`: a JSON Lines file, `best-answer` or nothing."""
        if name is None or name == BEST_ANSWER:
            return cls(best_answer=name == BEST_ANSWER)
        return cls(_read_table(files.absolute(name), len({dump.source for dump in dumps}) > 1))

    def attach(self, thread: Thread) -> Thread:
        """The thread with its references."""
        if self.best_answer:
            thread = thread.with_best_held_out()
        elif self.table is not None:
            thread = replace(thread, references=of_thread(self.table, thread) or ())
        if self.half is not None and thread_hash(thread.id) % 2 != self.half:
            return replace(thread, references=())
        return thread


def of_thread(table: ByThread[T], thread: Thread) -> T | None:
    """What the table has for the thread."""
    return table.get((thread.source, thread.id)) or table.get(("", thread.id))


def read_summaries(names: Iterable[str], dumps: Sequence[Dump]) -> ByThread[str]:
    """Those in a system's JSON Lines files."""
    table: dict[tuple[str, str], str] = {}
    needed = ("source",) * (len({dump.source for dump in dumps}) > 1) + ("id", "summary")
    for path in map(files.absolute, names):
        if not files.is_file(path):
            raise CqaError(f"{path}: no such file of summaries")
        for key, lines in _rows(path, needed, lambda fields: fields.texts("summary")):
            if table.setdefault(key, text := "\n".join(lines)) != text:
                raise CqaError(f"{path} has two summaries for the id {key[1][:80]}")
    return table


def read_labels(name: str | None) -> dict[tuple[str, str], Labels]:
    """The point labels in a JSON Lines file, or in a folder of them, by source and id."""
    if name is None:
        return {}
    found = files.files_under(path := files.absolute(name))
    paths = [each for each in found if each == path or each.endswith(".jsonl")]
    labels = dict(row for each in paths for row in _rows(each, ("source", "id"), Labels.from_json))
    if not labels:
        raise CqaError(f"{path} holds no labels")
    return labels


def _read_table(path: str, several_sites: bool) -> dict[tuple[str, str], tuple[str, ...]]:
    if not files.is_file(path):
        raise CqaError(f"{path}: no such references file")
    table: dict[tuple[str, str], tuple[str, ...]] = {}
    needed = ("source", "id", "references") if several_sites else ("id", "references")
    for key, references in _rows(path, needed, references_in):
        table[key] = table.get(key, ()) + references
    if not table:
        raise CqaError(f"{path} holds no references")
    return table


def _rows(
    path: str, needed: tuple[str, ...], parse: Callable[[Fields], T]
) -> Iterator[tuple[tuple[str, str], T]]:
    """Each line's source and id, and what it says of that thread."""
    encoding = streams.encoding_of(next(streams.whole((path,)), b""))
    for line, row in rows_in_lines(streams.as_utf8(streams.whole((path,)), encoding)):
        try:
            if isinstance(row, str):
                raise CqaError(row)
            if not row.keys() >= set(needed):
                raise CqaError(f"needs the fields {' and '.join(needed)}; found {listed(row)}")
            fields = Fields.of(row, {name: name for name in row})
            yield (fields.identifier("source"), fields.identifier("id")), parse(fields)
        except CqaError as error:
            raise CqaError(f"{path}, line {line}: {error}") from error
