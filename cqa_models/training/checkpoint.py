"""A network's training state as one file, replaced in one step so that a kill cannot tear it."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import safetensors.numpy


class Checkpoint:
    """The last state of the training that `identity` describes. Another's state is never read."""

    def __init__(self, folder: Path, identity: str) -> None:
        self._file = folder / f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}.safetensors"

    def load(self) -> dict[str, np.ndarray] | None:
        """The arrays last saved, if any were and they can be read."""
        try:
            return safetensors.numpy.load_file(self._file)
        except (OSError, safetensors.SafetensorError):
            return None

    def save(self, arrays: Mapping[str, np.ndarray]) -> None:
        """Replaces what was saved before."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        partial = self._file.with_suffix(".partial")
        safetensors.numpy.save_file(dict(arrays), partial)
        partial.replace(self._file)

    def clear(self) -> None:
        """Removes this checkpoint, and any that other trainings of the model left."""
        shutil.rmtree(self._file.parent, ignore_errors=True)
