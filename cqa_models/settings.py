"""What a user can choose, with each default written once. Imports nothing heavy."""

import difflib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from cqa_models.errors import CqaError

# Without a limit of the user's, `salience` stays within the first and other methods the second.
BRIEF_WORDS, DEFAULT_WORDS = 80, 250
RECIPES = ("default", "paper")
BEST_ANSWER = "best-answer"
MARKUPS = ("html", "markdown", "plain")
# What a column of an export may be.
FIELDS = tuple(
    """id parent_id question body score best answers answer answer_id accepted_id type deleted
    hidden tags url language source references question_score question_created
    answer_url created license author author_url""".split()
)


class TextEncoder(Protocol):
    """A sentence model, such as those of sentence-transformers and model2vec."""

    def encode(self, texts: list[str], /) -> Any:
        """[texts, dimensions]"""


@dataclass(frozen=True)
class Settings:
    """How to summarize.

    Attributes:
        method: A name in `cqa_models.methods.METHODS`.
        models: The `models` folder of an earlier run.
        words: Hard limit on a summary. Without it or `sentences`, 80 for `salience` and else 250.
        sentences: Limit in sentences.
        kappa: Weight of redundancy in MMR. Each method has its own default.
        alpha: Weight of the LSTM auto-encoder in `mix`.
        language: ISO 639-1 code, for threads that do not state their own.
        encoder: A pretrained sentence model: `minilm`, a Hugging Face name, a folder, or any
            object whose `encode` turns a list of texts into their vectors.
        word_vectors: A file in one of word2vec's formats.
        articles: JSON Lines of `title` and `text`, for the expansion in `cnn-sparse`.
        seed: Randomness of `random`.
        label: What its summaries and scores give as their method, if not that.
    """

    method: str = "salience"
    models: str | os.PathLike[str] | None = None
    words: int | None = None
    sentences: int | None = None
    kappa: float | None = None
    alpha: float = 0.7
    language: str = "en"
    encoder: str | os.PathLike[str] | TextEncoder | None = None
    word_vectors: str | os.PathLike[str] | None = None
    articles: str | os.PathLike[str] | None = None
    seed: int = 0
    label: str | None = None

    def __post_init__(self) -> None:
        require_positive(words=self.words, sentences=self.sentences)
        if not (self.encoder is None or self.encoder_name or hasattr(self.encoder, "encode")):
            raise TypeError("encoder must be a name, a folder, or an object with encode(texts)")
        for name, weight in {"kappa": self.kappa, "alpha": self.alpha}.items():
            if weight is not None and not 0 <= weight <= 1:
                raise CqaError(f"{name} must be between 0 and 1, not {weight}")

    @property
    def name(self) -> str:
        """What its rows are called in tables."""
        return self.label or self.method

    @property
    def encoder_name(self) -> str | None:
        """The encoder's name or folder, unless it is an object."""
        return os.fspath(self.encoder) if isinstance(self.encoder, str | os.PathLike) else None

    @property
    def word_limit(self) -> int | None:
        """The limit in force, if any."""
        default = BRIEF_WORDS if self.method == "salience" else DEFAULT_WORDS
        return self.words or (None if self.sentences else default)


@dataclass(frozen=True)
class Recipe:
    """How to train.

    Attributes:
        name: `default`, or `paper` for the networks and losses of the paper.
        epochs: Passes over the examples. Without it, training stops when it stops helping.
        steps: Most batches to train a network on.
        dropout: Share of hidden units dropped.
        rbm_steps: Batches of pre-training for each layer of the deep auto-encoder.
        word_vectors: A file in one of word2vec's formats, to use instead of training them.
        seed: Randomness of the weights and of the order of the examples.
        batches: Batches that each worker adds up for one step.
    """

    name: str = "default"
    epochs: int | None = None
    steps: int | None = None
    dropout: float = 0.0
    rbm_steps: int = 0
    word_vectors: str | None = None
    seed: int = 0
    batches: int = 1

    def __post_init__(self) -> None:
        require_known("recipe", self.name, RECIPES)
        require_positive(epochs=self.epochs, steps=self.steps, rbm_steps=self.rbm_steps or None)
        require_positive(batches=self.batches)
        if not 0 <= self.dropout < 1:
            raise CqaError(f"dropout must be at least 0 and below 1, not {self.dropout}")

    @property
    def is_paper(self) -> bool:
        """Whether to train as the paper says."""
        return self.name == "paper"


def require_positive(**counts: int | None) -> None:
    """Raises unless each count that is given is at least 1."""
    for name, count in counts.items():
        if count is not None and count < 1:
            raise CqaError(f"{name.replace('_', ' ')} must be at least 1, not {count}")


def require_known(what: str, name: str, known: Iterable[str]) -> None:
    """Raises, with the nearest name as a suggestion, unless the name is known."""
    names = list(known)
    if name not in names:
        near = difflib.get_close_matches(name, names, n=1)
        hint = f"did you mean {near[0]}?" if near else f"choose from {', '.join(names)}"
        raise CqaError(f"unknown {what} '{name}': {hint}")
