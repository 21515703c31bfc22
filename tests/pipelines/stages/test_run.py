"""Preparing, training and summarizing in one run folder."""

import os
import shutil
import signal

import pytest

from cqa_models import CqaError, Summarizer
from cqa_models.examples import raw_features
from pipelines import cli
from pipelines.cli.demo import SAMPLE
from transforms import read, read_threads
from transforms.dumps.scan import plan_scans

RUN = ["run", str(SAMPLE / "threads.xml"), "--method", "mix", "--words", "60"]
OTHER = '{"question": "Why?", "answers": ["Because."], "references": ["Because."]}'


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    assert cli.run([*RUN, "--output", str(folder)]) == 0
    return folder


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "copy")


@pytest.fixture
def other(tmp_path):
    (tmp_path / "other.jsonl").write_text(OTHER)
    return tmp_path / "other.jsonl"


def weights(folder):
    return {path.parent.name: path.read_bytes() for path in folder.glob("models/*/*.safetensors")}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "cqa.log")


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


def test_a_touched_or_moved_dump_and_a_trial_leave_the_models(
    cqa, trained, folder, sample, tmp_path
):
    moved = shutil.copy(sample, tmp_path / "moved.xml")
    os.chmod(moved, 0o600)
    assert "prepare: done before" in cqa("prepare", moved, "--output", folder).err
    cqa("run", moved, "--limit", 5, "--method", "lead", "--output", folder)
    assert "train-ae: done before" in cqa("run", moved, "--limit", 5, "--output", folder).err
    assert weights(folder) == weights(trained)


@pytest.mark.parametrize("command", ["run", "prepare"])
def test_training_on_other_input_stops_before_it_starts(command, cqa, folder, other):
    before = contents(folder)
    said = cqa(command, other, "--output", folder, ok=False).err
    assert all(part in said for part in ("the model ae of `cqa run`", "lstm-ae", "--overwrite"))
    assert contents(folder) == before


def test_overwriting_drops_the_other_inputs_work(cqa, folder, other, manifest):
    cqa("prepare", other, "--output", folder, "--overwrite")
    assert names(folder) == ["examples", "models", "rejects", "report.html", "run.json"]
    assert names(folder / "models") == ["vocabulary"]
    assert manifest(folder)["counts"]["read"] == 1


def test_what_train_made_is_reused_and_not_replaced(cqa, trained, folder, manifest):
    cqa("train", folder, "--model", "word2vec", "--epochs", 2)
    asked_for = weights(folder)
    assert asked_for["word2vec"] != weights(trained)["word2vec"]
    cqa(*RUN, "--output", folder)
    cqa("train", folder, "--model", "word2vec")
    again = ["train", folder, "--model", "word2vec", "--epochs", 3]
    assert "the model word2vec of `cqa train`" in cqa(*again, ok=False).err
    assert weights(folder) == asked_for
    cqa(*again, "--overwrite")
    assert manifest(folder)["stages"]["train-word2vec"]["recipe"]["epochs"] == 3


def test_the_models_of_a_stopped_run_outlive_other_commands(cqa, processes, sample, tmp_path):
    job = processes.cqa(*RUN, "--output", tmp_path)
    processes.wait_until((tmp_path / ".unfinished/stages/train-ae.json").exists)
    job.send_signal(signal.SIGINT)
    assert job.wait() == 130
    cqa("summarize", sample, "--output", tmp_path)
    assert {"vocabulary", "word2vec", "ae"} <= set(weights(tmp_path))
    assert "train-ae: done before" in cqa("run", sample, "--method=ae", "--output", tmp_path).err


