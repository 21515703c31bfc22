"""The pretrained encoder. Nothing is downloaded: tests of the model need it in the cache."""

import json
import sys

import numpy as np
import pandas as pd
import pytest

from cqa_models import Answer, CqaError, Settings, Summarizer, Thread
from cqa_models.arrays import unit_rows
from cqa_models.encoders import minilm
from pipelines import cli

hub = pytest.importorskip("huggingface_hub")

QUESTION = "How do I stop a door from squeaking?"
ANSWERS = ["Bananas ripen faster inside a paper bag.", "Lubricating the hinges ends the noise."]


@pytest.fixture(autouse=True)
def no_connection(monkeypatch):
    def refuse(*_):
        raise ConnectionError

    monkeypatch.setattr(hub, "hf_hub_download", refuse)


@pytest.fixture
def folder(tmp_path):
    for file in ("onnx/model.onnx", "tokenizer.json"):
        cached = hub.try_to_load_from_cache(minilm.DEFAULT_MODEL, file)
        if not isinstance(cached, str):
            pytest.skip(f"needs {minilm.DEFAULT_MODEL} in the Hugging Face cache")
        (tmp_path / file.removeprefix("onnx/")).symlink_to(cached)
    return tmp_path


@pytest.mark.parametrize("method", ["minilm", "salience"])
def test_the_cached_model_and_its_folder_find_an_answer_that_shares_no_word(folder, method):
    cached, local = (
        Summarizer(method, encoder=encoder, sentences=1).summarize(QUESTION, ANSWERS)
        for encoder in ("minilm", folder)
    )
    assert cached.text == local.text == ANSWERS[1]
    # For `salience`, the name is the careful reader, and a folder of ONNX only gives cosines.
    assert (cached == local) == (method == "minilm")


def test_a_vector_does_not_depend_on_its_batch(folder):
    model = minilm.load(Settings(encoder=folder)).model
    texts = [QUESTION, *ANSWERS, "Oil it.", "Wax it.", "", "word " * 5000, "\ud800"]
    together = model.encode(texts)
    np.testing.assert_array_equal(together, [model.encode([text])[0] for text in texts])
    assert np.linalg.norm(unit_rows(together), axis=1) == pytest.approx(1)


def test_a_summary_does_not_depend_on_its_batch(folder):
    answers = tuple(Answer.from_text("1", text) for text in ANSWERS)
    threads = [Thread("1", QUESTION, answers), Thread("2", "?", ()), Thread("3", "Fruit?", answers)]
    summarize = Summarizer(encoder=folder).summarize_threads
    assert summarize(threads) == [summarize([thread])[0] for thread in threads]


def test_a_model_that_cannot_be_had_says_so(tmp_path):
    with pytest.raises(CqaError, match="check the name and the connection"):
        minilm.load(Settings(encoder="nobody/nothing"))
    with pytest.raises(CqaError, match=r"needs .*model\.onnx"):
        minilm.load(Settings(encoder=tmp_path))
    for file in ("model.onnx", "tokenizer.json"):
        (tmp_path / file).write_text("cut off")
    with pytest.raises(CqaError, match="not a whole sentence model"):
        minilm.load(Settings(encoder=tmp_path))


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(CqaError, match=r"cqa-summarizer\[minilm\]"):
        minilm.load(Settings(encoder="minilm"))


def test_each_encoder_of_a_comparison_is_a_row_with_its_own_vectors(folder, tmp_path, monkeypatch):
    (other := tmp_path / "other").mkdir()
    for file in ("model.onnx", "tokenizer.json"):
        (other / file).symlink_to(folder / file)
    row = {"question": QUESTION, "answers": ANSWERS, "references": ANSWERS[1:]}
    (other / "gold.jsonl").write_text(json.dumps(row))
    monkeypatch.chdir(tmp_path)
    loaded, load = [], minilm.load
    monkeypatch.setattr(minilm, "load", lambda given: loaded.append(given.encoder) or load(given))
    words = "compare other/gold.jsonl:1s --method=tfidf --encoder=minilm --encoder=other --output=o"
    assert cli.run(words.split()) == 0
    scores = pd.read_parquet("o/scores").set_index("method").rouge1_f
    assert (scores["minilm"], scores["other"], set(loaded)) == (1, 1, {"minilm", str(other)})
