"""Local workers: a process each, joined into a cluster by TF_CONFIG."""

import contextlib
import json
import logging
import os
import queue
import subprocess
import sys
import tempfile
import threading
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from cqa_models.errors import CqaError, TrainingError
from cqa_models.settings import Recipe
from cqa_models.training.isolation import private_network
from cqa_models.training.job import Job, Progress

# Every port is free in the workers' own namespace.
_FIRST_PORT = 20_000


def run_on_workers(job: Job, count: int, progress: Progress) -> dict[str, Any]:
    """Trains in that many processes, and gives the chief's facts. If one fails, all are ended."""
    cluster = {"worker": [f"127.0.0.1:{_FIRST_PORT + index}" for index in range(count)]}
    command = [sys.executable, "-c", f"import {__name__} as w; w.serve()"]
    request = json.dumps(asdict(job), default=str)
    messages: queue.SimpleQueue[tuple[int, dict[str, Any]]] = queue.SimpleQueue()
    with contextlib.ExitStack() as stack:
        isolated = stack.enter_context(private_network())
        logs = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(count)]
        for index, log in enumerate(logs):
            stack.callback(_pass_on, index, log)
            config = json.dumps({"cluster": cluster, "task": {"type": "worker", "index": index}})
            paths = os.pathsep.join(map(os.path.abspath, sys.path))
            process = subprocess.Popen(
                [*isolated, *command, request],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "TF_CONFIG": config, "PYTHONPATH": paths},
            )
            stack.enter_context(process)
            relay = threading.Thread(target=_relay, args=(index, process.stdout, messages))
            relay.start()
            stack.callback(relay.join)
            stack.callback(process.kill)

        facts: dict[int, dict[str, Any]] = {}
        while len(facts) < count:
            index, message = messages.get()
            if "facts" in message:
                facts[index] = message["facts"]
            elif "error" in message:
                raise TrainingError(message["error"])
            elif "progress" not in message and index not in facts:
                raise CqaError(f"training worker {index} stopped: {_last_line(logs[index])}")
            elif "progress" in message and index == 0:
                progress(*message["progress"])
        return facts[0]


def serve() -> None:
    """A worker's whole life: it trains the job in its arguments and reports in lines of JSON."""
    from cqa_models.training import train

    def send(**message: Any) -> None:
        print(json.dumps(message), flush=True)

    orphaned = threading.Thread(target=_exit_with_parent)
    orphaned.start()
    job = json.loads(sys.argv[1])
    examples, models, work = (Path(job[name]) for name in ("examples", "models", "work"))
    recipe = Recipe(**job["recipe"])
    try:
        send(
            facts=train(job["name"], examples, models, recipe, work, 1, lambda *n: send(progress=n))
        )
    except CqaError as error:
        send(error=str(error))
    except Exception as error:
        print(
            f"{type(error).__name__}: {' '.join(str(error).split())}", file=sys.stderr, flush=True
        )
        os._exit(1)
    # The others may still need this process's part of the cluster.
    orphaned.join()


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _relay(index: int, lines: IO[bytes], messages: queue.SimpleQueue) -> None:
    for line in lines:
        with contextlib.suppress(ValueError):
            messages.put((index, json.loads(line)))
    messages.put((index, {}))


def _pass_on(index: int, log: IO[bytes]) -> None:
    log.seek(0)
    logging.getLogger(__name__).info("worker %d: %s", index, log.read().decode(errors="replace"))


def _last_line(log: IO[bytes]) -> str:
    log.seek(0)
    return log.read().decode(errors="replace").strip().rpartition("\n")[2][:300]
