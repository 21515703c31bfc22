"""The training loop of every network: steps, measurements, checkpoints and the end."""

import shutil
from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow as tf

from cqa_models.errors import TrainingError
from cqa_models.store import StoredModel
from cqa_models.training import adam
from cqa_models.training.checkpoint import Checkpoint
from cqa_models.training.cluster import Cluster
from cqa_models.training.corpus import Corpus
from cqa_models.training.job import Job, Progress
from cqa_models.training.learner import Learner
from cqa_models.training.objective import Arrays, Objective
from cqa_models.training.retrieval import is_collapsed, retrieval_score, targets
from cqa_models.training.schedule import MOST_SENTENCES, Schedule
from cqa_models.training.threads import Threads, parsed

_KEPT = "kept/"


class Loop:
    """Trains one network, from its checkpoint if there is one."""

    def __init__(self, job: Job, objective: Objective, corpus: Corpus, cluster: Cluster) -> None:
        self._job, self._objective, self._corpus, self._cluster = job, objective, corpus, cluster
        self._schedule = Schedule.of(job.recipe, corpus, cluster.size)
        identity = f"{job.recipe} {self._schedule} {corpus.fingerprint}"
        self._checkpoint = Checkpoint(job.folder("checkpoints"), identity)
        held_out = Threads.of(next(parsed(corpus.held_out(), corpus.held_out_threads)))
        self._held_out = held_out.sampled(MOST_SENTENCES, np.random.default_rng(0))

        state = (self._checkpoint.load() if job.is_chief else None) or self._first_state()
        self._kept = {n.removeprefix(_KEPT): state.pop(n) for n in list(state) if _KEPT in n}
        # A row for each measurement: the loss, the held-out score and the sentences read so far.
        self._history = cluster.variables({"": state.pop("history")})[""].numpy()
        self._learner = Learner(objective, cluster, dict(sorted(state.items())))
        self._start = int(cluster.chiefs(float(state["step"])))

    def run(self, progress: Progress) -> tuple[StoredModel, dict[str, Any]]:
        """The model, and facts about its training."""
        schedule, step = self._schedule, self._start
        own = self._job.recipe.batches
        shards = range(self._cluster.index * own, (self._cluster.index + 1) * own)
        steps = zip(*(self._batches(shard, step) for shard in shards), strict=True)
        done = sum(each <= step for each in schedule.measurements)
        sentences = self._history[done - 1, 2] if done else 0
        progress(step, schedule.steps)
        while not schedule.is_over(self._history[:done, 1].tolist()):
            losses = []
            while step < schedule.measurements[done]:
                batches = next(steps)
                losses.append(self._learner.step(batches))
                sentences += sum(len(threads.positions) for threads, _ in batches)
                step += 1
                progress(step, schedule.steps)
            self._history[done] = np.mean(losses), self._measure(), sentences
            done += 1
            self._record(done)
        return self._result(done)

    def _first_state(self) -> Arrays:
        batches = (threads for threads, _ in self._batches(0, 0))
        weights = self._objective.initial_weights(batches)
        weights = {name: np.ascontiguousarray(each, np.float32) for name, each in weights.items()}
        if self._job.is_chief:
            shutil.rmtree(self._job.folder("tensorboard"), ignore_errors=True)
        history = np.zeros((len(self._schedule.measurements), 3))
        return weights | adam.initial_state(weights) | {"history": history}

    def _batches(self, shard: int, start: int) -> Iterator[tuple[Threads, np.random.Generator]]:
        """A shard's batches from a step on, each with randomness that its place alone fixes."""
        schedule, seed = self._schedule, self._job.seed
        records = self._corpus.shard(shard, schedule.shards, seed).skip(start * schedule.threads)
        for step, values in enumerate(parsed(records, schedule.threads), start):
            random = np.random.default_rng([seed, shard, step])
            yield Threads.of(values).sampled(MOST_SENTENCES, random), random

    def _measure(self) -> float:
        """The retrieval score on the held-out threads, or 0 for a collapsed network."""
        wanted = targets(self._held_out, self._objective.labelled)
        rows = self._objective.rows(self._held_out)
        vectors = self._learner.network.vectors(rows, wanted["is_question"])
        collapsed = is_collapsed(vectors[wanted["sentences"]])
        return self._cluster.chiefs(0.0 if collapsed else retrieval_score(vectors, wanted))

    def _record(self, done: int) -> None:
        if not self._job.is_chief:
            return
        if self._schedule.kept(self._history[:done, 1].tolist()) == done - 1:
            self._kept = self._learner.encoder_weights()
        kept = {_KEPT + name: weight for name, weight in self._kept.items()}
        self._checkpoint.save(self._learner.state() | kept | {"history": self._history})
        writer = tf.summary.create_file_writer(str(self._job.folder("tensorboard")))
        with writer.as_default(self._schedule.measurements[done - 1]):
            tf.summary.scalar("loss", self._history[done - 1, 0])
            tf.summary.scalar("retrieval", self._history[done - 1, 1])
        writer.close()

    def _result(self, done: int) -> tuple[StoredModel, dict[str, Any]]:
        job, steps = self._job, self._schedule.measurements[:done]
        losses, scores, sentences = self._history[:done].round(5).T.tolist()
        kept = self._schedule.kept(self._history[:done, 1].tolist())
        if job.is_chief:
            self._checkpoint.clear()
        if not scores[kept] and not job.recipe.is_paper:
            raise TrainingError(
                f"{job.name} collapsed: after {steps[kept]} steps it gives every sentence the "
                "same direction, so it was not saved"
            )
        curves = {"steps": steps, "loss": losses, "retrieval": scores}
        config = {"recipe": job.recipe.name, "curves": curves, "collapsed": not scores[kept]}
        facts = {
            "steps": steps[-1],
            "kept_step": steps[kept],
            "resumed_at": self._start,
            # Shards are of one size on average, so this process's count stands for the others'.
            "sentences": int(sentences[-1]) * self._cluster.size,
            "retrieval": scores[kept],
        }
        return self._objective.vocabulary.stored(job.name, config, self._kept), facts
