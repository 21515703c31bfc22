"""A job's life, against Beam's own job server on loopback."""

import copy
import json
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from apache_beam.runners.dataflow.dataflow_runner import DataflowPipelineResult
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from google.cloud import dataflow_v1beta3

from pipelines.run_folder import jobs
from pipelines.runtime.job import Job

# Its jobs do no work, and end in the state that the file `fate` comes to name.
SERVER = """
import pathlib, sys, time
from apache_beam.portability.api import beam_job_api_pb2
from apache_beam.runners.portability import local_job_service as service
from pipelines.runtime.workarounds import loopback_only

folder, JobState = pathlib.Path(sys.argv[2]), beam_job_api_pb2.JobState

def run(job):
    job.set_state(JobState.RUNNING)
    while not (folder / "fate").exists():
        time.sleep(0.02)
    job.set_state(JobState.Enum.Value((folder / "fate").read_text()))

def cancel(job):
    (folder / "cancelled").touch()
    job.set_state(JobState.CANCELLED)

service.BeamJob._run_job, service.BeamJob.cancel = run, cancel
with loopback_only():
    server = service.LocalJobServicer(str(folder / "artifacts"))
    server.start_grpc_server(int(sys.argv[1]))
time.sleep(600)
"""
# The command, with the name of its job as its first word.
LAUNCHER = """
import sys
from pipelines import cli
from pipelines.run_folder import jobs

jobs.new_job = lambda name=sys.argv.pop(1): name
cli.main()
"""
PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def started(cqa, processes, sample, tmp_path):
    """A launcher, its job server and the job's scratch file, in a folder that has a result."""
    cqa("summarize", sample, "--output", output := tmp_path / "out")
    server = processes.start(sys.executable, "-c", SERVER, port := processes.free_port(), tmp_path)
    processes.wait_for_port(port)
    cluster = ["--runner=PortableRunner", f"--job_endpoint=127.0.0.1:{port}"]
    workers = ["--environment_type=EXTERNAL", "--environment_config=127.0.0.1:9"]
    words = [job := jobs.new_job(), "summarize", sample, "--output", output, *cluster, *workers]
    launcher = processes.start(sys.executable, "-c", LAUNCHER, *words, **PIPED)
    assert f" at 127.0.0.1:{port} (Ctrl-C cancels it)" in launcher.stderr.readline()
    (scratch := output / ".unfinished" / job / "scratch/records").parent.mkdir(parents=True)
    scratch.touch()
    return launcher, server, scratch


def end_as(state, folder):
    (folder / "next").write_text(state)
    (folder / "next").rename(folder / "fate")


def test_ctrl_c_cancels_the_job_and_removes_nothing_on_a_job_servers_word(started, tmp_path):
    launcher, _, scratch = started
    launcher.send_signal(signal.SIGINT)
    assert "Cancelling job" in launcher.communicate()[1]
    assert launcher.returncode == 130 and (tmp_path / "cancelled").exists()
    assert scratch.exists() and (tmp_path / "out/run.json").exists()


def test_losing_touch_removes_nothing_nor_does_the_next_command(started, cqa, sample, tmp_path):
    launcher, server, scratch = started
    server.kill()
    assert "lost touch with job" in launcher.communicate()[1]
    assert launcher.returncode == 1
    cqa("summarize", sample, "--output", tmp_path / "out")
    assert scratch.exists()


@pytest.mark.parametrize("state", ["DONE", "CANCELLED"])
def test_a_job_that_ends_without_a_result_is_a_failure(state, started, tmp_path):
    launcher, _, scratch = started
    end_as(state, tmp_path)
    said, errors = launcher.communicate()
    assert (launcher.returncode, said) == (1, "") and " result" in errors
    assert not scratch.exists()


def test_two_jobs_on_one_folder_both_finish_and_keep_each_others_work(
    cqa, sample, rows, manifest, monkeypatch, tmp_path
):
    graphs, output = [], ["--output", tmp_path, "--template_location=unused"]
    with monkeypatch.context() as patch:
        patch.setattr(FnApiRunner, "run_via_runner_api", lambda _, *job: graphs.append(job))
        cqa("compare", sample, "--references=best-answer", "--method=lead", *output)
        cqa("summarize", sample, "--words=20", *output)
        cqa("summarize", sample, "--words=10", *output)
    for graph in graphs:
        FnApiRunner().run_via_runner_api(*copy.deepcopy(graph))
    assert set(manifest(tmp_path)["stages"]) == {"compare", "summarize"}
    assert len(rows(tmp_path)) == 36 and max(row["words"] for row in rows(tmp_path)) == 10
    assert {row["method"] for row in rows(tmp_path, "scores")} == {"lead", "random"}


def test_only_a_job_that_must_be_dead_loses_its_folder(cqa, sample, tmp_path):
    young, old = (f"job-{int(time.time()) - days * 86_400}-ab" for days in (9, 11))
    for name in (young, old):
        (tmp_path / ".unfinished" / name).mkdir(parents=True)
        (tmp_path / ".unfinished" / name / "records").touch()
    cqa("summarize", sample, "--output", tmp_path)
    assert [path.name for path in tmp_path.glob(".unfinished/*")] == [young]


def test_a_dataflow_job_is_named_with_its_console_and_cancelled_there():
    class Service:
        """Stands in for Dataflow's API, behind Beam's real result."""

        state = "JOB_STATE_RUNNING"

        def get_job(self, id):
            return dataflow_v1beta3.Job(id=id, current_state=self.state)

        def modify_job_state(self, id, state):
            self.state = state
            return True

    def interrupted(text):
        notes.append(text)
        if len(notes) == 1:
            raise KeyboardInterrupt

    service, notes = Service(), []
    result = DataflowPipelineResult(service.get_job("7"), SimpleNamespace(dataflow_client=service))
    with pytest.raises(KeyboardInterrupt):
        (job := Job(result, {"region": "r", "project": "p"})).follow(interrupted)
    assert "job 7 at https://console.cloud.google.com/dataflow/jobs/r/7?project=p " in notes[0]
    assert (service.state, job.has_ended) == ("JOB_STATE_CANCELLED", True)


def test_flink_itself_is_told_to_cancel_even_if_the_job_server_is_gone():
    class Flink(BaseHTTPRequestHandler):
        """Stands in for Flink's REST API, with one job."""

        state = "RUNNING"

        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            jobs = [{"jid": "7", "name": "ours", "state": Flink.state}]
            self.wfile.write(json.dumps({"jobs": jobs}).encode())

        def do_PATCH(self):
            Flink.state = "CANCELED" if self.path == "/jobs/7" else Flink.state
            self.send_response(202)
            self.end_headers()

    class Result:
        def wait_until_finish(self):
            raise KeyboardInterrupt

        def cancel(self):
            raise ConnectionError("the job server is gone")

    with HTTPServer(("127.0.0.1", 0), Flink) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        job = Job(Result(), {"flink_master": f"127.0.0.1:{server.server_port}", "job_name": "ours"})
        with pytest.raises(KeyboardInterrupt):
            job.follow(lambda _: None)
        server.shutdown()
    assert (Flink.state, job.has_ended) == ("CANCELED", True)
