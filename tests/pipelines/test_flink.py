"""The pipelines on real Flink and a real S3 server, with the package staged to worker processes."""

import json
import os
import shlex
import signal
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from transforms.storage import files

pytestmark = pytest.mark.flink

ROOT = Path(__file__).parents[2]
DUMP, OUTPUT = "s3://bucket/many.xml", "s3://bucket/out"
CLASS_PATH = os.environ.get("FLINK_JOB_SERVER_JAR") or f"{ROOT}/.venv/flink/*"
OPENED = ("lang", "util", "util.concurrent", "util.concurrent.atomic", "nio", "net", "time")
JAVA = [
    "java",
    *("-Xmx1500m", "-XX:TieredStopAtLevel=1", "-Djava.net.preferIPv4Stack=true"),
    *(f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in OPENED),
    *("-cp", CLASS_PATH),
]
ON_LOOPBACK = dict.fromkeys(
    [
        *("jobmanager.rpc.address", "jobmanager.bind-host", "rest.address", "rest.bind-address"),
        *("taskmanager.host", "taskmanager.bind-host"),
    ],
    "127.0.0.1",
)
# What Flink's start scripts would work out.
TASK_MANAGER = {
    "taskmanager.cpu.cores": 1,
    "taskmanager.numberOfTaskSlots": 2,
    "taskmanager.memory.segment-size": "4k",  # So that 128 MB is enough network buffers.
    **{
        f"taskmanager.memory.{name}": "128m"
        for name in """task.heap.size task.off-heap.size managed.size network.min network.max
        framework.heap.size framework.off-heap.size jvm-metaspace.size jvm-overhead.min
        jvm-overhead.max""".split()
    },
}


class Cluster:
    """A job manager, two task managers and Beam's job server."""

    def __init__(self, processes, folder):
        self.processes, self.rest, jobs = processes, processes.free_port(), processes.free_port()
        settings = {
            **ON_LOOPBACK,
            **TASK_MANAGER,
            "rest.port": self.rest,
            "jobmanager.rpc.port": processes.free_port(),
            "restart-strategy.type": "fixed-delay",
            "restart-strategy.fixed-delay.attempts": 20,
            "heartbeat.interval": 1000,
            # Otherwise Beam starts a new Python worker for every few tasks.
            "classloader.resolve-order": "parent-first",
            "io.tmp.dirs": folder,
        }
        (folder / "flink-conf.yaml").write_text("".join(f"{k}: {v}\n" for k, v in settings.items()))
        self.servers = [
            processes.start(*JAVA, f"org.apache.flink.runtime.{program}", "-c", folder)
            for program in [
                "entrypoint.StandaloneSessionClusterEntrypoint",
                *["taskexecutor.TaskManagerRunner"] * 2,
            ]
        ]
        self.servers += [
            processes.start(
                *JAVA,
                "org.apache.beam.runners.flink.FlinkJobServerDriver",
                *(f"--flink-master=127.0.0.1:{self.rest}", f"--flink-conf-dir={folder}"),
                *("--job-host=127.0.0.1", f"--job-port={jobs}", "--expansion-port=-1"),
                *(f"--artifact-port={processes.free_port()}", f"--artifacts-dir={folder}/staged"),
            )
        ]
        boot = folder / "boot"
        program = shlex.join([sys.executable, f"{ROOT}/deploy/flink/boot.py"])
        boot.write_text(f'#!/bin/sh\nexec {program} "$@" >>"$0.log" 2>&1\n')
        boot.chmod(0o755)
        self.options = [
            *("--runner=PortableRunner", f"--job_endpoint=127.0.0.1:{jobs}", "--parallelism=2"),
            *("--environment_type=PROCESS", f'--environment_config={{"command": "{boot}"}}'),
            *("--sdk_location=container", "--environment_cache_millis=600000"),
        ]
        processes.wait_for_port(jobs)
        processes.wait_until(lambda: self.task_managers() == 2)

    def overview(self):
        with urllib.request.urlopen(f"http://127.0.0.1:{self.rest}/overview") as reply:
            return json.load(reply)

    def task_managers(self):
        return self.overview()["taskmanagers"]

    def busy_task_manager(self):
        """One with a worker process that runs the staged copy of the package."""
        for server in self.servers:
            for each in self.processes.family(server):
                with suppress(psutil.Error):
                    site = each.environ().get("PYTHONPATH", "")
                    if "cqa-worker-" in site and Path(site, "transforms/read.py").is_file():
                        return server
        return None


@pytest.fixture
def cluster(processes, store_of, many_threads, tmp_path):
    # Beam's Java servers bind all interfaces and have no option for it.
    routes = Path("/proc/net/route")
    if not routes.exists() or len(routes.read_text().splitlines()) > 1:
        pytest.skip("needs a network namespace with only loopback, as ./run_tests.sh makes")
    store_of("s3")  # Workers find its keys in their task managers' environment.
    files.copy(many_threads, DUMP)
    return Cluster(processes, tmp_path)


def test_flink_gives_the_rows_and_the_vocabulary_of_a_local_run(
    cqa, cluster, processes, many_threads, rows, manifest, tmp_path
):
    for command in ("prepare", "summarize"):
        words = ["--references=best-answer", "--limit=1500", "--scratch", tmp_path, "--output"]
        cqa(command, many_threads, *words, tmp_path / "local")
        job = processes.cqa(command, DUMP, *words, OUTPUT, *cluster.options)
        processes.wait_until(lambda job=job: cluster.busy_task_manager() or job.poll(), 300)
        errors = job.communicate()[1]
        assert job.returncode == 0, errors
    files.copy(OUTPUT, tmp_path / "flink")
    for table in ("summaries", "scores"):
        assert rows(tmp_path / "flink", table) == rows(tmp_path / "local", table)
    assert manifest(tmp_path / "flink")["counts"] == manifest(tmp_path / "local")["counts"]
    flink_terms, local_terms = (
        json.loads((tmp_path / name / "models/vocabulary/model.json").read_text())["terms"]
        for name in ("flink", "local")
    )
    assert flink_terms == local_terms


def test_a_job_survives_the_loss_of_a_task_manager(
    cqa, cluster, processes, many_threads, rows, manifest, tmp_path
):
    job = processes.cqa("summarize", DUMP, "--output", OUTPUT, *cluster.options)
    processes.wait_until(lambda: job.poll() or files.files_under(f"{OUTPUT}/.unfinished"), 300)
    processes.wait_until(lambda: job.poll() or cluster.busy_task_manager())
    processes.kill(cluster.busy_task_manager())
    errors = job.communicate()[1]

    assert job.returncode == 0, errors
    processes.wait_until(lambda: cluster.task_managers() == 1)
    cqa("summarize", many_threads, "--output", tmp_path / "local")
    files.copy(OUTPUT, tmp_path / "flink")
    assert not (tmp_path / "flink/.unfinished").exists()
    assert rows(tmp_path / "flink") == rows(tmp_path / "local")
    assert manifest(tmp_path / "flink")["counts"] == manifest(tmp_path / "local")["counts"]


def test_ctrl_c_cancels_the_job_on_the_cluster(cluster, processes):
    master = f"--flink_master=127.0.0.1:{cluster.rest}"
    job = processes.cqa("summarize", DUMP, "--output", OUTPUT, master, *cluster.options)
    processes.wait_until(lambda: job.poll() or cluster.overview()["jobs-running"], 300)
    job.send_signal(signal.SIGINT)
    assert "Cancelling job" in job.communicate()[1]
    assert cluster.overview()["jobs-cancelled"] == 1
    assert not files.files_under(f"{OUTPUT}/.unfinished")
