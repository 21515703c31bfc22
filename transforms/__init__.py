"""Beam transforms, for the `cqa` commands and for pipelines of your own."""

from transforms.dumps.plain import read_threads
from transforms.read import ReadThreads
from transforms.score import ScoreSummaries
from transforms.summarize import Summarize
from transforms.write import WriteRejects, WriteScores, WriteSummaries

__all__ = [
    "ReadThreads",
    "ScoreSummaries",
    "Summarize",
    "WriteRejects",
    "WriteScores",
    "WriteSummaries",
    "read_threads",
]
