"""The one table of methods. Each is its encoders, a relevance and a selector.

Functions are named as `module:function` within this package, and imported when they are used:
reading the table costs nothing, and no method loads another's libraries.
"""

import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

PAPER_KAPPA = 0.3

# What `cqa train` can make, each after those that it builds on. `cnn` comes early, so that a lack
# of references stops a command before hours have gone on the others.
MODELS = ("word2vec", "cnn", "ae", "lstm-ae", "doc2vec")
PAPER_MODELS = ("word2vec", "ae", "lstm-ae")
BUILDS_ON = {"lstm-ae": ("word2vec",), "cnn": ("word2vec",)}


@dataclass(frozen=True)
class Method:
    """One row of the table.

    Attributes:
        encoders: Those that it cannot do without.
        relevance: A function of `(Evidence, Settings)` that gives a `Ranking`, or whatever else
            the method's own selector reads.
        selector: A function of `(Batch, Ranking, Settings)` that gives the chosen sentences.
        kappa: Its default weight of redundancy, or None if it weighs none.
        uses_alpha: Whether alpha changes its result.
        helped_by: Models that it uses where the models folder has them.
        presenter: A function of the batch, the results of those two and the settings, that gives
            each thread's `Summary`.
        quotes_code: Whether an answer that is only code can be chosen.
    """

    encoders: tuple[str, ...]
    relevance: str
    selector: str = "selection.mmr:mmr"
    kappa: float | None = PAPER_KAPPA
    uses_alpha: bool = False
    helped_by: tuple[str, ...] = ()
    presenter: str = "selection.grouping:by_answer"
    quotes_code: bool = False


METHODS = {
    "salience": Method(
        (),
        "salience.model:judge",
        "salience.selection:select",
        kappa=0.15,
        helped_by=("salience", "lstm-ae", "ae"),
        presenter="salience.presentation:present",
        quotes_code=True,
    ),
    "tfidf": Method(("tfidf",), "relevance:question"),
    "word2vec": Method(("word2vec",), "relevance:question"),
    "ae": Method(("ae",), "relevance:question"),
    "lstm-ae": Method(("lstm-ae",), "relevance:question"),
    "concat": Method(("lstm-ae", "ae"), "relevance:joined"),
    "mix": Method(("lstm-ae", "ae"), "relevance:mixed", uses_alpha=True),
    "minilm": Method(("minilm",), "relevance:question"),
    "doc2vec-sparse": Method(("doc2vec",), "sparse_coding:reconstruction", kappa=None),
    "cnn-sparse": Method(("cnn",), "sparse_coding:expanded_reconstruction"),
    "best-answer": Method((), "relevance:best_answer", "selection.prefix:prefix", kappa=None),
    "lead": Method((), "relevance:lead", kappa=None),
    "random": Method((), "relevance:chance", kappa=None),
    "lexrank": Method(("tfidf",), "relevance:lexrank", kappa=None),
    "oracle": Method((), "relevance:lead", "selection.oracle:oracle", kappa=None),
}


def with_foundations(names: Iterable[str]) -> list[str]:
    """Those of the models that can be trained, with what they build on, in training order."""
    needed = {each for name in names for each in (name, *BUILDS_ON.get(name, ()))}
    return [name for name in MODELS if name in needed]


def function_named(name: str) -> Any:
    """The relevance or selector that the table names."""
    return pkgutil.resolve_name(f"{__package__}.{name}")
