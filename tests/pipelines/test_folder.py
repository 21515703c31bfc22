"""Nothing is lost: kills, full disks, second runs and other people's files."""

import errno
import itertools
import resource
import shutil
import signal
import subprocess
import sys
from functools import partial

import pandas as pd
import pytest

from pipelines.folder import RunFolder
from transforms import files

LOOPBACK = {"127.0.0.1", "::1"}


@pytest.fixture
def folder(cqa, sample, tmp_path):
    """A folder with a finished run of three threads."""
    cqa(
        "summarize", sample, "--limit", 3, "--references", "best-answer", "--output", tmp_path / "o"
    )
    return tmp_path / "o"


def test_a_failure_at_any_step_on_disk_leaves_a_whole_result_or_none(
    cqa, folder, sample, manifest, monkeypatch, tmp_path
):
    def whole_result(copy):
        if not (copy / "run.json").exists():
            return None
        count = manifest(copy)["counts"]["summarized"]
        assert len(pd.read_parquet(copy / "summaries")) == count
        assert (copy / "scores").exists() == (count == 3)
        return count

    def unless_full(step, room, *args):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        step(*args)

    seen = set()
    for allowed in itertools.count():
        copy = shutil.copytree(folder, tmp_path / str(allowed))
        room = iter(range(allowed))
        with monkeypatch.context() as patch:
            for name in ("move", "remove", "write_whole"):
                patch.setattr(files, name, partial(unless_full, getattr(files, name), room))
            status = cqa("summarize", sample, "--limit", 5, "--output", copy, ok=None).status
        seen.add(whole_result(copy))
        with RunFolder(str(copy)).locked():  # The next command completes a swap.
            assert whole_result(copy) in (3, 5)
        if status == 0:
            break
    assert seen == {3, None, 5}


def test_workers_give_the_same_rows_and_stay_on_loopback(
    cqa, processes, many_threads, rows, tmp_path
):
    words = ["summarize", many_threads, "--runner=DirectRunner", "--scratch", tmp_path / "scratch"]
    cqa(*words, "--output", tmp_path / "one", "--workers", 1)
    job = processes.cqa(*words, "--output", tmp_path / "two", "--workers", 2)
    hosts = set()
    processes.wait_until(lambda: hosts.update(processes.addresses(job)) or job.poll() is not None)
    assert job.returncode == 0
    assert hosts and hosts <= LOOPBACK
    assert rows(tmp_path / "one") == rows(tmp_path / "two")
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.parametrize("victim", ["launcher", "worker", "ctrl-c"])
def test_a_killed_run_keeps_the_last_result_and_can_be_finished(
    victim, cqa, folder, processes, many_threads, rows, manifest
):
    before = rows(folder), manifest(folder)
    words = ["summarize", many_threads, "--output", folder]
    job = processes.cqa(*words, "--workers", 2)
    writing = folder / ".unfinished/staged/summaries"
    processes.wait_until(lambda: job.poll() is not None or any(writing.iterdir()))
    assert job.poll() is None, job.stderr.read()
    workers = job.children()
    if victim == "ctrl-c":
        job.send_signal(signal.SIGINT)
    else:
        (job if victim == "launcher" else workers[0]).kill()
    errors = job.communicate(timeout=60)[1]

    assert job.returncode != 0
    assert "Traceback" not in errors
    assert {"launcher": "", "worker": "a worker died", "ctrl-c": "stopped"}[victim] in errors
    processes.wait_until(lambda: not any(map(processes.is_alive, workers)), seconds=10)
    assert (rows(folder), manifest(folder)) == before
    cqa(*words)
    assert len({row["id"] for row in rows(folder)}) == len(rows(folder)) == 3600
    assert not (folder / ".unfinished").exists()


def test_a_disk_that_takes_no_more_ends_with_one_line(folder, many_threads, manifest):
    before = manifest(folder)
    ended = subprocess.run(
        [sys.executable, "-m", "pipelines", "summarize", many_threads, "--output", folder],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 1
    assert ended.stderr.splitlines()[-1] == "cqa: [Errno 27] File too large"
    assert manifest(folder) == before


def test_two_runs_cannot_write_one_folder(cqa, folder, sample):
    with RunFolder(str(folder)).locked():
        assert "another run" in cqa("summarize", sample, "--output", folder, ok=False).err


@pytest.mark.parametrize(
    "name", ["summaries/mine.parquet", "scores/notes.txt", "report.html", "run.json"]
)
def test_someone_elses_file_is_never_replaced(name, cqa, sample, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert name in cqa("summarize", sample, "--output", tmp_path, ok=False).err
    assert (tmp_path / name).read_text() == "mine"


def test_a_run_folder_may_hold_its_own_input(cqa, sample, rows, tmp_path):
    shutil.copy(sample, tmp_path)
    for _ in range(2):
        cqa("summarize", tmp_path, "--output", tmp_path)
    assert len(rows(tmp_path)) == 36
    assert (tmp_path / "threads.xml").read_bytes() == sample.read_bytes()


def test_an_oversized_record_is_rejected_in_little_memory(manifest, tmp_path):
    good = b'{"question": "Why?", "answers": ["Because."]}\n'
    with (tmp_path / "in").open("wb") as file:
        file.write(good * 2)
        file.seek(1 << 30)  # A gigabyte of zeros on one line.
        file.write(b"\n" + good)
    subprocess.run(
        [sys.executable, "-m", "pipelines", "summarize", "in", "--output", "o", "--workers", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (900 << 20, 900 << 20)),
        cwd=tmp_path,
        check=True,
        timeout=120,
    )
    counts = manifest(tmp_path / "o")["counts"]
    assert (counts["summarized"], counts["rejected"]) == (3, 1)
