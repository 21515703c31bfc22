"""Each reader as it summarizes, against the same weights as they were trained."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from cqa_models import CqaError, Summarizer
from cqa_models.batch import Batch
from cqa_models.salience import careful
from cqa_models.salience.base_model import MiniLm
from cqa_models.salience.features import Features
from cqa_models.salience.head import pooled
from cqa_models.salience.model import CAREFUL, SHIPPED
from cqa_models.salience.passages import PASSAGE_TOKENS, WordPieces
from cqa_models.salience.small import SmallReader
from cqa_models.salience.tokens import Lexicon
from cqa_models.salience.training import descent
from cqa_models.salience.training.minilm import MiniLmEncoder
from cqa_models.salience.training.small import SmallEncoder
from cqa_models.salience.training.trainer import Trainer, words_by_thread
from cqa_models.store import StoredModel
from pipelines.cli.demo import SAMPLE
from transforms import read_threads

THREADS = np.arange(4)


@pytest.fixture(scope="module")
def features():
    return Features(Batch(read_threads(SAMPLE / "threads.xml")[: len(THREADS)], code_rows=True))


def as_trained(model, encoder, inputs, features):
    targets = np.zeros((len(features.batch), 6))
    examples = Trainer(features, 0, print).examples(model, THREADS, inputs, targets)
    return descent.predict(encoder, dict(model.arrays), examples)


def test_pooling_is_a_mean_and_a_sum_that_fades():
    tokens = np.array([[2.0], [4.0], [6.0]])
    assert pooled(tokens, np.array([0, 2, 3])).tolist() == [[3, 2 / 2 + 4 / 4], [6, 3]]


def test_the_small_reader_in_numpy_is_the_one_in_tensorflow(features):
    model = StoredModel.load(SHIPPED)
    inputs = words_by_thread(features, Lexicon(model.config["words"]), THREADS)
    wanted = as_trained(model, SmallEncoder(), inputs, features)
    np.testing.assert_allclose(SmallReader(model).judge(features), wanted, atol=1e-3)


def test_the_careful_reader_in_onnx_is_the_one_in_tensorflow(features, minilm):
    model, pieces = StoredModel.load(SHIPPED / CAREFUL), WordPieces(minilm.tokenizer_file)
    inputs = [list(pieces.passages(features, features.batch.rows(each))) for each in THREADS]
    assert max(len(each.ids) for passages in inputs for each in passages) <= PASSAGE_TOKENS
    wanted = as_trained(model, MiniLmEncoder(minilm.weights()), inputs, features)
    every, nothing = np.ones(len(wanted), dtype=bool), np.zeros_like(wanted)
    exact, rounded = (
        careful.CarefulReader(model, minilm, each).read(features, nothing, every).log_odds
        / careful.SAY
        for each in (True, False)
    )
    np.testing.assert_allclose(exact, wanted, atol=5e-3)
    assert np.abs(expit(rounded) - expit(wanted)).mean() < 0.03


def test_features_are_found_by_name_so_a_model_need_not_know_them_all(features):
    model = StoredModel.load(SHIPPED)
    names, arrays = model.config["features"], dict(model.arrays)
    # Without its first feature and with the others reversed, it is the model with that one idle.
    fewer = {name: arrays[name][:0:-1] for name in ("head.features", "mean", "spread")}
    older = StoredModel("salience", {**model.config, "features": names[:0:-1]}, arrays | fewer)
    arrays["head.features"] = arrays["head.features"] * (np.arange(len(names)) > 0)[:, None]
    wanted = SmallReader(replace(model, arrays=arrays)).judge(features)
    np.testing.assert_allclose(SmallReader(older).judge(features), wanted, atol=1e-9)

    later = replace(model, config={**model.config, "features": ["mood", *names[1:]]})
    with pytest.raises(CqaError, match="later release"):
        SmallReader(later).judge(features)


def test_a_folder_with_minilm_is_the_careful_reader_and_does_not_depend_on_the_batch(
    features, minilm, tmp_path
):
    assert MiniLm.named(tmp_path) is None
    for path in (minilm.weights_file, minilm.tokenizer_file):
        (tmp_path / path.name).symlink_to(path)
    threads = features.batch.threads
    alone = [Summarizer(encoder=tmp_path).summarize_threads([each])[0] for each in threads]
    assert alone == Summarizer(encoder="minilm").summarize_threads(threads)
    assert alone != Summarizer().summarize_threads(threads)


def test_a_careful_reader_that_was_fitted_on_the_first_base_keeps_that_base(features, tmp_path):
    hub, name = pytest.importorskip("huggingface_hub"), "sentence-transformers/all-MiniLM-L6-v2"
    if not isinstance(hub.try_to_load_from_cache(name, "model.safetensors"), str):
        pytest.skip(f"needs {name} in the Hugging Face cache")
    shipped = StoredModel.load(SHIPPED / CAREFUL)
    six = {n: each for n, each in shipped.arrays.items() if not re.match(r"update\.[67]", n)}
    StoredModel.load(SHIPPED).save(tmp_path / "salience")
    first = StoredModel("salience", {"features": shipped.config["features"]}, six)
    first.save(tmp_path / "salience" / CAREFUL)

    assert MiniLm.named("minilm", first) == MiniLm.published(name)
    folder, threads = MiniLm.published(name).weights_file.parent, features.batch.threads
    assert MiniLm.named(folder, shipped) is None
    by_name, by_folder = (Summarizer(encoder=e, models=tmp_path) for e in ("minilm", folder))
    assert by_name.summarize_threads(threads) == by_folder.summarize_threads(threads)


def test_the_careful_reader_leaves_other_languages_to_the_small_one(minilm):
    thread = "¿Por qué mi pan queda denso?", ["La levadura está muerta. Compra levadura fresca."]
    assert Summarizer(encoder="minilm").summarize(*thread) == Summarizer().summarize(*thread)


@pytest.mark.parametrize("folder", [SHIPPED, SHIPPED / CAREFUL])
def test_each_reader_ships_within_five_megabytes(folder):
    assert 0 < sum(path.stat().st_size for path in folder.glob("*.*")) < 5_000_000
