"""Preparing, training and summarizing in one run folder."""

import shutil

import pytest

from cqa_models import Summarizer
from pipelines import cli
from pipelines.demo import SAMPLE
from transforms import read_threads

RUN = ["run", str(SAMPLE / "threads.xml"), "--method", "mix", "--words", "60"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    assert cli.run([*RUN, "--output", str(folder)]) == 0
    return folder


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "copy")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_run_leaves_its_results_and_nothing_else(trained):
    assert names(trained) == [
        *("examples", "models", "rejects", "report.html", "run.json", "sample.json"),
        *("summaries", "tensorboard"),
    ]
    assert names(trained / "models") == ["ae", "lstm-ae", "vocabulary", "word2vec"]
    assert 'alt="Training curves of lstm-ae"' in (trained / "report.html").read_text()


def test_copied_models_give_the_same_summaries_from_python(trained, folder, sample, rows):
    summarizer = Summarizer("mix", models=folder / "models", words=60)
    alone = [summarizer.summarize(t.question, t.answers, t.body).text for t in read_threads(sample)]
    assert [row["summary"] for row in rows(trained)] == alone


def test_a_rerun_does_not_train_again(cqa, folder, manifest, rows):
    before = manifest(folder)["stages"]
    cqa(*RUN, "--words", 20, "--output", folder)
    after = manifest(folder)["stages"]
    assert {name for name in after if after[name] != before[name]} == {"summarize"}
    assert max(row["words"] for row in rows(folder)) <= 20


def test_a_run_on_other_input_leaves_no_stale_models(cqa, folder, rows, tmp_path):
    (tmp_path / "in").write_text('{"question": "Why?", "answers": ["Because."]}')
    cqa("run", tmp_path / "in", "--method", "lead", "--output", folder)
    assert names(folder) == ["rejects", "report.html", "run.json", "sample.json", "summaries"]
    assert [row["summary"] for row in rows(folder)] == ["Because."]


def test_training_and_summarizing_keep_the_folders_other_models(cqa, folder, sample, manifest):
    cqa("train", folder, "--model", "doc2vec")
    cqa("summarize", sample, "--method", "doc2vec-sparse", "--output", folder)
    assert names(folder / "models") == ["ae", "doc2vec", "lstm-ae", "vocabulary", "word2vec"]
    assert manifest(folder)["counts"]["summarized"] == 36


def test_the_default_works_on_an_input_too_small_to_train_on(cqa, rows, tmp_path):
    (tmp_path / "in").write_text('{"question": "Why?", "answers": ["Oil the hinges."]}')
    said = cqa("run", tmp_path / "in", "--output", tmp_path / "o")
    assert "Going on without" in said.err
    assert [row["summary"] for row in rows(tmp_path / "o")] == ["Oil the hinges."]


def test_the_cnn_is_not_scored_on_what_it_was_fitted_to(
    cqa, sample, sample_references, rows, tmp_path
):
    words = ["--method", "cnn-sparse", "--references", sample_references, "--steps", 20]
    cqa("run", sample, *words, "--output", tmp_path)
    assert len(rows(tmp_path)) == 36
    assert 9 < len(rows(tmp_path, "scores")) < 27


def test_training_needs_examples(cqa, tmp_path):
    assert "run `cqa prepare`" in cqa("train", tmp_path, ok=False).err


def test_comparing_on_other_input_keeps_the_folders_summaries_and_models(
    cqa, trained, folder, rows, tmp_path
):
    (tmp_path / "in").write_text('{"question": "Why?", "answers": ["So."], "references": ["So."]}')
    cqa("compare", tmp_path / "in", "--method", "mix", "--output", folder)
    assert rows(folder) == rows(trained)
    assert names(folder / "models") == names(trained / "models")
    assert [row["method"] for row in rows(folder, "scores")] == ["lead", "mix", "random"]


def test_training_resumes_after_a_kill(cqa, folder, processes, manifest):
    words = ["train", folder, "--model", "ae", "--epochs", 40]
    before = manifest(folder)
    job = processes.cqa(*words)
    processes.wait_until(lambda: any(folder.glob(".unfinished/*/tensorboard/ae/events*")))
    job.kill()
    job.wait()
    assert manifest(folder) == before
    cqa(*words)
    facts = manifest(folder)["stages"]["train-ae"]["training"]
    assert 0 < facts["resumed_at"] < facts["steps"]


def test_models_that_a_run_is_told_to_use_are_not_dropped_as_stale(cqa, trained, folder, tmp_path):
    (tmp_path / "in").write_text('{"question": "Why?", "answers": ["Because."]}')
    cqa("run", tmp_path / "in", "--method", "ae", "--models", folder / "models", "--output", folder)
    assert names(folder / "models") == names(trained / "models")
