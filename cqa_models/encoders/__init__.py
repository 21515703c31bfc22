"""Encoders: each turns the sentences and questions of a batch into vectors.

An encoder named in `cqa_models.methods` is the module of that name here, with `_` for `-`.
It has a function `load(settings) -> Encoder`, and is imported only when it is used.
"""

import importlib
from pathlib import Path
from typing import Protocol

from cqa_models.batch import Batch
from cqa_models.models_folder import missing_model
from cqa_models.settings import Settings
from cqa_models.space import Vectors
from cqa_models.store import StoredModel, has_model


class Encoder(Protocol):
    """A loaded model."""

    def encode(self, batch: Batch) -> Vectors:
        """[sentences + threads, dimensions]. No row depends on the batch's other threads."""


class Encoders(dict[str, Encoder]):
    """Encoders by name, each loaded on first use."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __missing__(self, name: str) -> Encoder:
        module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
        self[name] = module.load(self._settings)
        return self[name]


def stored_model(settings: Settings, name: str) -> StoredModel:
    """The named model in the settings' `models` folder."""
    if settings.models is None or not has_model(Path(settings.models), name):
        raise missing_model(settings, name)
    return StoredModel.load(Path(settings.models) / name)
