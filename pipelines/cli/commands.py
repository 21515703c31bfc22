"""The edge of the command line: parsed options become a typed request, which is carried out."""

import argparse
import itertools
import os
from dataclasses import fields
from typing import Any

from cqa_models import training
from cqa_models.methods import MODELS
from cqa_models.settings import DEFAULT_WORDS, Recipe, Settings, require_known
from cqa_models.summarizer import checked
from pipelines.cli.progress import ProgressDisplay
from pipelines.cli.recap import recap
from pipelines.cli.show import show
from pipelines.cli.terminal import StandardError
from pipelines.runtime.log import Log
from pipelines.runtime.runners import use_file_system_options
from pipelines.stages.execute import execute
from pipelines.stages.request import Request
from pipelines.stages.train import assist
from transforms.dumps.dump import Reading
from transforms.storage import files

_PAPER_MODELS = ("word2vec", "ae", "lstm-ae")
_YARDSTICKS = ("lead", "random")
_WITHOUT_TRAINING = ("salience", "tfidf", "lexrank", "best-answer")
# Beam's options may hold keys and tokens, so `run.json` records only these.
_RECORDED_BEAM_OPTIONS = ("runner", "project", "region", "parallelism", "job_name")


def run_command(options: argparse.Namespace, errors: StandardError, log: Log) -> None:
    """Runs the command that the options name."""
    use_file_system_options(options.beam)
    if options.command == "show":
        show(options.output, options.id, options.count)
    elif options.command == "train" and not training.is_chief():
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
    if given.get("encoder") and files.files_under(files.absolute(given["encoder"])):
        given["encoder"] = files.absolute(given["encoder"])
    for name in given.get("model", ()):
        require_known("model", name, MODELS)
    checked(Settings(language=given.get("language", Settings.language)))
    is_training = options.command == "train"
    beam = {name: options.beam[name] for name in _RECORDED_BEAM_OPTIONS if name in options.beam}
    worked_out: dict[str, Any] = {
        "inputs": tuple(given.get("inputs") or given.get("gold", ())),
        "reading": Reading.of(**_fields_of(Reading, given)),
        "configurations": _configurations(options.command, _fields_of(Settings, given)),
        "to_train": tuple(given["model"] or _PAPER_MODELS) if is_training else (),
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
        return (checked(Settings(**given)),)
    if not given["sentences"]:  # Every method gets the same limit.
        given = given | {"words": DEFAULT_WORDS if given["words"] is None else given["words"]}
    methods = [*(given["method"] or _WITHOUT_TRAINING), *_YARDSTICKS]
    tried = itertools.product(methods, given["kappa"] or [None], given["alpha"] or [Settings.alpha])
    every = (given | {"method": name, "kappa": k, "alpha": a} for name, k, a in tried)
    return tuple(dict.fromkeys(checked(Settings(**each)) for each in every))


def _fields_of(record: type, given: dict[str, Any]) -> dict[str, Any]:
    return {each.name: given[each.name] for each in fields(record) if each.name in given}
