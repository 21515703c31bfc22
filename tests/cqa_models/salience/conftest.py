import pytest

from cqa_models.salience import base_model


@pytest.fixture(scope="session")
def minilm():
    """MiniLM's files. Nothing is downloaded: ./run_tests.sh puts them in the cache."""
    hub = pytest.importorskip("huggingface_hub")
    for file in ("model.safetensors", "tokenizer.json"):
        if not isinstance(hub.try_to_load_from_cache(base_model.NAME, file), str):
            pytest.skip(f"needs {base_model.NAME} in the Hugging Face cache")
    return base_model.MiniLm.named("minilm")
