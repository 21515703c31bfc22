"""Commands on a real S3 server and on a GCS emulator."""

import gzip
import json

import pytest

from cqa_models.errors import StoreError
from transforms.storage import files


@pytest.fixture(params=["s3", "gs"])
def store(request, store_of):
    return store_of(request.param)


def test_prepare_and_summarize_give_a_local_runs_results(
    cqa, store, many_threads, rows, manifest, tmp_path
):
    files.copy(many_threads, dump := f"{store.bucket}/many.xml")
    remote = [f"--output={store.bucket}/out", f"--scratch={store.bucket}/tmp", *store.options]
    for command in ("prepare", "summarize"):
        trial = ["--references=best-answer", "--limit=400"]
        cqa(command, many_threads, *trial, "--output", tmp_path / "local")
        cqa(command, dump, *trial, *remote)
    files.copy(f"{store.bucket}/out", tmp_path / "copy")
    for table in ("summaries", "scores"):
        assert rows(tmp_path / "copy", table) == rows(tmp_path / "local", table)
    copied, local = (tmp_path / name / "models/vocabulary/model.json" for name in ("copy", "local"))
    assert json.loads(copied.read_text())["terms"] == json.loads(local.read_text())["terms"]
    assert manifest(tmp_path / "copy")["counts"] == manifest(tmp_path / "local")["counts"]
    assert not (tmp_path / "copy/.unfinished").exists()
    assert not files.files_under(f"{store.bucket}/tmp")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_whole_bucket_is_read_about_once_into_one_scratch_object(
    pack, cqa, store, many_threads, tmp_path
):
    data = many_threads.read_bytes()
    files.write_whole(f"{store.bucket}/many.xml", packed := pack(data))
    (counts := store.relay.counts).clear()
    words = ["--method=lead", "--output", tmp_path, f"--scratch={store.bucket}/tmp"]
    assert "3,600 of 3,600" in cqa("summarize", store.bucket, *words, *store.options).out
    assert counts["objects"] == 1
    assert counts["down"] < 1.1 * len(packed) + counts["up"] + 100_000


def test_an_object_is_known_by_its_checksum(cqa, store, sample):
    dump, words = f"{store.bucket}/a.xml", [f"--output={store.bucket}/out", *store.options]
    files.copy(sample, dump)
    cqa("compare", dump, "--references=best-answer", "--method=lead", *words)
    files.copy(sample, copy := f"{store.bucket}/b.xml")
    files.write_whole(dump, sample.read_bytes().replace(b"rice", b"oats"))
    assert "would drop" in cqa("summarize", dump, *words, ok=False).err
    cqa("summarize", copy, *words)


def test_a_missing_bucket_is_named_in_one_line(cqa, store, tmp_path):
    path = f"{store.bucket}-not/dump"
    said = cqa("summarize", path, "--output", tmp_path, *store.options, ok=False).err
    assert said.startswith(f"cqa: {path}") and said.count("\n") == 1 and "--verbose" not in said


def test_missing_keys_and_unknown_schemes_are_told_at_once(cqa, store_of, monkeypatch, tmp_path):
    store_of("s3")
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.delenv(name)
    words = ["--output", tmp_path, "--s3_region_name=us-east-1"]
    assert "credentials" in cqa("summarize", "s3://bucket/a", *words, ok=False).err
    with pytest.raises(StoreError, match="nowhere://a"):
        files.is_file("nowhere://a")


def test_models_may_be_in_a_store_and_keys_in_options(
    cqa, store_of, sample, rows, monkeypatch, tmp_path
):
    given = store_of("s3").environment
    files.copy(sample, "s3://bucket/dumps/threads.xml")
    # Should the options not reach a process, it fails here rather than ask Amazon.
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    names = ("access_key_id", "secret_access_key", "endpoint_url")
    options = [f"--s3_{name}={given[f'AWS_{name.upper()}']}" for name in names]
    output = ["--method=word2vec", "--output=s3://bucket/out", *options]

    cqa("run", "s3://bucket/dumps/*.xml", *output)
    remote = ["--models=s3://bucket/out/models", "--workers=2", "--scratch=s3://bucket/scratch"]
    cqa("summarize", "s3://bucket/dumps", "--words=30", *remote, *output)
    assert "[threads/1001]" in cqa("show", "s3://bucket/out", "1001", *options).out

    files.copy("s3://bucket/out", copy := tmp_path / "copy")
    local = ["--method=word2vec", "--models", copy / "models", "--output", tmp_path / "local"]
    cqa("summarize", sample, "--words=30", *local)
    assert rows(copy) == rows(tmp_path / "local")
    for name in ("run.json", "cqa.log"):
        assert "not-recorded" not in "".join(f.read_text() for f in copy.glob(name))
    assert not (copy / ".unfinished").exists()
