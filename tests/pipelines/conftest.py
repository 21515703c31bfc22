import functools
import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import psutil
import pytest
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from benchmarks.servers import PROGRAMS, free_port, running_store
from pipelines import cli
from pipelines.cli.demo import SAMPLE
from transforms.storage import files


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cqa(capfd):
    """Runs a command line in this process. It must succeed or fail as `ok` says, if it does."""

    def run(*words, ok=True):
        capfd.readouterr()
        status = cli.run(list(map(str, words)))
        outcome = Outcome(status, *capfd.readouterr())
        assert ok in (None, status == 0), outcome.err
        return outcome

    return run


@pytest.fixture(scope="session")
def sample():
    return SAMPLE / "threads.xml"


@pytest.fixture(scope="session")
def sample_references():
    return SAMPLE / "references.jsonl"


@pytest.fixture(scope="session")
def many_threads(tmp_path_factory, sample):
    """3,600 threads in 6 MB: the sample under a hundred sets of ids."""
    head, _, rest = sample.read_text().partition("<ystfeed>")
    body = rest.partition("</ystfeed>")[0]
    copies = "".join(body.replace("<uri>", f"<uri>{copy}-") for copy in range(100))
    path = tmp_path_factory.mktemp("many") / "many.xml"
    path.write_text(f"{head}<ystfeed>{copies}</ystfeed>")
    return path


@pytest.fixture(scope="session")
def rows():
    """A table's rows as JSON, in one order."""

    def read(folder, table="summaries"):
        frame = pd.read_parquet(Path(folder, table)).sort_values(["source", "id", "method"])
        return json.loads(frame.to_json(orient="records", date_format="iso"))

    return read


@pytest.fixture(scope="session")
def manifest():
    return lambda folder: json.loads(Path(folder, "run.json").read_text())


class Processes(ExitStack):
    """Child processes, each killed with its descendants at the end."""

    def start(self, *command, **options):
        process = psutil.Popen(list(map(str, command)), **options)
        self.callback(self.kill, process)
        return process

    def cqa(self, *words):
        return self.start(
            sys.executable, "-m", "pipelines", *words, stderr=subprocess.PIPE, text=True
        )

    @staticmethod
    def family(process):
        with suppress(psutil.Error):
            return [process, *process.children(recursive=True)]
        return []

    @staticmethod
    def is_alive(process):
        with suppress(psutil.Error):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    def kill(self, process):
        for each in self.family(process):
            with suppress(psutil.Error):
                each.kill()

    def addresses(self, process):
        """The hosts that the process and its descendants listen on or are connected to."""
        hosts = set()
        for each in self.family(process):
            with suppress(psutil.Error):
                hosts |= {
                    (c.raddr or c.laddr).ip for c in each.net_connections() if c.status != "CLOSE"
                }
        return {host.removeprefix("::ffff:") for host in hosts}

    free_port = staticmethod(free_port)

    @staticmethod
    def wait_until(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(OSError):
                if found := condition():
                    return found
            time.sleep(0.05)
        raise TimeoutError

    def wait_for_port(self, port):
        self.wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)


@pytest.fixture
def processes():
    with Processes() as started:
        yield started


@pytest.fixture(scope="module")
def servers():
    with ExitStack() as stack:
        yield functools.cache(lambda scheme: stack.enter_context(running_store(scheme)))


@pytest.fixture
def store_of(servers, monkeypatch):
    """Gives an empty bucket of `s3` or `gs`, which this process and its children find."""

    def store(scheme):
        if not shutil.which(PROGRAMS[scheme]):
            pytest.skip(f"needs {PROGRAMS[scheme]} on the PATH")
        store = servers(scheme)
        for name, value in store.environment.items():
            monkeypatch.setenv(name, value)
        FileSystems.set_options(PipelineOptions(store.options) if store.options else None)
        files.remove(store.bucket)
        return store

    yield store
    FileSystems.set_options(None)
