"""The fitted model: the shipped one, or the one in a `models` folder."""

import functools
from pathlib import Path

from cqa_models.evidence import Evidence
from cqa_models.models_folder import DESCRIPTION, SALIENCE, is_collapsed
from cqa_models.salience import migration
from cqa_models.salience.base_model import MiniLm
from cqa_models.salience.careful import CarefulReader
from cqa_models.salience.features import Features
from cqa_models.salience.judged import Judged
from cqa_models.salience.nearness import nearness
from cqa_models.salience.small import SmallReader
from cqa_models.settings import Settings
from cqa_models.store import StoredModel, has_model

SHIPPED = Path(__file__).parent / "weights" / SALIENCE
AUTO_ENCODERS = ("ae", "lstm-ae")
# The encoder that `--encoder` names, whichever it is.
PRETRAINED = "minilm"
# The careful reader's folder, inside the small one's.
CAREFUL = "minilm"


def judge(evidence: Evidence, settings: Settings) -> Judged:
    """The relevance of `salience`, worked out once for all of a comparison's configurations."""
    return evidence.once(Judged, lambda: _judged(evidence, settings))


def _judged(evidence: Evidence, settings: Settings) -> Judged:
    features, model = Features(evidence.batch), _model_for(settings)
    log_odds, encoders = model.small.judge(features), auto_encoders_in(settings)
    careful = model.careful(name) if (name := settings.encoder_name) else None
    if settings.encoder is not None and not careful:
        encoders.append(PRETRAINED)
    for encoder in encoders:
        if (weights := model.stored.arrays.get(f"nearness.{encoder}")) is not None:
            log_odds += nearness(evidence.batch, evidence.vectors(encoder)) @ weights
    if careful:
        log_odds = careful.revise(features, log_odds)
    if model.linear:
        log_odds += model.linear.correction(features, evidence, settings)
    return Judged(features, log_odds, model.seen)


def auto_encoders_in(settings: Settings) -> list[str]:
    """Those that the settings' models folder has, unless they collapsed."""
    models = Path(settings.models) if settings.models else None
    there = [Path(str(models), n, DESCRIPTION) for n in AUTO_ENCODERS if has_model(models, n)]
    return [path.parent.name for path in there if _is_sound(path, path.stat().st_mtime_ns)]


@functools.lru_cache(maxsize=8)
def _is_sound(description: Path, written: int) -> bool:
    return not is_collapsed(description.read_bytes())


class _Model:
    """A `salience` folder. What it has no weights for, it takes from the shipped one."""

    def __init__(self, folder: Path) -> None:
        stored, self.linear = StoredModel.load(folder), None
        if migration.is_linear(stored):
            stored, self.linear = StoredModel.load(SHIPPED), migration.LinearModel(stored)
        self.stored, self.small = stored, SmallReader(stored)
        self.seen = frozenset(stored.arrays["seen"].tolist() if "seen" in stored.arrays else ())
        self._careful_folder = (folder if has_model(folder, CAREFUL) else SHIPPED) / CAREFUL
        self.careful = functools.lru_cache(maxsize=2)(self._careful)

    def _careful(self, encoder: str) -> CarefulReader | None:
        base = MiniLm.named(encoder, stored := StoredModel.load(self._careful_folder))
        return CarefulReader(stored, base) if base else None


def _model_for(settings: Settings) -> _Model:
    if settings.models is None or not has_model(Path(settings.models), SALIENCE):
        return _load(SHIPPED, 0)
    folder = Path(settings.models, SALIENCE).resolve()
    return _load(folder, (folder / DESCRIPTION).stat().st_mtime_ns)


@functools.lru_cache(maxsize=4)
def _load(folder: Path, written: int) -> _Model:
    """`written` is in the cache's key, so that a refit into the same folder is seen."""
    return _Model(folder)
