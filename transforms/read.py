"""Reading dumps into threads, the same way on every runner."""

import atexit
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.options.pipeline_options import GoogleCloudOptions
from apache_beam.pvalue import AsList, AsSingleton, TaggedOutput
from apache_beam.transforms.window import GlobalWindows

from transforms import metrics
from transforms.dumps.discover import find_dumps
from transforms.dumps.dump import Dropped, Dump
from transforms.dumps.join import threads_in
from transforms.dumps.partition import (
    Partition,
    PartitionWriter,
    entries_in,
    partition_count,
    read_index,
    small_enough,
    thread_hash,
    write_index,
)
from transforms.dumps.reading import OPTIONS, Reading
from transforms.dumps.references import ReferenceSource
from transforms.dumps.scan import Scan, entries_of, plan_scans, text_bytes
from transforms.dumps.tally import Tally
from transforms.storage import files

_RECORDS_A_COUNT = 10_000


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

    What is read and dropped is counted in Beam's metrics; `with_dropped` gives the latter too.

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

        def join(label: str, sample: int | None, tally: Tally | None) -> Any:
            step = beam.ParDo(
                _Join(dumps, references, asked.bodies, sample, tally), AsSingleton(questions)
            )
            # Spreads the work, and keeps a runner from fusing two readers of the same partitions.
            spread = partitions | f"Spread for {label}" >> beam.Reshuffle()
            return spread | label >> step.with_outputs("dropped", "done", main="threads")

        joins = [join("Join", asked.sample, asked.tally)]
        if self.vocabulary_sample:
            joins.append(join("Sample", self.vocabulary_sample, None))
        if not asked.keeps_scratch:
            done = [AsList(each.done) for each in joins]
            _ = records | "Remove scratch" >> beam.Map(lambda *_: files.remove(scratch), *done)
        sampled = joins[1].threads if self.vocabulary_sample else None
        return Read(joins[0].threads, joins[0].dropped, records, questions, sampled)


def _partitioned(begin: Any, dumps: list[Dump], scratch: str, asked: ReadThreads) -> Sequence[Any]:
    """PCollections of the groups of partitions, and of the numbers of records and of questions."""
    if asked.keeps_scratch and files.is_file(index := f"{scratch}/index"):
        _, records, questions = read_index(index)
        asked.tally.add("questions", questions)
        found = [index, records, questions]
        path, *totals = (begin | f"Found{n}" >> beam.Create([each]) for n, each in enumerate(found))
        return path | "Read index" >> beam.FlatMap(lambda path: read_index(path)[0]), *totals
    count = partition_count(text_bytes(dumps))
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
        listed = AsSingleton(questions), AsList(partitions), f"{scratch}/index"
        _ = records | beam.Map(write_index, *listed)
    return partitions, records, questions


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
                if records % _RECORDS_A_COUNT == 0:
                    metrics.count("records", _RECORDS_A_COUNT)
        metrics.count("records", records % _RECORDS_A_COUNT)
        self.tally.add("questions", questions)
        yield TaggedOutput("records", records)
        yield TaggedOutput("questions", questions)

    def finish_bundle(self) -> Iterator[Any]:
        yield from map(GlobalWindows.windowed_value, self._writer.close())


@dataclass(eq=False)
class _Join(beam.DoFn):
    """Threads that are read a second time have no `tally`, and are not counted."""

    dumps: Sequence[Dump]
    references: ReferenceSource
    bodies: bool
    sample: int | None
    tally: Tally | None

    def process(self, group: list[Partition], questions: int) -> Iterator[Any]:
        share = min(self.sample / max(questions, 1), 1) if self.sample else 1
        for partition in group:
            entries, joined = entries_in(partition), 0
            if share < 1:
                entries = (each for each in entries if thread_hash(each.thread_id) < share * 2**32)
            for item in threads_in(self.dumps, entries, self.bodies):
                if isinstance(item, Dropped):
                    if self.tally:
                        metrics.count_dropped(item)
                    yield TaggedOutput("dropped", item)
                else:
                    joined += 1
                    yield self.references.attach(item)
            if self.tally:
                self.tally.add("joined", round(joined / share))
                metrics.count("threads", joined)
        yield TaggedOutput("done", len(group))
