"""Reading dumps into threads, the same way on every runner."""

import atexit
import marshal
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.options.pipeline_options import GoogleCloudOptions
from apache_beam.pvalue import AsList, AsSingleton, TaggedOutput
from apache_beam.transforms.window import GlobalWindows

from transforms.dumps.discover import find_dumps
from transforms.dumps.dump import Dropped, Dump
from transforms.dumps.join import threads_in
from transforms.dumps.partition import PartitionWriter, Piece, entries_in, small_enough, thread_hash
from transforms.dumps.reading import OPTIONS, Reading
from transforms.dumps.references import ReferenceSource
from transforms.dumps.scan import Scan, entries_of, plan_scans, text_bytes
from transforms.dumps.tally import Tally
from transforms.storage import files

_MAX_OPEN_FILES = 128
_SMALLEST_PARTITION_BYTES = 1 << 20


class Read(NamedTuple):
    """All that reading gives, as PCollections.

    Attributes:
        threads: Each `Thread`.
        dropped: A `Dropped` for everything else that was read.
        records, questions: One number each: how many the dumps hold.
        vocabulary_sample: If it was asked for, a second read of some of the threads.
    """

    threads: Any
    dropped: Any
    records: Any
    questions: Any
    vocabulary_sample: Any = None


@dataclass(eq=False)
class ReadThreads(beam.PTransform):
    """Gives the `Thread`s in files, folders or globs of any known format.

    What is dropped is counted in Beam's metrics, under `cqa`; `with_dropped` gives it too.

    Attributes:
        inputs: Paths, or the dumps that `find_dumps` has found in them.
        references: A JSON Lines file, or `best-answer`.
        site_url, markup, encoding, authors, tag, min_answers, min_score, since: As the command's
            options. `tag` may be a list.
        fields: The column of each field whose name is not known, such as `{"body": "msg"}`.
        limit: Only this many threads, from the start.
        scratch: Where the dump's records wait between the two passes. By default the pipeline's
            `temp_location`, or else a local temporary folder.
        sample: Only a fixed sample of about this many threads.
        bodies: Whether questions need their bodies, which are slow HTML that no method reads.
        keeps_scratch: Whether the scratch files stay, for the caller to remove.
        is_shared: Whether a later pipeline will read them too, and so not scan the dump. It must
            have the same input, limit and scratch.
    """

    inputs: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Sequence[Dump]
    references: str | os.PathLike[str] | ReferenceSource | None = None
    site_url: str | None = None
    limit: int | None = None
    scratch: str | os.PathLike[str] | None = None
    _: KW_ONLY
    fields: Mapping[str, str] | None = None
    markup: str | None = None
    encoding: str | None = None
    authors: bool = False
    tag: str | Sequence[str] | None = None
    min_answers: int | None = None
    min_score: int | None = None
    since: str | date | None = None
    sample: int | None = None
    bodies: bool = True
    keeps_scratch: bool = False
    is_shared: bool = False
    tally: Tally = field(default_factory=Tally)

    def with_dropped(self, vocabulary_sample: int | None = None) -> beam.PTransform:
        """The transform that gives a whole `Read`, with a sample of about that many threads."""
        return "ReadThreads" >> _ReadAll(self, vocabulary_sample)

    def expand(self, begin: Any) -> beam.PCollection:
        """A pipeline to its threads."""
        return _ReadAll(self, None).expand(begin).threads


@dataclass(eq=False)
class _ReadAll(beam.PTransform):
    asked: ReadThreads
    vocabulary_sample: int | None

    def expand(self, begin: Any) -> Any:
        asked = self.asked
        scratch = _scratch_folder(asked.scratch, begin.pipeline)
        scratch += "/partitions" if asked.keeps_scratch else f"/cqa-{uuid.uuid4().hex}"
        dumps = _dumps_in(asked)
        references = asked.references
        if not isinstance(references, ReferenceSource):
            references = ReferenceSource.named(os.fspath(references) if references else None, dumps)
        partitions, records, questions = _partitioned(begin, dumps, scratch, asked)

        def join(label: str, sample: int | None, tally: Tally) -> Any:
            step = beam.ParDo(
                _Join(dumps, references, asked.bodies, sample, tally), AsSingleton(questions)
            )
            # Spreads the work, and keeps a runner from fusing two readers of the same partitions.
            spread = partitions | f"Spread for {label}" >> beam.Reshuffle()
            return spread | label >> step.with_outputs("dropped", "done", main="threads")

        joins = [join("Join", asked.sample, asked.tally)]
        if self.vocabulary_sample:
            joins.append(join("Sample", self.vocabulary_sample, Tally()))
        if not asked.keeps_scratch:
            done = [AsList(each.done) for each in joins]
            _ = records | "Remove scratch" >> beam.Map(lambda *_: files.remove(scratch), *done)
        sampled = joins[1].threads if self.vocabulary_sample else None
        return Read(joins[0].threads, joins[0].dropped, records, questions, sampled)


