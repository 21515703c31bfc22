"""What became of a pipeline's threads. It flows as data, so retried work is counted once."""

import zlib
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import apache_beam as beam

from cqa_models.errors import CqaError
from cqa_models.summary import Summary
from cqa_models.text.words import split_words
from cqa_models.thread import Thread
from pipelines.report.sample import SAMPLE_THREADS, sample_of
from pipelines.run_folder.manifest import Bar, Counts, Json
from transforms.dumps.dump import Dropped

_MOST_BARS = 30


class DataCounts(NamedTuple):
    """The sizes of one thread of a gold set."""

    gold_set: str
    counts: dict[str, int]

    @classmethod
    def of(cls, thread: Thread, language: str) -> "DataCounts":
        """Code aside."""
        sentences = [s for a in thread.answers for s in a.sentences_in(thread.language or language)]
        counts = {
            "questions": 1,
            "answers": len(thread.answers),
            "sentences": len(sentences),
            "words": len(split_words(" ".join(sentences))),
            "references": len(thread.references),
            "reference_words": len(split_words(" ".join(thread.references))),
        }
        return cls(thread.gold_set, counts)


class Outcome:
    """Counts, summary lengths, and a sample for the report."""

    # Not a dataclass: Beam would try to make a schema of one, and fail on its counters.
    def __init__(self) -> None:
        self.summarized = self.with_references = 0
        self.dropped = Counter[tuple[str, str]]()
        self.lengths = Counter[int]()
        self.sample: dict[int, Json] = {}
        self.data: dict[str, Counter[str]] = {}
        self.first_reject: Dropped | None = None
        self._ceiling = 1 << 32

    def add(self, item: Summary | Dropped | DataCounts) -> None:
        """Counts one thread or record."""
        if isinstance(item, DataCounts):
            self.data.setdefault(item.gold_set, Counter()).update(item.counts)
            return
        if isinstance(item, Dropped):
            self.dropped[item.fate, "" if item.fate == "rejected" else item.reason] += 1
            self._note_reject(item if item.fate == "rejected" else None)
            return
        thread = item.thread
        self.with_references += bool(thread.references)
        if not item.sentences:
            self.add(Dropped.for_empty(thread))
            return
        self.summarized += 1
        self.lengths[item.words] += 1
        # The lowest hashes are a fair sample, and the same one for any number of workers.
        rank = zlib.crc32(f"{thread.id} {thread.source}".encode())
        if rank < self._ceiling:
            self.sample[rank] = sample_of(item)
            self._trim_sample()

    def merge(self, other: "Outcome") -> None:
        """Adds another worker's share."""
        self.summarized += other.summarized
        self.with_references += other.with_references
        self.dropped.update(other.dropped)
        self.lengths.update(other.lengths)
        self.sample.update(other.sample)
        for name, counts in other.data.items():
            self.data.setdefault(name, Counter()).update(counts)
        self._trim_sample()
        self._note_reject(other.first_reject)

    def counts(self) -> Counts:
        """The counts of `run.json`."""
        skipped, ignored = (
            {reason: count for (its, reason), count in sorted(self.dropped.items()) if its == fate}
            for fate in ("skipped", "ignored")
        )
        rejected = self.dropped["rejected", ""]
        read = self.summarized + rejected + sum(skipped.values())
        scored, cut_off = self.with_references, self.dropped["missing", "cut_off"]
        return Counts(read, self.summarized, rejected, skipped, ignored, scored, cut_off)

    def histogram(self) -> list[Bar]:
        """The summaries' lengths, in a few bars."""
        if not self.lengths:
            return []
        longest = max(self.lengths)
        step = (longest // (_MOST_BARS * 10) + 1) * 10
        bars = Counter[int]()
        for words, count in self.lengths.items():
            bars[words // step] += count
        return [Bar(bar * step, bars[bar]) for bar in range(longest // step + 1)]

    def require_usable(self, records: int) -> None:
        """Raises if the input held no threads, or if most of its records were rejected."""
        counts = self.counts()
        if self.first_reject and (counts.rejected * 2 > records or counts.rejected == counts.read):
            _, reason, file, place = self.first_reject
            most = f"most records were rejected ({counts.rejected:,} of {records:,})"
            problem = most if counts.rejected * 2 > records else "every thread was rejected"
            raise CqaError(f"{problem}. For one, {file}, {place}: {reason}")
        is_unjoined = counts.skipped.keys() <= {"no_question", "no_answers"}
        if "no_question" in counts.skipped and is_unjoined and not self.summarized:
            raise CqaError(
                "no answer's question is in the input: give the file of questions too, or name "
                "the right columns with --field id=COLUMN and --field parent_id=COLUMN"
            )
        if not counts.read:
            raise CqaError("the input holds no threads")

    def _trim_sample(self) -> None:
        while len(self.sample) > SAMPLE_THREADS:
            del self.sample[max(self.sample)]
            self._ceiling = max(self.sample)

    def _note_reject(self, reject: Dropped | None) -> None:
        known = filter(None, [self.first_reject, reject])
        self.first_reject = min(known, key=lambda r: (len(r.place), r.place), default=None)


class CountOutcomes(beam.PTransform):
    """Gives one `Outcome` for several PCollections of summaries and of what was dropped."""

    def expand(self, collections: Any) -> beam.PCollection:
        """Each is counted before they are joined, since a local runner holds a join in memory."""
        shares = [
            each | f"Count{index}" >> beam.CombineGlobally(_Count())
            for index, each in enumerate(collections)
        ]
        return shares | beam.Flatten() | beam.CombineGlobally(_merged)


def _merged(outcomes: Iterable[Outcome]) -> Outcome:
    merged = Outcome()
    for outcome in outcomes:
        merged.merge(outcome)
    return merged


class _Count(beam.CombineFn):
    def create_accumulator(self) -> Outcome:
        return Outcome()

    def add_input(self, outcome: Outcome, item: Any) -> Outcome:
        outcome.add(item)
        return outcome

    def merge_accumulators(self, outcomes: Iterable[Outcome]) -> Outcome:
        return _merged(outcomes)

    def extract_output(self, outcome: Outcome) -> Outcome:
        return outcome
