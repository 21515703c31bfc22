"""Training, from what `cqa prepare` wrote. TensorFlow is imported only once it starts."""

import json
import os
from pathlib import Path
from typing import Any

from cqa_models.errors import CqaError
from cqa_models.methods import MODELS
from cqa_models.settings import Recipe, require_known, require_positive
from cqa_models.training.job import Job, Progress
from cqa_models.training.workers import run_on_workers

__all__ = ["DEFAULT_BUDGET", "is_chief", "train"]

# The most steps that a plain `cqa run` gives each model.
DEFAULT_BUDGET = {"word2vec": 5000, "ae": 2000, "lstm-ae": 1800, "doc2vec": 20_000, "cnn": 2000}
# The others are gensim's, and train in one process.
_NETWORKS = ("ae", "lstm-ae", "cnn")


def train(
    name: str,
    examples: Path,
    models: Path,
    recipe: Recipe,
    work: Path,
    workers: int = 1,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Trains the named model on the TFRecords in `examples`, and writes `models/name`.

    Args:
        name: One of `methods.MODELS`. Those that it builds on must be in `models` already.
        examples: A local folder.
        models: A local folder that holds the vocabulary.
        recipe: How to train.
        work: A local folder for TensorBoard's events, checkpoints and temporary files.
        workers: Local processes that share a network's training. Ignored under TF_CONFIG.
        progress: Called with the steps done and the most that there can be.

    Returns:
        Facts about the training, fit for JSON.

    Raises:
        TrainingError: If there is too little to train on, or the model is of no use.
    """
    require_known("model", name, MODELS)
    require_positive(workers=workers)
    job = Job(name, examples, models, recipe, work, is_chief())
    report = progress or (lambda done, most: None)
    if workers > 1 and name in _NETWORKS and not os.environ.get("TF_CONFIG"):
        return run_on_workers(job, workers, report)
    from cqa_models.training.run import run

    return run(job, report)


def is_chief() -> bool:
    """Whether this process writes the models: always, unless TF_CONFIG gives that to another."""
    try:
        config = json.loads(os.environ.get("TF_CONFIG") or "{}")
        task = config.get("task", {"type": "chief"})
        first = "chief" if "chief" in config.get("cluster", ["chief"]) else "worker"
        return bool(task["type"] == first and int(task.get("index", 0)) == 0)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CqaError(f"TF_CONFIG is not a cluster and a task in JSON: {error}") from error
