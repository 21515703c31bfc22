import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import tensorflow as tf

from cqa_models.errors import CqaError, TrainingError
from cqa_models.models_folder import is_collapsed
from cqa_models.settings import Recipe
from cqa_models.store import StoredModel, has_model
from cqa_models.training import train


def weights(models, name):
    return StoredModel.load(models / name).arrays


def assert_same(first, second, tolerance=0):
    assert first.keys() == second.keys()
    for name in first:
        np.testing.assert_allclose(first[name], second[name], atol=tolerance, rtol=0, err_msg=name)


def records(prepared):
    files = list(map(str, (prepared / "examples").iterdir()))
    return list(tf.data.TFRecordDataset(files).as_numpy_iterator())


def write(path, serialized):
    path.parent.mkdir(exist_ok=True)
    with tf.io.TFRecordWriter(str(path), "GZIP" if path.suffix == ".gz" else "") as writer:
        for record in serialized:
            writer.write(record)
    return path.parent


def test_curves_go_to_the_model_and_to_tensorboard(trained):
    curves = StoredModel.load(trained / "ae").config["curves"]
    logged = {
        (event.step, value.tag): float(tf.make_ndarray(value.tensor))
        for file in (trained.parent / "tensorboard/ae").iterdir()
        for event in tf.compat.v1.train.summary_iterator(str(file))
        for value in event.summary.value
    }
    for tag in ("loss", "retrieval"):
        assert [logged[step, tag] for step in curves["steps"]] == pytest.approx(curves[tag], 1e-3)


def test_training_stops_by_itself_and_keeps_the_best_weights(fit):
    calls = []
    facts, models = fit("ae", progress=lambda *call: calls.append(call))
    curves = StoredModel.load(models / "ae").config["curves"]
    assert json.loads(json.dumps(facts)) == facts
    assert facts["kept_step"] < facts["steps"] == calls[-1][0] < calls[-1][1]
    assert facts["retrieval"] == max(curves["retrieval"])
    assert curves["loss"][-1] < curves["loss"][0]
    _, at_the_best = fit("ae", "best", steps=facts["kept_step"], epochs=100)
    assert_same(weights(models, "ae"), weights(at_the_best, "ae"))


def test_the_seed_fixes_the_model_whatever_files_hold_the_examples(fit, prepared, tmp_path):
    backward = records(prepared)[::-1]
    write(tmp_path / "spread/a.tfrecord", backward[:7])
    spread = write(tmp_path / "spread/b.tfrecord.gz", backward[7:])
    for name in ("word2vec", "ae"):
        model = weights(fit(name, steps=30)[1], name)
        assert_same(model, weights(fit(name, "again", spread, steps=30)[1], name))
        with pytest.raises(AssertionError):
            assert_same(model, weights(fit(name, "other", steps=30, seed=1)[1], name))


def test_an_interrupted_training_goes_on_to_the_same_model(fit):
    def interrupt(done, most):
        if done == 15:
            raise KeyboardInterrupt

    recipe = {"steps": 25, "epochs": 9, "dropout": 0.1}
    with pytest.raises(KeyboardInterrupt):
        fit("ae", progress=interrupt, **recipe)
    facts, models = fit("ae", **recipe)
    unbroken, expected = fit("ae", "unbroken", **recipe)
    assert facts == unbroken | {"resumed_at": 10}
    assert_same(weights(models, "ae"), weights(expected, "ae"))

    with pytest.raises(KeyboardInterrupt):
        fit("ae", progress=interrupt, **recipe)
    assert fit("ae", steps=3)[0]["resumed_at"] == 0


def with_only_loopback(script):
    """What the script prints. TensorFlow's workers listen on every interface that they can see."""
    isolated = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("needs a network namespace: `unshare -rn` and `ip`")
    return subprocess.check_output([*isolated, sys.executable, "-c", script], timeout=300)


def test_two_processes_match_one_on_uneven_shards(fit, prepared, tmp_path):
    # Two are held out, which leaves shards of 15 and 14: both are read past their end.
    examples = write(tmp_path / "few/a.tfrecord", records(prepared)[:31])
    two = shutil.copytree(prepared / "models", tmp_path / "two")
    printed = with_only_loopback(f"""
import json
from pathlib import PosixPath
from cqa_models.settings import Recipe
from cqa_models.training import train
calls, recipe = [], Recipe(steps=6, dropout=0.1)
facts = train("lstm-ae", *{examples, two}, recipe, {tmp_path!r}, 2, lambda *c: calls.append(c))
print(json.dumps([facts, calls]))
""")
    facts, calls = json.loads(printed)
    alone, one = fit("lstm-ae", "one", examples, steps=6, dropout=0.1, batches=2)
    assert_same(weights(two, "lstm-ae"), weights(one, "lstm-ae"), tolerance=1e-4)
    assert facts["retrieval"] == pytest.approx(alone["retrieval"], abs=1e-3)
    assert calls == [[done, 6] for done in range(7)]


