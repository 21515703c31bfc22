"""An object store, Dataflow's job graph, and a launcher that does not stay."""

import copy
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from transforms.storage import files

ROOT = Path(__file__).parents[2]


@pytest.fixture
def s3(processes, monkeypatch, tmp_path):
    """The options for a `bucket` on a real S3 server, on loopback."""
    if not shutil.which("weed"):
        pytest.skip("needs SeaweedFS's weed on the PATH")
    import boto3

    kinds = [
        f"{part}.port{grpc}"
        for part in ("master", "volume", "filer", "s3")
        for grpc in ("", ".grpc")
    ]
    ports = {kind: processes.free_port() for kind in kinds}
    keys = {"access_key_id": "key", "secret_access_key": "not-recorded"}
    processes.start(
        *("weed", "server", "-s3", f"-dir={tmp_path}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-s3.port.iceberg=0"),
        *(f"-{kind}={port}" for kind, port in ports.items()),
        stderr=subprocess.DEVNULL,
        env=os.environ | {f"AWS_{name.upper()}": key for name, key in keys.items()},
    )
    processes.wait_for_port(ports["s3.port"])
    access = {"endpoint_url": f"http://127.0.0.1:{ports['s3.port']}", "region_name": "us-east-1"}
    # Should the options not reach a process, it fails here rather than ask Amazon.
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    client = boto3.client("s3", **access, **{f"aws_{name}": key for name, key in keys.items()})
    client.create_bucket(Bucket="bucket")
    yield client, [f"--s3_{name}={value}" for name, value in (access | keys).items()]


def test_input_output_and_models_may_all_be_in_an_object_store(cqa, s3, sample, rows, tmp_path):
    client, options = s3
    client.upload_file(str(sample), "bucket", "dumps/threads.xml")
    cqa(
        "run",
        "s3://bucket/dumps/*.xml",
        "--output",
        "s3://bucket/out",
        "--method",
        "word2vec",
        *options,
    )
    again = ["summarize", "--method", "word2vec", "--words", 30]
    remote = [
        "s3://bucket/dumps",
        "--models",
        "s3://bucket/out/models",
        "--output",
        "s3://bucket/out",
    ]
    cqa(*again, *remote, "--workers", 2, "--scratch", "s3://bucket/scratch", *options)
    assert "[threads/1001]" in cqa("show", "s3://bucket/out", "1001", *options).out

    files.copy("s3://bucket/out", tmp_path / "copy")
    cqa(*again, sample, "--models", tmp_path / "copy/models", "--output", tmp_path / "local")
    assert rows(tmp_path / "copy") == rows(tmp_path / "local")
    for name in ("run.json", "cqa.log"):
        assert "not-recorded" not in "".join(f.read_text() for f in tmp_path.glob(f"copy/{name}"))
    assert not (tmp_path / "copy/.unfinished").exists()


@pytest.mark.parametrize("command", ["prepare", "summarize"])
def test_dataflows_job_graph_builds_offline(command, sample, tmp_path):
    (tmp_path / "stage").mkdir()
    options = {
        "command": command,
        "input": sample,
        "output": tmp_path / "out",
        "runner": "DataflowRunner",
        "project": "p",
        "region": "us-central1",
        "dataflow_endpoint": "http://localhost:9",
        "sdk_container_image": "example.org/cqa",
        "sdk_location": "container",
        "temp_location": tmp_path / "tmp",
        "staging_location": tmp_path / "stage",
        "template_location": tmp_path / "job.json",
    }
    launcher = [sys.executable, ROOT / "deploy/dataflow/launcher.py", "--no_auth"]
    subprocess.run([*launcher, *(f"--{n}={value}" for n, value in options.items())], check=True)
    assert json.loads((tmp_path / "job.json").read_text())["type"] == "JOB_TYPE_BATCH"
    assert b"_finish" in (tmp_path / "stage/pipeline.pb").read_bytes()
    assert not (tmp_path / "out/run.json").exists()


def test_a_job_finishes_its_folder_alone_even_when_it_is_repeated(
    cqa, sample, rows, manifest, monkeypatch, tmp_path
):
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner

    graphs = []
    with monkeypatch.context() as patch:
        patch.setattr(FnApiRunner, "run_via_runner_api", lambda _, *job: graphs.append(job))
        cqa("summarize", sample, "--output", tmp_path, "--template_location", "unused")
    assert not (tmp_path / "run.json").exists()
    for _ in range(2):
        FnApiRunner().run_via_runner_api(*copy.deepcopy(graphs[0]))
        assert manifest(tmp_path)["counts"]["summarized"] == len(rows(tmp_path)) == 36
    assert not (tmp_path / ".unfinished").exists()
