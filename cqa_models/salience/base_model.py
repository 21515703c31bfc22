"""MiniLM's published weights and tokenizer, from Hugging Face or from a folder."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy

from cqa_models.encoders.minilm import fetched, needing_extra

NAME = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, HEADS, WIDTH = 6, 12, 384
# A layer's matrices by our names, with the published ones that each is made of.
MATRICES = {
    "attention": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}

_FILES = ("model.safetensors", "tokenizer.json")
_TABLES = {"words": "word", "places": "position", "sides": "token_type"}
_NORMS = {"mix": "attention.output", "narrow": "output"}
# The sum of the published model's last bias, which tells it from others of its shape.
_LAST_BIAS, _LAST_BIAS_SUM = "encoder.layer.5.output.LayerNorm.bias", 7.2105


@dataclass(frozen=True)
class MiniLm:
    """The files of the model that the careful reader is an update of."""

    weights_file: Path
    tokenizer_file: Path

    @classmethod
    def published(cls) -> "MiniLm":
        """The model on Hugging Face."""
        with needing_extra():
            return cls(*(fetched(NAME, file) for file in _FILES))

    @classmethod
    def named(cls, encoder: object) -> "MiniLm | None":
        """The model if `--encoder` names it, or a folder that holds it, and otherwise None."""
        folder = Path(str(encoder))
        if not folder.is_dir():
            return cls.published() if encoder in ("minilm", NAME) else None
        try:
            with safetensors.safe_open(folder / _FILES[0], "numpy") as stored:
                is_it = abs(stored.get_tensor(_LAST_BIAS).sum() - _LAST_BIAS_SUM) < 1e-3
        except (OSError, safetensors.SafetensorError):
            return None
        is_whole = is_it and (folder / _FILES[1]).is_file()
        return cls(*(folder / file for file in _FILES)) if is_whole else None

    def weights(self) -> dict[str, np.ndarray]:
        """By our names. A matrix is [inputs, outputs]."""
        stored = safetensors.numpy.load_file(self.weights_file)
        weights = {ours: stored[f"embeddings.{n}_embeddings.weight"] for ours, n in _TABLES.items()}
        norms = {"norm": "embeddings"}
        for layer in range(LAYERS):
            prefix = f"encoder.layer.{layer}"
            for name, parts in MATRICES.items():
                for ours, theirs in {"": "weight", ".bias": "bias"}.items():
                    arrays = [stored[f"{prefix}.{part}.{theirs}"].T for part in parts]
                    weights[f"{layer}.{name}{ours}"] = np.hstack(arrays)
            norms |= {f"{layer}.{name}.norm": f"{prefix}.{part}" for name, part in _NORMS.items()}
        for ours, theirs in norms.items():
            weights[f"{ours}.scale"] = stored[f"{theirs}.LayerNorm.weight"]
            weights[f"{ours}.bias"] = stored[f"{theirs}.LayerNorm.bias"]
        return weights
