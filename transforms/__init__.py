"""Beam transforms, for the `cqa` commands and for pipelines of your own.

The names are imported on first use, so that reading a run folder does not pay for Beam.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from transforms.dumps.plain import read_threads as read_threads
    from transforms.read import ReadThreads as ReadThreads
    from transforms.score import ScoreSummaries as ScoreSummaries
    from transforms.summarize import Summarize as Summarize
    from transforms.write import WriteRejects as WriteRejects
    from transforms.write import WriteScores as WriteScores
    from transforms.write import WriteSummaries as WriteSummaries

_MODULES = {
    "read_threads": "dumps.plain",
    "ReadThreads": "read",
    "ScoreSummaries": "score",
    "Summarize": "summarize",
    **dict.fromkeys(["WriteRejects", "WriteScores", "WriteSummaries"], "write"),
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
