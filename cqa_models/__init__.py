"""Extractive summaries of question-answering threads, without Beam.

The names are imported on first use, so that `cqa --help` does not pay for NumPy.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cqa_models.errors import CqaError
    from cqa_models.sentence import Sentence
    from cqa_models.settings import Settings
    from cqa_models.summarizer import Summarizer
    from cqa_models.summary import Summary
    from cqa_models.thread import Answer, Thread

__all__ = ["Answer", "CqaError", "Sentence", "Settings", "Summarizer", "Summary", "Thread"]

_MODULES = {"Answer": "thread", "CqaError": "errors"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES.get(name, name.lower())}"), name)
