"""The fitted weights: a linear model of how much of a sentence a person's summary would have."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqa_models.arrays import Floats, unit_rows
from cqa_models.batch import Batch
from cqa_models.errors import CqaError
from cqa_models.evidence import Evidence
from cqa_models.models_folder import DESCRIPTION
from cqa_models.salience.features import Features, centred, similarities
from cqa_models.salience.wording import TOKENS
from cqa_models.settings import Settings
from cqa_models.store import StoredModel, has_model
from cqa_models.thread import Thread

NAME = "salience"
# Raised whenever a feature or a cue changes, since older weights then mean something else.
FEATURE_VERSION = 3
SHIPPED = Path(__file__).parent / "weights"
PLAIN, ENCODED = "plain", "encoded"

_SAME_ENCODER = 0.98


@dataclass(frozen=True)
class Weights:
    """One weight for each of the features of the same name, and `words` for each token."""

    measures: Floats
    cues: Floats
    words: Floats

    @classmethod
    def of(cls, model: StoredModel, head: str) -> "Weights":
        """The weights of a stored model, for use without an encoder or with one."""
        words = np.zeros(2 * TOKENS)
        words[model.arrays["tokens"]] = model.arrays[f"{head}.words"]
        return cls(model.arrays[f"{head}.measures"], model.arrays[f"{head}.cues"], words)

    def score(self, features: Features) -> Floats:
        """[sentences]"""
        wording = features.wording
        words = np.add.reduceat(self.words.take(wording.token), wording.starts)
        words = words / np.sqrt(wording.counts) + self.words[features.first_tokens]
        scores: Floats = features.measures.dot(self.measures) + features.cues.dot(self.cues) + words
        return scores


class Model:
    """Weights for use without an encoder and, if it was fitted with one, for use with one."""

    def __init__(self, stored: StoredModel) -> None:
        if stored.config.get("features") != FEATURE_VERSION:
            raise CqaError("this salience model was fitted by another release: run `cqa fit` again")
        self._arrays = stored.arrays
        heads = (PLAIN, ENCODED) if "probe" in stored.arrays else (PLAIN,)
        self._weights = {head: Weights.of(stored, head) for head in heads}

    def score(self, features: Features, evidence: Evidence, settings: Settings) -> Floats:
        """How far each sentence is above its thread's mean, mostly within ±0.4: [sentences]."""
        batch = features.batch
        if settings.encoder is None:
            return centred(self._weights[PLAIN].score(features), batch)
        if ENCODED not in self._weights:
            raise CqaError(
                "this salience model was fitted without an encoder: "
                "leave out --encoder, or run `cqa fit` again with it"
            )
        vectors = evidence.vectors("minilm")
        scores = self._weights[ENCODED].score(features)
        scores += similarities(batch, vectors) @ self._arrays["similarities"]
        # Cosines mean much the same in any encoder, but single dimensions only in the fitted one.
        here, fitted = probe(evidence), self._arrays["probe"]
        if here.shape == fitted.shape and here @ fitted > _SAME_ENCODER:
            scores += unit_rows(vectors[: len(batch)].astype(float)) @ self._arrays["dimensions"]
        return centred(scores, batch)


def probe(evidence: Evidence) -> Floats:
    """The vector of one fixed question, which tells an encoder by what it does and not by name."""
    batch = Batch([Thread("", "Which model is this, and how does it read a sentence?", ())])
    return unit_rows(evidence.encoders["minilm"].encode(batch)[0])


def model_for(settings: Settings) -> Model:
    """The model in the settings' `models` folder, or else the shipped one."""
    if settings.models is None or not has_model(Path(settings.models), NAME):
        return _load(SHIPPED, 0)
    models = Path(settings.models).resolve()
    return _load(models, (models / NAME / DESCRIPTION).stat().st_mtime_ns)


@functools.lru_cache(maxsize=4)
def _load(models: Path, written: int) -> Model:
    """`written` is in the cache's key, so that a refit into the same folder is seen."""
    return Model(StoredModel.load(models / NAME))
