"""The edge of the command line: parsed options become a typed request, which is carried out."""

import argparse
import itertools
import os
from dataclasses import fields, replace
from typing import Any

from cqa_models import training
from cqa_models.errors import CqaError
from cqa_models.methods import METHODS, MODELS, PAPER_MODELS
from cqa_models.settings import DEFAULT_WORDS, Recipe, Settings, require_known
from cqa_models.summarizer import checked
from pipelines.cli.progress import ProgressDisplay
from pipelines.cli.recap import recap
from pipelines.cli.terminal import StandardError
from pipelines.runtime.log import Log
from pipelines.stages.execute import execute
from pipelines.stages.gold import Gold
from pipelines.stages.request import Request
from pipelines.stages.train import assist
from transforms.dumps.reading import OPTIONS, Reading
from transforms.storage import files

_WITH_ENCODER = ("salience", "minilm")
_YARDSTICKS = ("lead", "random")
_WITHOUT_TRAINING = ("salience", "tfidf", "lexrank", "best-answer")
# Beam's options may hold keys and tokens, so `run.json` records only these.
_RECORDED_BEAM_OPTIONS = ("runner", "project", "region", "parallelism", "job_name")


def run_command(options: argparse.Namespace, errors: StandardError, log: Log) -> None:
    """Runs a command that makes something in a run folder."""
    if options.command == "train" and not training.is_chief():
        assist(request_from(options), ProgressDisplay(errors))
    else:
        request, progress = request_from(options), ProgressDisplay(errors)
        recap(request, execute(request, progress, log), options.output.rstrip("/"), progress)


def request_from(options: argparse.Namespace) -> Request:
    """The request, with its names checked and its paths as workers need them."""
    given = dict(vars(options))
    for name in ("output", "models", "word_vectors", "articles"):
        if given.get(name):
            given[name] = files.absolute(given[name])
    configurations = _configurations(options.command, _fields_of(Settings, given))
    for name, _ in given.get("systems", ()):
        if name in METHODS or name in [each.label for each in configurations]:
            raise CqaError(f"--system {name}: that is the name of a method, so choose another")
    gold = tuple(map(Gold.named, given["inputs"])) if options.command == "compare" else ()
    for name in given.get("model", ()):
        require_known("model", name, MODELS)
    checked(Settings(language=given.get("language", Settings.language)))
    is_training = options.command == "train"
    beam = {name: options.beam[name] for name in _RECORDED_BEAM_OPTIONS if name in options.beam}
    worked_out: dict[str, Any] = {
        "inputs": tuple(
            [each.path for each in gold] or given.get("inputs") or given.get("gold", ())
        ),
        "gold": gold,
        "reading": Reading.of(**{name: given[name] for name in OPTIONS if name in given}),
        "configurations": configurations,
        "to_train": tuple(given["model"] or PAPER_MODELS) if is_training else (),
        "recipe": Recipe(given.get("recipe", Recipe.name), **_fields_of(Recipe, given)),
        "on_cluster": is_training and bool(os.environ.get("TF_CONFIG")),
        "recorded": {**vars(options), "beam": beam},
    }
    return Request(**_fields_of(Request, given) | worked_out)


def _configurations(command: str, given: dict[str, Any]) -> tuple[Settings, ...]:
    """For `compare`, each method with each of the weights that make a difference to it."""
    if command in ("prepare", "train"):
        return ()
    if command != "compare":
        return (checked(replace(Settings(**given), encoder=_located(given["encoder"]))),)
    if not given["sentences"]:  # Every method gets the same limit.
        given = given | {"words": DEFAULT_WORDS if given["words"] is None else given["words"]}
    methods, encoders = [*(given["method"] or _WITHOUT_TRAINING), *_YARDSTICKS], given["encoder"]
    methods += ["minilm"] * bool(encoders and not set(methods) & set(_WITH_ENCODER))
    rows = [row for method in methods for row in _with_encoders(method, encoders)]
    tried = itertools.product(rows, given["kappa"] or [None], given["alpha"] or [Settings.alpha])
    every = (given | row | {"kappa": k, "alpha": a} for row, k, a in tried)
    return tuple(dict.fromkeys(checked(Settings(**each)) for each in every))


def _with_encoders(method: str, encoders: list[str]) -> list[dict[str, str | None]]:
    """The method with each encoder, if it uses one. Among several, each has a name of its own."""
    if method not in _WITH_ENCODER or not encoders:
        return [{"method": method, "encoder": None}]
    prefix = "salience + " * (method == "salience")
    return [
        {
            "method": method,
            "encoder": _located(name),
            "label": prefix + name if encoders[1:] else None,
        }
        for name in encoders
    ]


def _located(encoder: str | None) -> str | None:
    """A folder's path as workers need it, or else the name."""
    is_folder = encoder and files.files_under(files.absolute(encoder))
    return files.absolute(encoder) if encoder and is_folder else encoder


def _fields_of(record: type, given: dict[str, Any]) -> dict[str, Any]:
    return {each.name: given[each.name] for each in fields(record) if each.name in given}
