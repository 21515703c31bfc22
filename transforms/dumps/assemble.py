"""One thread from the records that name it, whatever their format."""

from collections.abc import Sequence

from cqa_models.errors import CqaError
from cqa_models.limits import require_within_limits
from cqa_models.raw_answer import RawAnswer
from cqa_models.text.blocks import prose_of, tidy
from cqa_models.text.markup import blocks_of, markup_of
from cqa_models.text.quotes import Asked
from cqa_models.thread import Answer, Thread
from transforms.dumps.dump import MAX_ANSWERS, MAX_TEXT_BYTES, RECORD_TOO_LARGE, Dropped, Dump
from transforms.dumps.formats import FORMATS
from transforms.dumps.partition import Entry
from transforms.dumps.posts import Posts, RawQuestion
from transforms.dumps.series import paths_in

THREAD_TOO_LARGE = (
    f"the thread is past the limit of {MAX_TEXT_BYTES >> 20} MiB or {MAX_ANSWERS:,} answers"
)


class Assembly:
    """The posts in a thread's records, each with its record. Their text is parsed by `finish`."""

    def __init__(self, dumps: Sequence[Dump], thread_id: str, records: Sequence[Entry]) -> None:
        self.dumps, self.thread_id = dumps, thread_id
        self.results: list[Thread | Dropped] = []
        self.question: tuple[RawQuestion, Entry] | None = None
        self.answers: list[tuple[RawAnswer, Entry]] = []
        self.tags: list[str] = []
        # Files that have another question under this id. Their answers are to that one.
        self.rivals: set[tuple[int, int]] = set()
        self.size = self.ignored = 0
        for entry in records:
            self._add(entry)

    def finish(self, bodies: bool) -> list[Thread | Dropped]:
        """All that is dropped of the records, then their thread if they make one."""
        if self.question:
            try:
                thread = self._thread(*self.question, bodies)
                return [*self.results, thread]
            except CqaError as error:
                self.reject(self.question[1], str(error))
        elif self.answers:
            self.results.append(Dropped("skipped", "no_question"))
        return self.results

    def reject(self, entry: Entry, reason: str) -> None:
        """Drops the record, with its file and its place."""
        file = tidy(_file_of(self.dumps, entry))
        self.results.append(Dropped("rejected", tidy(reason), file, _where(entry)))

    def _add(self, entry: Entry) -> None:
        dump, data = self.dumps[entry.dump], entry.data
        try:
            if isinstance(data, str):
                raise CqaError(data)
            posts = FORMATS[dump.format].posts(data, dump)
            if len(data) > MAX_TEXT_BYTES and _size(posts.texts()) > MAX_TEXT_BYTES:
                raise CqaError(RECORD_TOO_LARGE)
            if posts.question:
                self._add_question(posts.question, posts, entry)
        except CqaError as error:
            return self.reject(entry, str(error))
        self.size += len(data)
        self.tags += posts.tags
        for answer in posts.answers:
            self.answers.append((answer, entry))
        for reason in posts.ignored:
            self.ignored += 1
            self.results.append(Dropped("ignored", reason))
        return None

    def _thread(self, question: RawQuestion, entry: Entry, bodies: bool) -> Thread | Dropped:
        raw = self._own_answers(entry) if len(self.answers) > 1 or self.rivals else self.answers
        dump = self.dumps[entry.dump]
        if dump.only and (reason := dump.only.why_not(question, self.tags, len(raw))):
            return Dropped("skipped", reason)
        texts = [answer.text for answer, _ in raw]
        is_large = self.size > MAX_TEXT_BYTES and _size([question.body, *texts]) > MAX_TEXT_BYTES
        if is_large or len(raw) > MAX_ANSWERS:
            raise CqaError(THREAD_TOO_LARGE)
        require_within_limits([question.body, *texts])
        title, body = (
            _title_and_body(question)
            if bodies or not question.title
            else (tidy(question.title), "")
        )
        source, answers = f"{question.title}\n{question.body}", []
        asked = Asked(source, lambda: "\n".join(_title_and_body(question)))
        for number, (answer, own) in enumerate(raw, 1):
            try:
                answers.append(answer.parsed(number, question.accepted, asked, question.url))
            except CqaError as error:
                if own is entry:
                    raise
                self.reject(own, str(error))
        if len(answers) > 1 and not question.is_ordered:
            answers.sort(key=_standing)
        if question.post_count > 1 + len(raw) + self.ignored:
            self.results.append(Dropped("missing", "cut_off"))
        return Thread(
            self.thread_id,
            title,
            tuple(answers),
            body,
            entry.source,
            question.references,
            question.url,
            tuple(dict.fromkeys(self.tags)),
            question.language,
            question.score,
            question.created,
            dump.gold_set,
        )

    def _add_question(self, question: RawQuestion, posts: Posts, entry: Entry) -> None:
        first, where = self.question or (None, entry)
        is_same_file = where.file == entry.file
        if not first:
            self.question = question, entry
        elif question.title and not first.title and not is_same_file:
            # The first was a row with no parent in a table of answers, which has its own ids.
            self.reject(where, "the answer has no parent id")
            self.question = question, entry
        elif not (posts.may_repeat and (is_same_file or question.title == first.title)):
            self.rivals |= {entry.file} - {where.file}
            raise CqaError(self._repeated(self.thread_id, where, entry))

    def _own_answers(self, question: Entry) -> list[tuple[RawAnswer, Entry]]:
        """Each answer once. A record may give two of its own answers one id."""
        own = []
        first: dict[str, tuple[RawAnswer, Entry]] = {}
        for answer, entry in self.answers:
            earlier, where = first.setdefault(answer.id, (answer, entry))
            if entry.file in self.rivals:
                self.reject(entry, self._repeated(self.thread_id, question, entry))
            elif where is entry or not answer.id:
                own.append((answer, entry))
            elif earlier.text == answer.text:
                self.results.append(Dropped("ignored", "repeated_post"))
            else:
                self.reject(entry, self._repeated(answer.id, where, entry))
        return own

    def _repeated(self, id: str, first: Entry, entry: Entry) -> str:
        file = f" of {_file_of(self.dumps, first)}" * (first.file != entry.file)
        return f"the id {id[:80]} is repeated: it is first at {_where(first)}{file}"


def _title_and_body(question: RawQuestion) -> tuple[str, str]:
    body = prose_of(blocks_of(question.body, question.markup or markup_of(question.body)))
    if question.title:
        return tidy(question.title), body
    lines = body.split("\n")
    # A greeting, which ends in a comma, makes no title.
    first = next((n for n, line in enumerate(lines) if not line.endswith(",")), 0)
    return lines[first], "\n".join(lines[first + 1 :])


def _standing(answer: Answer) -> tuple[bool, int, int, str]:
    """A site's own order, whatever the rows': accepted, then by votes, then oldest."""
    return not answer.best, -(answer.score or 0), len(answer.id), answer.id


def _size(texts: Sequence[str]) -> int:
    return sum(len(text.encode(errors="ignore")) for text in texts)


def _file_of(dumps: Sequence[Dump], entry: Entry) -> str:
    if (dump := dumps[entry.dump]).series:
        return paths_in(dump)[entry.part]
    return dump.name if dump.member else " + ".join(dump.paths)


def _where(entry: Entry) -> str:
    place = f"record {entry.number}" if entry.line is None else f"line {entry.line}"
    if entry.line is not None and entry.line < entry.number:  # Several records share a line.
        place += f", record {entry.number}"
    return f"{place} after byte {entry.start}" if entry.start else place
