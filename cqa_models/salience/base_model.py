"""A MiniLM's published weights and tokenizer, from Hugging Face or from a folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import safetensors.numpy

from cqa_models.arrays import unit_rows
from cqa_models.encoders.minilm import fetched, needing_extra
from cqa_models.errors import CqaError
from cqa_models.store import StoredModel

# A MiniLM of twelve layers, trained further to match questions with passages.
NAME = "intfloat/e5-small-v2"
# Its later layers cost time, and add nothing to this task.
LAYERS, HEADS, WIDTH = 8, 12, 384
# A layer's matrices by our names, with the published ones that each is made of.
MATRICES = {
    "attention": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}

_FILES = ("model.safetensors", "tokenizer.json")
_TABLES = {
    "words": "embeddings.word_embeddings.weight",
    "places": "embeddings.position_embeddings.weight",
    "sides": "embeddings.token_type_embeddings.weight",
}
_NORMS = {"mix": "attention.output", "narrow": "output"}
# The base of a stored reader that names none.
_FIRST_NAME = "sentence-transformers/all-MiniLM-L6-v2"
# The sum of one bias tells a published model from others of its shape.
_BIAS, _BIAS_SUMS = "encoder.layer.5.output.LayerNorm.bias", {NAME: 1.2837, _FIRST_NAME: 7.2105}


@dataclass(frozen=True)
class MiniLm:
    """The files of the model that the careful reader is an update of."""

    weights_file: Path
    tokenizer_file: Path

    @classmethod
    def published(cls, name: str = NAME) -> "MiniLm":
        """The model on Hugging Face."""
        with needing_extra():
            return cls(*(fetched(name, file) for file in _FILES))

    @classmethod
    def named(cls, encoder: object, reader: StoredModel | None = None) -> "MiniLm | None":
        """The base of that reader or of a new one, if `--encoder` names it or a folder of it."""
        name = reader.config.get("base", _FIRST_NAME) if reader else NAME
        if name not in _BIAS_SUMS:
            raise CqaError(
                f"the careful reader is an update of {name}, which a later release reads"
            )
        if not (folder := Path(str(encoder))).is_dir():
            return cls.published(name) if encoder in ("minilm", name) else None
        try:
            with safetensors.safe_open(folder / _FILES[0], "numpy") as stored:
                is_it = abs(stored.get_tensor(_BIAS).sum() - _BIAS_SUMS[name]) < 1e-3
        except (OSError, safetensors.SafetensorError):
            return None
        is_whole = is_it and (folder / _FILES[1]).is_file()
        return cls(*(folder / file for file in _FILES)) if is_whole else None

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        """Its word pieces and their ids, the commoner words first."""
        ids: dict[str, int] = json.loads(self.tokenizer_file.read_bytes())["model"]["vocab"]
        return ids

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        """Those of these words of its vocabulary, at length 1 and then centred: [words, WIDTH]."""
        with safetensors.safe_open(self.weights_file, "numpy") as stored:
            table = stored.get_tensor(_TABLES["words"])
        vectors = unit_rows(table[[self.vocabulary[word] for word in words]])
        return vectors - vectors.mean(axis=0)

    def weights(self) -> dict[str, np.ndarray]:
        """By our names. A matrix is [inputs, outputs]."""
        stored = safetensors.numpy.load_file(self.weights_file)
        weights = {ours: stored[theirs] for ours, theirs in _TABLES.items()}
        norms = {"norm": "embeddings"}
        for layer in range(LAYERS):
            prefix = f"encoder.layer.{layer}"
            if f"{prefix}.output.dense.bias" not in stored:
                break
            for name, parts in MATRICES.items():
                for ours, theirs in {"": "weight", ".bias": "bias"}.items():
                    arrays = [stored[f"{prefix}.{part}.{theirs}"].T for part in parts]
                    weights[f"{layer}.{name}{ours}"] = np.hstack(arrays)
            norms |= {f"{layer}.{name}.norm": f"{prefix}.{part}" for name, part in _NORMS.items()}
        for ours, theirs in norms.items():
            weights[f"{ours}.scale"] = stored[f"{theirs}.LayerNorm.weight"]
            weights[f"{ours}.bias"] = stored[f"{theirs}.LayerNorm.bias"]
        return weights
