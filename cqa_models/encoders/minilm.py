"""A pretrained sentence model, run by ONNX Runtime: the mean of its last layer's token vectors."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqa_models.arrays import Floats
from cqa_models.batch import Batch
from cqa_models.encoders import Encoder
from cqa_models.errors import CqaError
from cqa_models.settings import Settings, TextEncoder

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_NETWORK_FILES = ("onnx/model.onnx", "model.onnx")
_TOKENIZER_FILE = "tokenizer.json"
_MAX_TOKENS = 128
_MAX_CHARACTERS = 20 * _MAX_TOKENS
_TOKENS_A_CALL = 2048


def load(settings: Settings) -> Encoder:
    """`settings.encoder`: `minilm`, a Hugging Face name, a folder or an object."""
    if not isinstance(settings.encoder, str | os.PathLike | None):
        return _OfTexts(settings.encoder)
    name = settings.encoder_name or "minilm"
    with needing_extra():
        return _OfTexts(SentenceModel(*_files(DEFAULT_MODEL if name == "minilm" else name)))


@dataclass(frozen=True)
class _OfTexts:
    model: TextEncoder

    def encode(self, batch: Batch) -> Floats:
        texts = [*batch.texts, *(thread.question for thread in batch.threads)]
        vectors = np.asarray(self.model.encode(texts), np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts):
            raise CqaError(
                f"the encoder gave {vectors.shape} for {len(texts)} texts, not a row each"
            )
        return vectors


@contextmanager
def needing_extra() -> Iterator[None]:
    """Names the extra to install, if a library is missing."""
    try:
        yield
    except ImportError as error:
        raise CqaError(
            f"a pretrained encoder needs {error.name}: pip install 'cqa-summarizer[minilm]'"
        ) from error


class SentenceModel:
    """A transformer in ONNX form, and its tokenizer."""

    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Beam's workers are the parallelism.
        try:
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
            rules = Tokenizer.from_file(tokenizer)
            rules.padding, rules.truncation = None, Truncation(_MAX_TOKENS)
            self._tokenizer = rules.compile()
        except Exception as error:  # Neither library has an error class of its own to catch.
            reason = str(error).partition("\n")[0]
            raise CqaError(f"{tokenizer.parent} is not a whole sentence model: {reason}") from error
        self._inputs = [each.name for each in self._session.get_inputs()]

    def encode(self, texts: Sequence[str]) -> Floats:
        """[texts, dimensions]. Only texts of one length run together, so none is padded."""
        ids = [list(self._tokenizer.encode(_readable(text)).ids) or [0] for text in texts]
        by_length = defaultdict(list)
        for row, tokens in enumerate(ids):
            by_length[len(tokens)].append(row)
        vectors: dict[int, Floats] = {}
        for length, rows in by_length.items():
            step = _TOKENS_A_CALL // length
            for start in range(0, len(rows), step):
                part = rows[start : start + step]
                vectors.update(zip(part, self._run([ids[row] for row in part]), strict=True))
        return np.array([vectors[row] for row in range(len(ids))])

    def _run(self, ids: list[list[int]]) -> Floats:
        tokens = np.array(ids, dtype=np.int64)
        known = {"input_ids": tokens, "attention_mask": np.ones_like(tokens)}
        feed = {name: known.get(name, np.zeros_like(tokens)) for name in self._inputs}
        vectors: Floats = self._session.run(None, feed)[0].mean(axis=1)
        return vectors


def _readable(text: str) -> str:
    """The start of the text, without the lone surrogates that the tokenizer refuses."""
    return text[:_MAX_CHARACTERS].encode(errors="ignore").decode()


def _files(name: str) -> tuple[Path, Path]:
    """The network and the tokenizer: in a folder, else in the cache, else downloaded."""
    folder = Path(name)
    if not folder.is_dir():
        return fetched(name, _NETWORK_FILES[0]), fetched(name, _TOKENIZER_FILE)
    networks = [folder / file for file in _NETWORK_FILES if (folder / file).is_file()]
    if not networks or not (folder / _TOKENIZER_FILE).is_file():
        raise CqaError(f"{name} needs {' or '.join(_NETWORK_FILES)}, and {_TOKENIZER_FILE}")
    return networks[0], folder / _TOKENIZER_FILE


def fetched(name: str, file: str) -> Path:
    """A file of a model on Hugging Face. One that is in the cache needs no connection."""
    import huggingface_hub

    try:
        cached = huggingface_hub.try_to_load_from_cache(name, file)
        return Path(
            cached if isinstance(cached, str) else huggingface_hub.hf_hub_download(name, file)
        )
    except Exception as error:  # The hub's errors vary with its HTTP library.
        raise CqaError(
            f"the encoder {name} is not a folder, and its {file} could not be had from "
            f"huggingface.co ({type(error).__name__}): check the name and the connection"
        ) from error
