"""A folder of models: finding it, and deciding which of its models a method uses."""

import os
from collections.abc import Callable, Collection
from typing import NamedTuple

from cqa_models.errors import CqaError
from cqa_models.methods import METHODS, MODELS
from cqa_models.settings import Settings

DESCRIPTION = "model.json"
VOCABULARY, SALIENCE = "vocabulary", "salience"
NAMES = (VOCABULARY, *MODELS, SALIENCE)


class ModelsFolder(NamedTuple):
    """Where some models are, and their names."""

    path: str
    names: list[str]


def find_models(
    path: str | os.PathLike[str], is_file: Callable[[str], bool] = os.path.isfile
) -> ModelsFolder:
    """The models in a models folder, or in the run folder that holds one. Raises if it has none."""
    for folder in (os.fspath(path), f"{os.fspath(path)}/models"):
        if names := [name for name in NAMES if is_file(f"{folder}/{name}/{DESCRIPTION}")]:
            return ModelsFolder(folder, names)
    raise CqaError(f"{path} holds no models: name the models folder of an earlier run")


def required_models(settings: Settings) -> list[str]:
    """The trained models that the method cannot do without."""
    given = {"word2vec"} if settings.word_vectors else set()
    return [name for name in METHODS[settings.method].encoders if name in set(MODELS) - given]


def optional_models(settings: Settings) -> list[str]:
    """The models that the method uses if they are there."""
    method = METHODS[settings.method]
    has_own_vectors = settings.word_vectors and "word2vec" in method.encoders
    return [*method.helped_by, *[VOCABULARY] * bool(has_own_vectors or "tfidf" in method.encoders)]


def models_used(settings: Settings, available: Collection[str]) -> list[str]:
    """Those of the available models that the method uses. Raises if it needs another."""
    for name in required_models(settings):
        if name not in available:
            raise missing_model(settings, name)
    wanted = [*required_models(settings), *optional_models(settings)]
    return [name for name in NAMES if name in wanted and name in available]


def is_collapsed(description: bytes) -> bool:
    """Whether a `model.json` is that of a network that gives every sentence the same direction."""
    return b'"collapsed": true' in description


def missing_model(settings: Settings, name: str) -> CqaError:
    """The error that says how to get a model that is not there."""
    where = f"{settings.models} has none" if settings.models else "no models folder was given"
    return CqaError(
        f"the method {settings.method} needs a trained {name} model, and {where}: "
        "use `cqa run`, or pass --models DIR/models from a run that trained it"
    )
