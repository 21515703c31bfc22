"""From threads with labels or references to a fitted model: which reader learns what, in turn."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.special import expit

from cqa_models.arrays import Floats, Mask
from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.errors import CqaError
from cqa_models.salience.base_model import MiniLm
from cqa_models.salience.careful import CarefulReader
from cqa_models.salience.features import Features
from cqa_models.salience.head import Head
from cqa_models.salience.judged import thread_hash
from cqa_models.salience.labels import Labels
from cqa_models.salience.model import CAREFUL, PRETRAINED, SHIPPED, auto_encoders_in
from cqa_models.salience.nearness import fit_nearness, nearness
from cqa_models.salience.small import SmallReader
from cqa_models.salience.training.head import WIDTH
from cqa_models.salience.training.start import untrained_small
from cqa_models.salience.training.targets import LEANS, NOISE, POINT, SUMMARY, targets_of
from cqa_models.salience.training.trainer import Progress, Trainer
from cqa_models.settings import Settings
from cqa_models.store import StoredModel
from cqa_models.thread import Thread

# The teacher's share in the target of a sentence that has a label too.
_TEACHER = 0.8
# An encoder has thirty weights, which need no more threads than this.
_NEARNESS_THREADS = 1500


@dataclass(frozen=True)
class FitOptions:
    """How to fit.

    Attributes:
        labels: Point labels, by source and id.
        from_scratch: Start from MiniLM's word vectors, and not from the shipped weights.
        checkpoints: A local folder from which a stopped fit goes on.
    """

    labels: Mapping[tuple[str, str], Labels] = field(default_factory=dict)
    from_scratch: bool = False
    progress: Progress = lambda label, done, most: None
    checkpoints: Path | None = None


@dataclass(frozen=True)
class Fitted:
    """A small reader, and perhaps a careful one."""

    small: StoredModel
    careful: StoredModel | None

    def save(self, folder: Path) -> None:
        """Writes a `salience` folder."""
        if self.careful is not None:
            self.careful.save(folder / CAREFUL)
        self.small.save(folder)


class Fitting:
    """Threads with their features and targets, which are worked out once.

    Attributes:
        is_known: [threads] It has sentences, and references or labels.
        was_seen: [threads] The starting weights were fitted to it.
    """

    def __init__(self, threads: Sequence[Thread], settings: Settings, options: FitOptions) -> None:
        self.batch = batch = Batch(threads, settings.language, code_rows=True)
        self._settings, self._options = settings, options
        self._targets = targets_of(batch, options.labels)
        has_target = ~np.isnan(self._targets[:, POINT])
        self.is_known: Mask = np.bincount(batch.thread[has_target], minlength=len(threads)) > 0
        is_listed = [(thread.source, thread.id) in options.labels for thread in threads]
        self._is_labelled = self.is_known & np.array(is_listed, dtype=bool)
        if options.labels and not self._is_labelled.any():
            raise CqaError("no label is of a thread in the gold: check their sources and ids")
        if not self.is_known.any():
            raise CqaError("fitting needs threads that have answers, and references or labels")
        if options.from_scratch and not options.labels:
            raise CqaError(
                "fitting from scratch needs labels, to learn what is noise and what leans"
            )

        self._features, seed = Features(batch), settings.seed % 2**31
        self._trainer = Trainer(
            self._features, seed, options.progress, options.checkpoints, options.from_scratch
        )
        self._minilm = MiniLm.named(settings.encoder)
        if options.from_scratch:
            self._start = untrained_small(self._features, self._minilm or MiniLm.published(), seed)
        else:
            self._start = StoredModel.load(SHIPPED)
            self._keep_what_references_do_not_tell()
        self._hashes = np.array(list(map(thread_hash, threads)), np.uint32)
        self._seen = self._start.arrays.get("seen", self._hashes[:0])
        self.was_seen: Mask = np.isin(self._hashes, self._seen)

    def model(self) -> Fitted:
        """The readers, fitted to everything. A careful one, if asked for, teaches the small one."""
        small, careful = self.small(self.is_known, "salience"), None
        if self._minilm:
            careful = self._careful(self._minilm)
            targets = self._taught_targets(small, careful, self._minilm)
            small = self._trainer.taught(self._start, self._minilm, targets)
        seen = np.union1d(self._seen, self._hashes[self.is_known])
        arrays = {**small.arrays, **self._nearness(small), "seen": seen}
        return Fitted(replace(small, arrays=arrays), careful)

    def small(self, threads: Mask, label: str) -> StoredModel:
        """The small reader, fitted to what is known of these threads alone."""
        known = np.flatnonzero(threads & self.is_known)
        return self._trainer.small(self._start, known, self._targets, label)

    def _careful(self, minilm: MiniLm) -> StoredModel:
        """It is slow, and learns most from labels, so takes only those if there are any."""
        threads = np.flatnonzero(self._is_labelled if self._options.labels else self.is_known)
        start = None if self._options.from_scratch else StoredModel.load(SHIPPED / CAREFUL)
        return self._trainer.careful(start, minilm, threads, self._targets)

    def _taught_targets(self, small: StoredModel, careful: StoredModel, base: MiniLm) -> Floats:
        """What both readers make of every sentence, mixed with what is known of it, and hints.

        The hints are the careful reader's own vectors, which tell far more than its judgements.
        """
        features, known = self._features, self._targets
        progress = functools.partial(self._options.progress, "salience, on minilm's reading")
        log_odds, every = SmallReader(small).judge(features), np.ones(len(known), dtype=bool)
        reading = CarefulReader(careful, base).read(features, log_odds, every, progress)
        taught, hints = expit(reading.log_odds), np.full((len(known), WIDTH), np.nan)
        if reading.vectors:
            projected = np.vstack(list(map(Head(careful).projected, reading.vectors)))
            centred = projected - projected.mean(axis=0)
            hints[reading.rows] = centred / (centred.std() or 1)
        # Only labels are softened: the careful reader has seen too few references.
        share = np.zeros_like(known)
        share[self._is_labelled[self.batch.thread], :SUMMARY] = _TEACHER
        mixed = np.where(np.isnan(known), taught, known + share * (taught - known))
        return np.hstack([mixed, hints])

    def _keep_what_references_do_not_tell(self) -> None:
        """Holds the model to what it thought of noise and leaning, unless a summary quotes it."""
        before = expit(SmallReader(self._start).judge(self._features))
        before[:, NOISE] *= 1 - np.nan_to_num(self._targets[:, POINT])
        for column in (NOISE, LEANS):
            is_unknown = np.isnan(self._targets[:, column])
            self._targets[is_unknown, column] = before[is_unknown, column]

    def _nearness(self, model: StoredModel) -> dict[str, np.ndarray]:
        """The weights of the encoders that the settings name. Auto-encoders are fitted together."""
        settings, fitted = self._settings, dict[str, np.ndarray]()
        # MiniLM's cosines stand in for other pretrained encoders'. Its folder has no ONNX for them.
        has_vectors = settings.encoder == "minilm" or (settings.encoder and not self._minilm)
        groups = [auto_encoders_in(settings), [PRETRAINED] if has_vectors else []]
        if not any(groups):
            return fitted
        is_drawn, (known,) = np.zeros_like(self.is_known), self.is_known.nonzero()
        is_drawn[np.random.default_rng(0).permutation(known)[:_NEARNESS_THREADS]] = True
        batch = Batch(list(compress(self.batch.threads, is_drawn)), settings.language, True)
        rows, encoders = is_drawn[self.batch.thread], Encoders(settings)
        log_odds = SmallReader(model).judge(self._features)[rows]
        for names in filter(None, groups):
            near = np.hstack([nearness(batch, encoders[name].encode(batch)) for name in names])
            weights = np.split(fit_nearness(near, log_odds, self._targets[rows]), len(names))
            fitted |= {f"nearness.{name}": each for name, each in zip(names, weights, strict=True)}
        return fitted
