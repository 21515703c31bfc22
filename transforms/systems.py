"""Summaries that another system made, to be scored beside ours."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import apache_beam as beam

from cqa_models.summary import Summary
from cqa_models.text.plain import plain_blocks
from cqa_models.text.sentences import sentences_of
from cqa_models.text.words import split_words
from cqa_models.thread import Thread
from transforms.dumps.references import ByThread, of_thread


@dataclass(eq=False)
class LookUpSummaries(beam.PTransform):
    """Gives a `Summary` for each thread and system. It is empty where the system has none."""

    systems: Mapping[str, ByThread[str]]

    def expand(self, threads: beam.PCollection) -> beam.PCollection:
        """Threads to summaries."""
        return threads | beam.FlatMap(summaries_of, dict(self.systems))


def summaries_of(thread: Thread, systems: Mapping[str, ByThread[str]]) -> Iterator[Summary]:
    """As with our own, ROUGE-L reads a sentence a line, and fenced code is not scored."""
    for name, table in systems.items():
        text = (of_thread(table, thread) or "").encode(errors="ignore").decode().strip()
        blocks, language = plain_blocks(text, joins_lines=False), thread.language or "en"
        prose = "\n".join(each for block in blocks for each in sentences_of(block, language))
        yield Summary(thread, name, (), text, prose, len(split_words(prose)))