@pytest.mark.parametrize(
    ("pattern", "remade"),
    [("examples/*", "prepare"), ("models/word2vec/*.safetensors", "train-word2vec")],
)
def test_a_truncated_file_is_made_again(pattern, remade, cqa, folder, sample):
    os.truncate(path := next(folder.glob(pattern)), path.stat().st_size // 2)
    train = ["train", folder, "--model", "doc2vec"]
    if remade == "prepare":
        assert "run `cqa prepare` again" in cqa(*train, ok=False).err
        assert "done before" not in cqa("prepare", sample, "--output", folder).err
        cqa(*train)
    else:
        words = [sample, "--method", "word2vec", "--output", folder]
        assert "word2vec is damaged" in cqa("summarize", *words, ok=False).err
        assert f"{remade}: done before" not in cqa("run", *words).err


def test_a_run_folder_serves_as_models_and_an_empty_one_does_not(
    cqa, trained, sample, manifest, tmp_path
):
    assert Summarizer(models=trained).settings.models == str(trained / "models")
    with pytest.raises(CqaError, match="holds no models"):
        Summarizer(models=tmp_path)
    said = cqa("summarize", sample, "--method=ae", "--models", trained, "--output", tmp_path)
    assert "Models used: ae\n" in said.out
    assert manifest(tmp_path)["stages"]["summarize"]["models"] == ["ae"]


def test_what_tensorflow_says_goes_to_the_log(processes, sample, folder):
    job = processes.cqa("summarize", sample, "--method=ae", "--output", folder)
    assert "tensorflow" not in job.communicate()[1].lower()
    assert job.returncode == 0
    assert (folder / "cqa.log").read_text().strip()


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
    import tensorflow as tf

    from cqa_models.training.threads import parsed

    words = ["--method", "cnn-sparse", "--references", sample_references, "--steps", 20]
    cqa("run", sample, *words, "--output", tmp_path)
    assert len(rows(tmp_path)) == 36
    scored = {row["id"] for row in rows(tmp_path, "scores")}
    # An example has no id, so its thread is known by the lengths of its sentences.
    threads = read_threads(sample)
    lengths = map(tuple, raw_features(threads, "en")["token_counts"])
    id_of = dict(zip(lengths, (thread.id for thread in threads), strict=True))
    records = tf.data.TFRecordDataset(list(map(str, tmp_path.glob("examples/*"))))
    labelled = [each for each in parsed(records, 1) if each["labels"].max() >= 0]
    fitted = {id_of[tuple(each["token_counts"])] for each in labelled}
    assert min(len(fitted), len(scored)) > 9
    assert (fitted & scored, len(fitted | scored)) == (set(), 36)


def test_a_run_scans_its_dump_once(cqa, sample, monkeypatch, rows, tmp_path):
    scans = []
    monkeypatch.setattr(read, "plan_scans", lambda *given: scans.append(1) or plan_scans(*given))
    cqa("run", sample, "--method=tfidf", "--output", tmp_path)
    assert (len(scans), len(rows(tmp_path))) == (1, 36)
    assert not (tmp_path / ".unfinished").exists()


def test_training_needs_examples(cqa, tmp_path):
    assert "run `cqa prepare`" in cqa("train", tmp_path, ok=False).err


def test_comparing_on_other_input_does_not_mix_their_results(
    cqa, trained, folder, other, rows, manifest
):
    words = ["compare", other, "--method", "mix", "--output", folder]
    assert "the summaries of `cqa run`" in cqa(*words, ok=False).err
    assert rows(folder) == rows(trained)
    cqa(*words, "--overwrite")
    assert not (folder / "summaries").exists()
    assert manifest(folder)["counts"]["read"] == 1
    assert weights(folder) == weights(trained)
    assert [row["method"] for row in rows(folder, "scores")] == ["lead", "mix", "random"]


def test_training_resumes_after_a_kill(cqa, folder, processes, manifest):
    words = ["train", folder, "--model", "ae", "--epochs", 40]
    before = manifest(folder)
    job = processes.cqa(*words)
    processes.wait_until(lambda: any(folder.glob(".unfinished/*/tensorboard/ae/events*")))
    job.kill()
    job.wait()
    assert manifest(folder) == before
    cqa(*RUN, "--output", folder)  # Another command leaves the checkpoint alone.
    cqa(*words)
    facts = manifest(folder)["stages"]["train-ae"]["training"]
    assert 0 < facts["resumed_at"] < facts["steps"]


def test_models_that_a_run_is_given_through_a_link_stay(cqa, trained, folder, other, tmp_path):
    (tmp_path / "latest").symlink_to(folder)
    given = ["--models", tmp_path / "latest/models", "--overwrite"]
    cqa("run", other, "--method", "ae", *given, "--output", folder)
    assert weights(folder) == weights(trained)
