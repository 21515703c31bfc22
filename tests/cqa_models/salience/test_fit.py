"""Fitting, on invented threads whose references follow a known rule, and on the gold sets."""

import random
from dataclasses import replace

import numpy as np
import pytest

from cqa_models import Answer, CqaError, Settings, Summarizer, Thread
from cqa_models.salience.fit import cross_validate, fit
from cqa_models.salience.model import NAME, SHIPPED
from cqa_models.store import StoredModel
from transforms.dumps.plain import read_threads

WORDS = 6


def invented(count, wanted, seed=0):
    """Threads of one answer of three sentences, of which the reference is number `wanted`."""
    rng = random.Random(seed)
    threads = []
    for number in range(count):
        sentences = [
            " ".join(f"W{rng.randrange(10**6)}x" for _ in range(WORDS)) + "." for _ in range(3)
        ]
        answer = Answer.from_text("1", "\n".join(sentences))
        threads.append(Thread(str(number), "Why?", (answer,), references=(sentences[wanted],)))
    return threads


def test_a_model_in_the_models_folder_replaces_the_shipped_one_each_time_it_is_fitted(tmp_path):
    for wanted in (2, 1):
        fit([(invented(30, wanted), WORDS)], Settings()).save(tmp_path / NAME)
        unseen = invented(5, wanted, seed=1)
        summaries = Summarizer(models=tmp_path, words=WORDS).summarize_threads(unseen)
        assert [each.text for each in summaries] == [each.references[0] for each in unseen]


def test_a_set_is_scored_by_a_model_that_never_saw_it():
    gold = [(invented(40, 2), WORDS), (invented(5, 0, seed=1), WORDS)]
    large, small = cross_validate(gold, Settings())
    assert large == {"by_thread": [1] * 40, "other_sets": [0] * 40}
    assert small["other_sets"] == [0] * 5


def test_a_thread_is_scored_by_a_model_that_never_saw_it():
    threads = invented(1, 0) + invented(1, 2, seed=1)
    assert cross_validate([(threads, WORDS)], Settings()) == [{"by_thread": [0, 0]}]


def test_a_thread_with_a_reference_and_no_prose_scores_zero():
    threads = [*invented(10, 1), Thread("", "Why?", (), references=("Oil it.",))]
    assert cross_validate([(threads, WORDS)], Settings()) == [{"by_thread": [1] * 10 + [0]}]


def test_too_little_gold_is_an_error():
    with pytest.raises(CqaError, match="references"):
        fit([([replace(invented(1, 0)[0], references=())], WORDS)], Settings())
    with pytest.raises(CqaError, match="two threads"):
        cross_validate([(invented(1, 0), WORDS)], Settings())


def test_a_model_that_cannot_serve_says_what_to_do(tmp_path):
    model = fit([(invented(5, 0), WORDS)], Settings())
    model.save(tmp_path / "plain" / NAME)
    replace(model, config={"features": 0}).save(tmp_path / "old" / NAME)
    with pytest.raises(CqaError, match="without an encoder"):
        Summarizer(models=tmp_path / "plain", encoder="minilm").summarize("Why?", ["Oil it."])
    with pytest.raises(CqaError, match="another release"):
        Summarizer(models=tmp_path / "old").summarize("Why?", ["Oil it."])


@pytest.fixture(scope="module")
def gold(real_data):
    limits = {"sosum": 100, "mediqa_validation": 190, "answersumm_validation": 45}
    return [
        (list(read_threads(str(real_data / "gold" / f"{name}.jsonl"))), words)
        for name, words in limits.items()
    ]


def test_the_shipped_weights_are_what_fitting_gives(gold):
    shipped = StoredModel.load(SHIPPED / NAME).arrays
    for name, weights in fit(gold, Settings()).arrays.items():
        np.testing.assert_allclose(shipped[name], weights, atol=1e-3)


def test_cross_validated_scores_keep_their_level(gold):
    sosum, mediqa, answersumm = (each["by_thread"] for each in cross_validate(gold, Settings()))
    assert np.mean(sosum, where=[len(thread.answers) >= 3 for thread in gold[0][0]]) > 0.515
    assert np.mean(mediqa) > 0.41
    assert np.mean(answersumm) > 0.11
