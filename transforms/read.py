"""Reading dumps into threads, the same way on every runner."""

import atexit
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import GoogleCloudOptions
from apache_beam.transforms.window import GlobalWindows

from transforms import files
from transforms.dump import Dropped, Dump
from transforms.inputs import find_dumps
from transforms.joining import threads_in
from transforms.partitions import PartitionWriter, Piece, entries_in, small_enough, thread_hash
from transforms.references import ReferenceSource
from transforms.scanning import Scan, entries_of, plan_scans, text_bytes
from transforms.tally import Tally

# PCollections by name. Beam warns of any closer annotation than this.
Named = Any

_MAX_OPEN_FILES = 128
_SMALLEST_PARTITION_BYTES = 1 << 20


@dataclass(frozen=True)
class Reading:
    """What to read, and where its scratch files go.

    Without `bodies`, a question's body may be left empty. No method reads it, and it is slow HTML.
    """

    dumps: Sequence[Dump]
    scratch: str
    references: ReferenceSource = field(default_factory=ReferenceSource)
    limit: int | None = None
    tally: Tally = field(default_factory=Tally)
    bodies: bool = True


@dataclass(eq=False)
class ReadThreads(beam.PTransform):
    """Gives the `Thread`s in files, folders or globs of any known format.

    What is dropped is counted in Beam's metrics, under `cqa`. To keep the rejects themselves, use
    `PartitionRecords` and `JoinThreads`. Scratch files go to `scratch`, or else to the pipeline's
    `temp_location`, or else to a local folder that is removed when this process ends.
    """

    inputs: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
    references: str | None = None
    site_url: str | None = None
    limit: int | None = None
    scratch: str | None = None

    def expand(self, begin: Any) -> beam.PCollection:
        """A pipeline to its threads."""
        inputs = [self.inputs] if isinstance(self.inputs, str | os.PathLike) else self.inputs
        dumps = find_dumps(inputs, self.site_url)
        scratch = self.scratch or begin.pipeline.options.view_as(GoogleCloudOptions).temp_location
        if not scratch:
            scratch = tempfile.mkdtemp(prefix="cqa-")
            atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        folder = f"{files.absolute(scratch)}/cqa-{uuid.uuid4().hex}"
        reading = Reading(dumps, folder, ReferenceSource.named(self.references, dumps), self.limit)
        return (begin | PartitionRecords(reading) | JoinThreads(reading))["threads"]


@dataclass(eq=False)
class PartitionRecords(beam.PTransform):
    """Gives `partitions`, each a list of scratch files, and `counts` of records and questions."""

    reading: Reading

    def expand(self, begin: Any) -> Named:
        """A pipeline to the input of `JoinThreads`."""
        reading = self.reading
        count = min(text_bytes(reading.dumps) // _SMALLEST_PARTITION_BYTES + 1, _MAX_OPEN_FILES)
        scanned = (
            begin
            | beam.Create(plan_scans(reading.dumps, reading.limit))
            | "Scan" >> beam.ParDo(_Scan(reading, count)).with_outputs("counts", main="pieces")
        )
        partitions = (
            scanned.pieces
            | beam.GroupByKey()
            | beam.Values()
            | beam.FlatMap(small_enough, reading.scratch, count)
        )
        return {"partitions": partitions, "counts": scanned.counts | beam.CombinePerKey(sum)}


@dataclass(eq=False)
class JoinThreads(beam.PTransform):
    """Gives `threads`, and what was `dropped`. With `about`, a fixed sample of about that many."""

    reading: Reading
    about: int | None = None

    def expand(self, scanned: Named) -> Named:
        """The output of `PartitionRecords` to threads."""
        counts = beam.pvalue.AsDict(scanned["counts"])
        join = beam.FlatMap(_join, self.reading, self.about, counts)
        # Spreads the work, and keeps a runner from fusing two readers of the same partitions.
        partitions = scanned["partitions"] | beam.Reshuffle()
        joined = partitions | "Join" >> join.with_outputs("dropped", main="threads")
        return {"threads": joined.threads, "dropped": joined.dropped}


class _Scan(beam.DoFn):
    def __init__(self, reading: Reading, count: int) -> None:
        self._reading, self._count = reading, count

    def start_bundle(self) -> None:
        self._writer = PartitionWriter(self._reading.scratch, self._count)

    def process(self, scan: Scan) -> Iterator[Any]:
        on_read = partial(self._reading.tally.add, "scanned")
        records = questions = 0
        for entry, opens in entries_of(self._reading.dumps, scan, on_read):
            self._writer.add(entry)
            records += 1
            questions += opens
        self._reading.tally.add("questions", questions)
        yield beam.pvalue.TaggedOutput("counts", ("records", records))
        yield beam.pvalue.TaggedOutput("counts", ("questions", questions))

    def finish_bundle(self) -> Iterator[Any]:
        yield from map(GlobalWindows.windowed_value, self._writer.close())


def _join(
    pieces: Iterable[Piece], reading: Reading, about: int | None, counts: dict[str, int]
) -> Iterator[Any]:
    entries = entries_in(pieces)
    share = min(about / max(counts["questions"], 1), 1) if about else 1
    if share < 1:
        entries = (entry for entry in entries if thread_hash(entry[1]) < share * 2**32)
    joined = 0
    for item in threads_in(reading.dumps, entries, reading.bodies):
        if isinstance(item, Dropped):
            beam.metrics.Metrics.counter("cqa", item.fate).inc()
            yield beam.pvalue.TaggedOutput("dropped", item)
        else:
            joined += 1
            yield reading.references.attach(item)
    reading.tally.add("joined", round(joined / share))
