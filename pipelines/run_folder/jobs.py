"""The names of jobs' own folders. A name holds its time, since no store tells if a job lives."""

import re
import time
import uuid

from transforms.storage import files

JOB_NAME = r"job-(\d+)-[0-9a-f]+"

# Dataflow ends any batch job by then.
_LONGEST_SECONDS = 10 * 24 * 3600


def new_job() -> str:
    """A name that no other job has."""
    return f"job-{int(time.time())}-{uuid.uuid4().hex[:12]}"


def may_be_running(name: str) -> bool:
    """Whether this is the name of a job that began too lately to be known to be dead."""
    job = re.fullmatch(JOB_NAME, name)
    return job is not None and time.time() - int(job[1]) < _LONGEST_SECONDS


def names_in(folder: str) -> list[str]:
    """Those of the files, and of the folders that hold any, straight inside the folder."""
    return sorted({path[len(folder) :].split("/")[1] for path in files.files_under(folder)})


def remove_dead_jobs(folder: str) -> None:
    """Removes what jobs that were killed long ago left in a folder."""
    for name in names_in(folder):
        if re.fullmatch(JOB_NAME, name) and not may_be_running(name):
            files.remove(f"{folder}/{name}")
