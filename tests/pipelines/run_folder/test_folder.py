"""Nothing is lost: kills, full disks, second runs and other people's files."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile

import pytest

from pipelines.run_folder.folder import RunFolder

LOOPBACK = {"127.0.0.1", "::1"}


@pytest.fixture
def folder(cqa, sample, tmp_path):
    """A folder with a finished run of three threads."""
    cqa(
        "summarize", sample, "--limit", 3, "--references", "best-answer", "--output", tmp_path / "o"
    )
    return tmp_path / "o"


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


def test_a_report_of_the_users_own_stays_though_it_names_us(cqa, folder, sample):
    (folder / "report.html").write_text(mine := "<p>My notes on cqa-summarizer.</p>")
    assert "report.html" in cqa("summarize", sample, "--output", folder, ok=False).err
    assert (folder / "report.html").read_text() == mine


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: "",
        lambda text: text.replace('"stages"', '"stage"'),
        lambda text: text.replace('"parts": {', '"parts": {"../up": [],'),
        lambda text: text.replace('"read": 3', '"read": "three"'),
    ],
)
def test_a_damaged_manifest_is_named_and_can_be_overwritten(damage, cqa, folder, sample, rows):
    (folder / "run.json").write_text(damage((folder / "run.json").read_text()))
    for words in (["show", folder], ["summarize", sample, "--output", folder]):
        assert "run.json is damaged" in cqa(*words, ok=False).err
    cqa(*words, "--overwrite")
    assert len(rows(folder)) == 36


def test_a_part_may_be_a_link_to_another_disk(cqa, folder, sample, rows):
    if not os.path.isdir("/dev/shm") or os.stat("/dev/shm").st_dev == folder.stat().st_dev:
        pytest.skip("needs a second file system at /dev/shm")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as disk:
        (folder / "summaries").symlink_to(shutil.move(folder / "summaries", disk))
        for _ in range(2):
            cqa("summarize", sample, "--output", folder)
        assert (folder / "summaries").is_symlink()
        assert len(rows(folder)) == 36


@pytest.mark.parametrize("redirection", ["2>&1 | true", "2>&- >&-"])
def test_a_run_that_nobody_listens_to_still_writes(redirection, sample, rows, tmp_path):
    shutil.copy(sample, tmp_path)
    (tmp_path / "empty.jsonl").touch()  # It is remarked on before any work is done.
    command = f"{sys.executable} -m pipelines summarize . --output o {redirection}"
    subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=tmp_path, check=True)
    assert len(rows(tmp_path / "o")) == 36


def test_many_threads_with_one_id_do_not_empty_the_table(cqa, folder, rows, tmp_path):
    thread = json.dumps({"id": 1, "question": "Why?", "answers": ["Oil it. " * 400]})
    (tmp_path / "in").write_text(f"{thread}\n" * 12_000)
    said = cqa("summarize", tmp_path / "in", "--output", folder, "--workers", 1, ok=False).err
    assert "(11,999 of 12,000)" in said
    assert "the id 1 is repeated" in said
    assert len(rows(folder)) == 3


def test_files_that_are_passed_over_are_recorded(cqa, sample, manifest, tmp_path):
    shutil.copy(sample, tmp_path)
    (tmp_path / "empty.jsonl").touch()
    cqa("summarize", tmp_path, "--output", tmp_path / "o")
    assert manifest(tmp_path / "o")["passed_over"] == [f"{tmp_path}/empty.jsonl is empty"]


def test_summarizing_leaves_a_comparison_or_asks(cqa, sample, rows, tmp_path):
    scored = [sample, "--references", "best-answer", "--limit", 9, "--output", tmp_path]
    cqa("compare", *scored, "--method", "lead")
    before = rows(tmp_path, "scores")
    cqa("summarize", sample, "--limit", 9, "--output", tmp_path)
    assert "the comparison of `cqa compare`" in cqa("summarize", *scored, ok=False).err
    assert rows(tmp_path, "scores") == before
