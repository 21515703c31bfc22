"""Dataflow's job graph, template and image, and a launcher that does not stay."""

import copy
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import apache_beam as beam
import pytest

from pipelines.cli import options, template

ROOT = Path(__file__).parents[2]
DATAFLOW = {
    "runner": "DataflowRunner",
    "project": "p",
    "region": "us-central1",
    "dataflow_endpoint": "http://localhost:9",
    "sdk_container_image": "example.org/cqa",
    "sdk_location": "container",
}


@pytest.mark.parametrize("command", ["prepare", "summarize"])
def test_dataflows_job_graph_builds_offline(command, sample, tmp_path):
    (tmp_path / "stage").mkdir()
    given = {
        "command": command,
        "input": sample,
        "output": tmp_path / "out",
        **DATAFLOW,
        "temp_location": tmp_path / "tmp",
        "staging_location": tmp_path / "stage",
        "template_location": tmp_path / "job.json",
    }
    launcher = [sys.executable, ROOT / "deploy/dataflow/launcher.py", "--no_auth"]
    subprocess.run([*launcher, *(f"--{n}={value}" for n, value in given.items())], check=True)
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


@pytest.mark.parametrize("local", ["input", "output", "models", "scratch"])
def test_dataflow_is_sent_no_path_on_this_machine(local, cqa, tmp_path):
    paths = {name: f"gs://bucket/{name}" for name in ("input", "output", "models", "scratch")}
    given = [f"--{name}={value}" for name, value in (paths | DATAFLOW | {local: tmp_path}).items()]
    said = cqa(*template.command_line(given), "--no_auth", ok=False).err
    assert f"cannot reach {tmp_path}" in said


def test_the_template_declares_every_option_of_its_commands(capsys):
    stored = json.loads((ROOT / "deploy/dataflow/metadata.json").read_text())
    assert stored == template.metadata(), template.__doc__
    declared = {each["name"].replace("_", "-") for each in stored["parameters"]}
    for command in ("prepare", "summarize"):
        with pytest.raises(SystemExit):
            options.parse([command, "--help"])
        assert set(re.findall(r"^  --([\w-]+)", capsys.readouterr().out, re.M)) <= declared


def test_parameters_become_flags_lists_and_beams_options():
    given = "--input=a --output=b --authors=true --overwrite=false --min_score=-1 --region=r"
    parsed = options.parse(template.command_line([*given.split(), "--field=id=n,body=msg"]))
    assert (parsed.authors, parsed.overwrite, parsed.min_score) == (True, False, -1)
    assert (parsed.fields, parsed.beam) == ([("id", "n"), ("body", "msg")], {"region": "r"})


def test_the_image_is_built_with_this_python_and_this_beam(tmp_path):
    (docker := tmp_path / "docker").write_text('#!/bin/sh\necho "$@"\n')
    docker.chmod(0o755)
    command = [sys.executable, ROOT / "deploy/dataflow/build.py", "example.org/cqa"]
    said = subprocess.check_output(command, env=os.environ | {"PATH": str(tmp_path)}, text=True)
    python = f"PYTHON={sys.version_info[0]}.{sys.version_info[1]} "
    assert all(each in said for each in (python, f"BEAM={beam.__version__} ", "linux/amd64"))
