"""One model's training in this process, from the examples to its folder."""

import shutil
from typing import Any

import numpy as np

from cqa_models.methods import BUILDS_ON
from cqa_models.store import StoredModel
from cqa_models.training.ae import AeObjective
from cqa_models.training.cluster import Cluster, join
from cqa_models.training.cnn import CnnObjective
from cqa_models.training.corpus import Corpus
from cqa_models.training.job import Job, Progress
from cqa_models.training.loop import Loop
from cqa_models.training.lstm_ae import LstmObjective
from cqa_models.training.objective import Objective
from cqa_models.vocabulary import Vocabulary
from cqa_models.word_vectors import WordVectors

_OBJECTIVES: dict[str, type[Objective]] = {
    "ae": AeObjective,
    "lstm-ae": LstmObjective,
    "cnn": CnnObjective,
}


def run(job: Job, progress: Progress) -> dict[str, Any]:
    """Trains the model, writes it if this process is the chief, and gives the facts."""
    cluster = join()
    kind = _OBJECTIVES.get(job.name)
    if kind is None and not job.is_chief:
        return {}
    vocabulary = Vocabulary.from_stored(job.needs("vocabulary"))
    # A fixed name, so that what a killed run left is written over.
    scratch = job.work / f"shuffled-{job.name}-{cluster.index}"
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        labelled = kind is not None and kind.labelled
        corpus = Corpus.shuffled(job.examples, scratch, job.seed, labelled)
        if kind is None:
            from cqa_models.training.shallow import TRAINERS

            model, facts = TRAINERS[job.name](job, vocabulary, corpus, progress)
        else:
            random = np.random.default_rng(job.seed)
            objective = kind(job.recipe, vocabulary, _word_vectors(job, cluster), random)
            model, facts = Loop(job, objective, corpus, cluster).run(progress)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if job.is_chief:
        _replace(job, model)
    return {"threads": corpus.threads, **facts}


def _word_vectors(job: Job, cluster: Cluster) -> WordVectors | None:
    """The vectors that a network starts from. The others take the chief's, so need only a width."""
    if "word2vec" not in BUILDS_ON.get(job.name, ()):
        return None
    if not job.is_chief:
        return WordVectors([""], np.zeros((1, int(cluster.chiefs(0)))))
    vectors = WordVectors.from_stored(job.needs("word2vec"))
    cluster.chiefs(vectors.vectors.shape[1])
    return vectors


def _replace(job: Job, model: StoredModel) -> None:
    """Removes any old model first: its description must not vouch for half-written weights."""
    shutil.rmtree(job.models / job.name, ignore_errors=True)
    model.save(job.models / job.name)
