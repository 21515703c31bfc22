"""Beam transforms, for the `cqa` commands and for pipelines of your own."""

from transforms.plain import read_threads
from transforms.read import JoinThreads, PartitionRecords, Reading, ReadThreads
from transforms.score import ScoreSummaries
from transforms.summarize import Summarize, SummarizeEachWay
from transforms.write import WriteRejects, WriteScores, WriteSummaries

__all__ = [
    "JoinThreads",
    "PartitionRecords",
    "ReadThreads",
    "Reading",
    "ScoreSummaries",
    "Summarize",
    "SummarizeEachWay",
    "WriteRejects",
    "WriteScores",
    "WriteSummaries",
    "read_threads",
]