def _partitioned(begin: Any, dumps: list[Dump], scratch: str, asked: ReadThreads) -> Sequence[Any]:
    """PCollections of the partitions, and of the numbers of records and of questions."""
    if asked.keeps_scratch and files.is_file(index := f"{scratch}/index"):
        listed, *totals = marshal.loads(files.read_bytes(index))
        asked.tally.add("questions", totals[-1])
        found = [[list(map(Piece._make, pieces)) for pieces in listed], *([n] for n in totals)]
        return [begin | f"Found{n}" >> beam.Create(each) for n, each in enumerate(found)]
    count = min(text_bytes(dumps) // _SMALLEST_PARTITION_BYTES + 1, _MAX_OPEN_FILES)
    # Only their numbers are elements, since a trial's scans all hold the same large set of ids.
    scans = plan_scans(dumps, asked.limit)
    scan = beam.ParDo(_Scan(dumps, scans, scratch, count, asked.tally))
    scanned = (
        begin
        | beam.Create(range(len(scans)))
        | "Scan" >> scan.with_outputs("records", "questions", main="pieces")
    )
    records = scanned.records | "Count records" >> beam.CombineGlobally(sum)
    questions = scanned.questions | "Count questions" >> beam.CombineGlobally(sum)
    partitions = (
        scanned.pieces
        | beam.GroupByKey()
        | beam.Values()
        | beam.FlatMap(small_enough, scratch, count)
    )
    if asked.is_shared:
        _ = records | beam.Map(_write_index, AsSingleton(questions), AsList(partitions), scratch)
    return partitions, records, questions


def _write_index(records: int, questions: int, partitions: list[list[Piece]], scratch: str) -> None:
    listed = [list(map(tuple, pieces)) for pieces in partitions]
    files.write_whole(f"{scratch}/index", marshal.dumps((listed, records, questions)))


def _dumps_in(asked: ReadThreads) -> list[Dump]:
    inputs = asked.inputs
    listed: list[Any] = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    if not listed:
        raise ValueError("ReadThreads needs at least one input")
    if isinstance(listed[0], Dump):
        return listed
    return find_dumps(listed, Reading.of(**{name: getattr(asked, name) for name in OPTIONS}))


def _scratch_folder(asked: str | os.PathLike[str] | None, pipeline: beam.Pipeline) -> str:
    parent = asked or pipeline.options.view_as(GoogleCloudOptions).temp_location
    if not parent:
        parent = tempfile.mkdtemp(prefix="cqa-")
        atexit.register(shutil.rmtree, parent, ignore_errors=True)
    return files.absolute(parent)


@dataclass(eq=False)
class _Scan(beam.DoFn):
    dumps: Sequence[Dump]
    scans: Sequence[Scan]
    scratch: str
    partitions: int
    tally: Tally

    def start_bundle(self) -> None:
        self._writer = PartitionWriter(self.scratch, self.partitions)

    def process(self, number: int) -> Iterator[Any]:
        records = questions = 0
        with self.tally.adding_bytes("scanned") as on_read:
            for entry in entries_of(self.dumps, self.scans[number], on_read):
                self._writer.add(entry)
                records += 1
                questions += entry.is_question
        self.tally.add("questions", questions)
        yield TaggedOutput("records", records)
        yield TaggedOutput("questions", questions)

    def finish_bundle(self) -> Iterator[Any]:
        yield from map(GlobalWindows.windowed_value, self._writer.close())


@dataclass(eq=False)
class _Join(beam.DoFn):
    dumps: Sequence[Dump]
    references: ReferenceSource
    bodies: bool
    sample: int | None
    tally: Tally

    def process(self, pieces: Iterable[Piece], questions: int) -> Iterator[Any]:
        entries = entries_in(pieces)
        share = min(self.sample / max(questions, 1), 1) if self.sample else 1
        if share < 1:
            entries = (each for each in entries if thread_hash(each.thread_id) < share * 2**32)
        joined = 0
        for item in threads_in(self.dumps, entries, self.bodies):
            if isinstance(item, Dropped):
                beam.metrics.Metrics.counter("cqa", item.fate).inc()
                yield TaggedOutput("dropped", item)
            else:
                joined += 1
                yield self.references.attach(item)
        self.tally.add("joined", round(joined / share))
        yield TaggedOutput("done", joined)
