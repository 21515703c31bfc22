"""Preparing and training on the way to summaries, within a budget."""

from collections.abc import Sequence
from dataclasses import replace

from cqa_models import training
from cqa_models.errors import CqaError, TrainingError
from cqa_models.methods import METHODS
from cqa_models.settings import Settings
from pipelines import terminal
from pipelines.commands.prepare import VOCABULARY_THREADS, run_prepare
from pipelines.commands.train import recipe_from, run_train, with_foundations
from pipelines.job import Job
from pipelines.models import gathered_models, required_models, with_models


def learn(job: Job, ways: Sequence[Settings]) -> tuple[list[Settings], int | None]:
    """The settings with models, trained on the input unless `--models` gives them.

    Beside them comes the half of the threads that may be scored, if a model was fitted to the
    other half's references.
    """
    options, recipe = job.options, recipe_from(job.options)
    needed = {name for settings in ways for name in required_models(settings)}
    optional = {name for settings in ways for name in METHODS[settings.method].helped_by}
    uses_vocabulary = any("tfidf" in METHODS[settings.method].encoders for settings in ways)
    if options.command == "run":
        if not f"{ways[0].models}/".startswith(f"{job.ledger.folder.path}/"):
            job.ledger.keep_only_from(input=job.input_mark)
        trains = needed or optional or uses_vocabulary
    else:  # A comparison never replaces what another command left.
        stages = job.ledger.stages.values()
        trains = needed and all(stage["command"] == "compare" for stage in stages)
    if options.models or not trains:
        return with_models(job, ways), None
    if not job.runner.waits:
        raise CqaError("a template holds one pipeline: use `cqa prepare` or `cqa summarize`")

    supervised = "cnn" in needed
    # Asking for a length of training lifts the budget.
    budgeted = not (recipe.epochs or recipe.steps)
    sample = options.sample or (VOCABULARY_THREADS if budgeted else None)
    run_prepare(job, sample, half=0 if supervised else None)
    essential = with_foundations(needed)
    for name in with_foundations(needed | optional):
        steps = training.DEFAULT_BUDGET.get(name) if budgeted else recipe.steps
        try:
            run_train(job, name, replace(recipe, steps=steps))
        except TrainingError as error:
            if name in essential:
                raise
            terminal.note(f"Going on without {name} and what follows it: {error}")
            break
    models = gathered_models(job)
    return [replace(settings, models=models) for settings in ways], 1 if supervised else None
