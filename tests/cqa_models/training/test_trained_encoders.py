import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from cqa_models import CqaError, Settings, Summarizer
from cqa_models.arrays import unit_rows
from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.methods import MODELS


@pytest.fixture(scope="module")
def encoders(trained):
    return Encoders(Settings(models=trained))


@pytest.mark.parametrize("name", MODELS)
def test_a_question_is_nearest_to_its_own_answers_though_they_share_no_word(encoders, unseen, name):
    batch = Batch(unseen)
    vectors = unit_rows(encoders[name].encode(batch))
    nearest = (vectors[len(batch) :] @ vectors[: len(batch)].T).argmax(axis=1)
    assert (batch.thread[nearest] == np.arange(len(unseen))).sum() >= 7


@pytest.mark.parametrize("name", MODELS)
def test_a_vector_does_not_depend_on_its_batch(encoders, unseen, name):
    alone = Batch(unseen[:1])
    crowd = Batch([*unseen[1:] * 12, unseen[0]])
    own = crowd.owners == len(crowd.threads) - 1
    np.testing.assert_array_equal(encoders[name].encode(alone), encoders[name].encode(crowd)[own])


@pytest.mark.parametrize("method", ["word2vec", "mix", "doc2vec-sparse", "cnn-sparse"])
def test_odd_text_gets_finite_scores(trained, method):
    summarizer = Summarizer(method, models=trained)
    summary = summarizer.summarize("", ["It is.", "Unheard " * 100 + "words.", "これは文です。"])
    assert len(summary.sentences) == 3
    assert all(np.isfinite(sentence.score) for sentence in summary.sentences)


@pytest.mark.parametrize("name", MODELS)
def test_a_model_works_alone_in_another_folder(trained, encoders, unseen, tmp_path, name):
    shutil.copytree(trained / name, tmp_path / name)
    assert {file.suffix for file in (tmp_path / name).iterdir()} == {".json", ".safetensors"}
    copy = Encoders(Settings(models=tmp_path))[name]
    np.testing.assert_array_equal(copy.encode(Batch(unseen)), encoders[name].encode(Batch(unseen)))


@pytest.mark.parametrize("method", ["word2vec", "doc2vec-sparse"])
def test_another_process_gives_the_same_scores_without_tensorflow(trained, unseen, method):
    question, answers = unseen[0].question, [*unseen[0].answers[0].sentences, "Unheard words."]
    script = (
        "import sys, cqa_models, cqa_models.training\n"
        f"summarizer = cqa_models.Summarizer({method!r}, models={str(trained)!r})\n"
        f"print([each.score for each in summarizer.summarize{question, answers}.sentences])\n"
        "assert 'tensorflow' not in sys.modules"
    )
    salted = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=salted)
    here = Summarizer(method, models=trained).summarize(question, answers)
    assert json.loads(printed) == [sentence.score for sentence in here.sentences]


def test_expansion_favours_the_sentence_that_a_linked_article_echoes(trained, unseen, tmp_path):
    first, second = (thread.answers[0].sentences[0] for thread in unseen[:2])
    question = f"{first} {second}"

    def scores(title, text):
        articles = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl"
        articles.write_text(json.dumps({"title": title, "text": text}) + "\n")
        summarizer = Summarizer("cnn-sparse", models=trained, articles=articles)
        sentences = summarizer.summarize(question, [first, second]).sentences
        assert [sentence.text for sentence in sentences] == [first, second]
        return sentences[0].score - sentences[1].score

    linked = first.split()[1]
    assert scores(linked, first) > scores("Unmentioned", first) > scores(linked, second)


def test_a_missing_model_is_named(prepared):
    with pytest.raises(CqaError, match="needs a trained lstm-ae model"):
        Summarizer("lstm-ae", models=prepared / "models").summarize("Why?", ["Because."])


@pytest.mark.parametrize("method", ["word2vec", "doc2vec-sparse"])
def test_words_that_were_never_trained_on_still_match_the_question(trained, method):
    answers = ["Zebras gallop.", "Quokkas hop.", "Ibexes climb."]
    summary = Summarizer(method, models=trained, sentences=1).summarize("Do quokkas hop?", answers)
    assert summary.text == "Quokkas hop."
