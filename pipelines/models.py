"""From options to settings, and finding the models that they need before any work starts."""

import argparse
import posixpath
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from cqa_models.encoders import missing_model
from cqa_models.errors import CqaError
from cqa_models.methods import METHODS, MODELS
from cqa_models.settings import Settings
from cqa_models.store import DESCRIPTION
from cqa_models.summarizer import checked
from pipelines import terminal
from pipelines.folder import RunFolder
from pipelines.job import Job
from transforms import files


def settings_from(options: argparse.Namespace, **chosen: Any) -> Settings:
    """The checked settings, with paths as workers need them."""
    named = {each.name for each in fields(Settings)} & set(vars(options))
    values = {name: getattr(options, name) for name in named} | chosen
    for name in ("models", "word_vectors", "articles"):
        if values.get(name):
            values[name] = files.absolute(values[name])
    if values.get("encoder") and files.files_under(files.absolute(values["encoder"])):
        values["encoder"] = files.absolute(values["encoder"])
    return checked(Settings(**values))


def required_models(settings: Settings) -> list[str]:
    """The trained models that the method cannot do without."""
    given = {"word2vec"} if settings.word_vectors else set()
    return [name for name in METHODS[settings.method].encoders if name in set(MODELS) - given]


def with_models(job: Job, ways: Sequence[Settings]) -> list[Settings]:
    """The settings with their models: those of `--models`, or else the run folder's own."""
    first = ways[0]
    for path in filter(None, [first.models, first.word_vectors, first.articles]):
        if not files.files_under(str(path)):
            raise CqaError(f"{path}: no such file or folder")
    models = str(first.models) if first.models else None
    if models and not _names_in(models):
        models = f"{models}/models"  # The run folder was named.
        if not _names_in(models):
            raise CqaError(f"{first.models} holds no models")
    if not models and _uses_own_models(job, ways):
        models = gathered_models(job)
    ways = [replace(settings, models=models) for settings in ways]
    for settings in ways:
        for name in required_models(settings):
            if not files.is_file(f"{models}/{name}/{DESCRIPTION}"):
                raise missing_model(settings, name)
            if name == "cnn":
                _warn_if_fitted_here(job, str(models))
    return ways


def _uses_own_models(job: Job, ways: Sequence[Settings]) -> bool:
    """tf-idf can do without the folder's vocabulary, so takes it only if it is this input's."""
    prepared = job.ledger.stages.get("prepare")
    if not prepared:
        return False
    weighs_terms = any(METHODS[way.method].encoders for way in ways)
    return any(map(required_models, ways)) or (weighs_terms and prepared["input"] == job.input_mark)


def gathered_models(job: Job) -> str:
    """One folder with all of the result's models, published or still staged."""
    ledger = job.ledger
    published, staged = f"{ledger.folder.path}/models", ledger.folder.staged("models")
    models = ledger.models()
    if set(models) == set(_names_in(published)) and all(
        p.startswith(published) for p in models.values()
    ):
        return published
    for name in set(_names_in(staged)) - set(models):
        files.remove(f"{staged}/{name}")
    for name, path in models.items():
        if not path.startswith(staged):
            files.copy(path, f"{staged}/{name}")
    return staged


def _names_in(models: str) -> list[str]:
    found = (path.removeprefix(f"{models}/").split("/") for path in files.files_under(models))
    return [parts[0] for parts in found if parts[1:] == [DESCRIPTION]]


def _warn_if_fitted_here(job: Job, models: str) -> None:
    stages = (RunFolder(posixpath.dirname(models)).manifest() or {}).get("stages", {})
    if stages.get("train-cnn", {}).get("input") == job.input_mark:
        terminal.note("cnn was fitted to this input's references, so its scores here are inflated")
