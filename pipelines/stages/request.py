"""What a command is asked to do, and who hears how it goes."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from cqa_models.settings import Recipe, Settings
from pipelines.stages.gold import Gold
from transforms.dumps.reading import Reading
from transforms.dumps.tally import Tally


@dataclass(frozen=True)
class Request:
    """One command's checked options.

    Attributes:
        output: The run folder, as an absolute path.
        inputs: The dumps or, for `fit`, the gold sets.
        gold: For `compare`, the inputs as sets.
        systems: For `compare`, each other system's name with a file of its summaries.
        configurations: How to summarize: one, or for `compare` several.
        to_train: The models that `cqa train` makes.
        labels, hold_out, from_scratch: For `fit`: point labels, the sources to leave out, and
            whether to start without the shipped weights.
        on_cluster: Whether other machines train along, so that no model can be skipped.
        beam: Beam's options.
        recorded: The options as `run.json` shows them.
    """

    command: str
    output: str
    inputs: tuple[str, ...] = ()
    reading: Reading = field(default_factory=Reading)
    gold: tuple[Gold, ...] = ()
    systems: Sequence[tuple[str, str]] = ()
    limit: int | None = None
    sample: int | None = None
    references: str | None = None
    language: str = Settings.language
    configurations: tuple[Settings, ...] = ()
    to_train: tuple[str, ...] = ()
    labels: str | None = None
    hold_out: Sequence[str] = ()
    from_scratch: bool = False
    recipe: Recipe = field(default_factory=Recipe)
    on_cluster: bool = False
    overwrite: bool = False
    workers: int | None = None
    scratch: str | None = None
    beam: Mapping[str, Any] = field(default_factory=dict)
    recorded: dict[str, Any] = field(default_factory=dict)

    def worker_paths(self) -> list[str]:
        """The files and folders that workers open themselves."""
        paths = [*self.inputs, self.output, self.scratch]
        for each in self.configurations:
            paths += [str(path) for path in (each.models, each.word_vectors, each.articles) if path]
            paths += [each.encoder_name] * os.path.isabs(each.encoder_name or "")
        return list(filter(None, paths))


class Listener(Protocol):
    """Whoever shows the user what is going on."""

    def note(self, text: str) -> None:
        """Hears a remark."""

    def reading(self, tally: Tally, input_bytes: int, label: str) -> AbstractContextManager[None]:
        """Follows a pipeline while it runs."""

    def training(self, model: str) -> AbstractContextManager[Callable[[int, int], None]]:
        """Gives what to call with the steps done, and the most that there can be."""