def test_local_workers_have_a_network_of_their_own(prepared, tmp_path):
    printed = with_only_loopback(f"""
import json, os, psutil
from pathlib import PosixPath
from cqa_models.settings import Recipe
from cqa_models.training import train
seen = []
def look(*_):
    children = {{os.readlink(f"/proc/{{each.pid}}/ns/net") for each in psutil.Process().children()}}
    is_shared = os.readlink("/proc/self/ns/net") in children
    seen.append([len(children), is_shared, len(psutil.net_connections())])
folders = {prepared / "examples", shutil.copytree(prepared / "models", tmp_path / "models")}
train("ae", *folders, Recipe(steps=2), {tmp_path!r}, 2, look)
print(json.dumps(seen))
""")
    assert json.loads(printed) == [[1, False, 0]] * 3


def test_a_cluster_in_tf_config_trains_across_two_networks(fit, prepared, tmp_path):
    models = [shutil.copytree(prepared / "models", tmp_path / name) for name in ("chief", "other")]
    work = f"""
import json, os, sys
from pathlib import PosixPath
from cqa_models.settings import Recipe
from cqa_models.training import train
task = {{"type": "worker", "index": (index := int(sys.argv[1]))}}
cluster = {{"worker": ["192.0.2.1:2222", "192.0.2.2:2222"]}}
os.environ["TF_CONFIG"] = json.dumps({{"cluster": cluster, "task": task}})
models = {models!r}[index]
train("ae", {prepared / "examples"!r}, models, Recipe(steps=4), models.with_suffix(".work"))
"""
    # The chief is in the outer namespace, and a cable joins it to the other worker's.
    hosts = """
set -e
unshare --net sh -c 'touch "$0"; exec sleep 300' "$2" & other=$!
trap "kill $other" EXIT
until [ -e "$2" ]; do sleep 0.05; done
ip link add here type veth peer name there netns $other
ip address add 192.0.2.1/24 dev here && ip link set here up
there="nsenter --target $other --net"
$there sh -c 'ip address add 192.0.2.2/24 dev there && ip link set there up && ip link set lo up'
$there "$0" -c "$1" 1 & worker=$!
"$0" -c "$1" 0 && wait $worker
"""
    command = ["sh", "-c", hosts, sys.executable, work, str(tmp_path / "ready")]
    with_only_loopback(f"import subprocess; subprocess.run({command!r}, check=True)")
    _, one = fit("ae", "one", steps=4, batches=2)
    assert_same(weights(models[0], "ae"), weights(one, "ae"), tolerance=1e-4)
    assert not (models[1] / "ae").exists()


def test_workers_are_refused_where_they_cannot_be_kept_private(prepared, monkeypatch, tmp_path):
    (fake := tmp_path / "unshare").write_text("#!/bin/sh\necho not permitted >&2")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    with pytest.raises(CqaError, match=r"no namespace of their own \(not permitted\)"):
        train("ae", prepared / "examples", prepared / "models", Recipe(), tmp_path, 2)


@pytest.mark.parametrize("options", [{"dropout": 0.2}, {"rbm_steps": 3}], ids=str)
def test_an_option_changes_the_model(fit, trained, options):
    _, models = fit("ae", epochs=1, **options)
    assert not np.allclose(weights(models, "ae")["encoder1"], weights(trained, "ae")["encoder1"])


def test_the_papers_auto_encoder_collapses_and_is_marked(fit, trained):
    _, models = fit("ae", epochs=1, name="paper")
    assert is_collapsed((models / "ae/model.json").read_bytes())
    assert not is_collapsed((trained / "ae/model.json").read_bytes())


def test_any_other_network_that_collapses_is_not_saved(fit, monkeypatch, tmp_path):
    monkeypatch.setattr("cqa_models.training.loop.is_collapsed", lambda _: True)
    with pytest.raises(TrainingError, match="ae collapsed"):
        fit("ae", epochs=1)
    assert not has_model(tmp_path / "run/models", "ae")


def test_the_papers_lstm_reads_the_word_vectors_unchanged(fit):
    _, models = fit("lstm-ae", steps=3, name="paper")
    lstm, word2vec = (StoredModel.load(models / name) for name in ("lstm-ae", "word2vec"))
    tokens = lstm.config["tokens"]
    rows = [word2vec.config["words"].index(token) for token in tokens]
    expected = word2vec.arrays["vectors"][rows]
    np.testing.assert_array_equal(lstm.arrays["words"][-len(tokens) :], expected)


def test_too_little_to_train_on_is_one_plain_line(fit, prepared, tmp_path):
    few = write(tmp_path / "few/a.tfrecord", records(prepared)[:3])
    with pytest.raises(TrainingError, match=r"^too few answered threads to train on: 3, of 8"):
        fit("ae", examples=few)

    def is_unlabelled(record):
        return (
            max(tf.train.Example.FromString(record).features.feature["labels"].int64_list.value) < 0
        )

    plain = write(tmp_path / "plain/a.tfrecord", filter(is_unlabelled, records(prepared)))
    with pytest.raises(TrainingError, match=r"^too few threads with references to train on: 0"):
        fit("cnn", examples=plain)


def test_a_damaged_file_is_named(fit, prepared, tmp_path):
    file = write(tmp_path / "cut/a.tfrecord", records(prepared)) / "a.tfrecord"
    file.write_bytes(file.read_bytes()[:-50])
    with pytest.raises(TrainingError, match=r"a\.tfrecord is damaged"):
        fit("ae", examples=file.parent)
