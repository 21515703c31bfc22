"""A model on disk: a folder with a JSON description and its arrays. Loading runs no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from cqa_models.errors import CqaError, DamagedModelError
from cqa_models.models_folder import DESCRIPTION

FORMAT_VERSION = 1
_WEIGHTS = "weights.safetensors"
_DAMAGE = (OSError, ValueError, KeyError, TypeError, AttributeError, safetensors.SafetensorError)


@dataclass(frozen=True)
class StoredModel:
    """Everything that a model needs, word lists included."""

    kind: str
    config: Mapping[str, Any]
    arrays: Mapping[str, np.ndarray]

    def save(self, folder: Path) -> None:
        """Writes the folder. The description comes last, so a cut-off write is not a model."""
        folder.mkdir(parents=True, exist_ok=True)
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        (folder / _WEIGHTS).write_bytes(safetensors.numpy.save(arrays))
        description = {"format_version": FORMAT_VERSION, "kind": self.kind, **self.config}
        text = json.dumps(description, ensure_ascii=False, indent=0)
        (folder / DESCRIPTION).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "StoredModel":
        """Reads a folder that `save` wrote."""
        try:
            config = json.loads((folder / DESCRIPTION).read_bytes())
            version, kind = config.pop("format_version"), config.pop("kind")
            if version != FORMAT_VERSION:
                raise CqaError(
                    f"{folder} has model format {version}, and this release reads "
                    f"{FORMAT_VERSION}: upgrade cqa-summarizer"
                )
            return cls(kind, config, safetensors.numpy.load_file(folder / _WEIGHTS))
        except _DAMAGE as error:
            raise DamagedModelError(f"{folder} is damaged ({error}): train it again") from error


def has_model(models: Path | None, name: str) -> bool:
    """Whether a `models` folder holds the named model."""
    return models is not None and (models / name / DESCRIPTION).is_file()
