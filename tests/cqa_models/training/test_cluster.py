import json

import pytest

from cqa_models import CqaError
from cqa_models.training import is_chief
from cqa_models.training.corpus import Corpus

WORKERS = {"worker": ["127.0.0.1:1", "127.0.0.1:2"]}
WITH_CHIEF = {**WORKERS, "chief": ["127.0.0.1:3"]}


@pytest.mark.parametrize(
    ("cluster", "kind", "index", "expected"),
    [
        (WORKERS, "worker", 0, True),
        (WORKERS, "worker", 1, False),
        (WITH_CHIEF, "worker", 0, False),
        (WITH_CHIEF, "chief", 0, True),
    ],
)
def test_a_cluster_has_one_chief(monkeypatch, cluster, kind, index, expected):
    config = {"cluster": cluster, "task": {"type": kind, "index": index}}
    monkeypatch.setenv("TF_CONFIG", json.dumps(config))
    assert is_chief() is expected


def test_a_process_alone_is_the_chief_and_a_bad_config_is_refused(monkeypatch):
    monkeypatch.delenv("TF_CONFIG", raising=False)
    assert is_chief()
    monkeypatch.setenv("TF_CONFIG", "worker 0")
    with pytest.raises(CqaError, match="TF_CONFIG"):
        is_chief()


def test_shards_and_the_held_out_threads_divide_the_examples(prepared, tmp_path):
    corpus = Corpus.shuffled(prepared / "examples", tmp_path, seed=0, labelled=False)
    parts = [corpus.held_out(), *(corpus.shard(index, 2, seed=0).take(500) for index in range(2))]
    parts = [set(part.as_numpy_iterator()) for part in parts]
    assert list(map(len, parts)) == [25, 189, 188]
    assert len(set.union(*parts)) == 402
