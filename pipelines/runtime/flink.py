"""Cancelling through Flink's own REST API. Told to cancel, Beam's job server only looks away."""

import json
import urllib.request
import uuid
from collections.abc import Mapping
from typing import Any

_ENDED = ("FINISHED", "CANCELED", "FAILED")
_TIMEOUT_SECONDS = 30


def address_in(options: Mapping[str, Any]) -> str | None:
    """That of the cluster which `--flink_master` names. One such as `[local]` has none."""
    if not (master := options.get("flink_master")) or master.startswith("["):
        return None
    return str(master if "://" in master else f"http://{master}").rstrip("/")


def with_distinct_name(options: Mapping[str, Any]) -> Mapping[str, Any]:
    """The options, with a name by which the job can be found on that cluster."""
    name = f"{options.get('job_name') or 'cqa'}-{uuid.uuid4().hex[:8]}"
    return {**options, "job_name": name} if address_in(options) else options


def cancel(address: str, name: str) -> bool:
    """Asks the job to stop, and tells whether it was still there."""
    with urllib.request.urlopen(f"{address}/jobs/overview", timeout=_TIMEOUT_SECONDS) as reply:
        jobs = json.load(reply)["jobs"]
    live = [job for job in jobs if job["name"] == name and job["state"] not in _ENDED]
    for job in live:
        request = urllib.request.Request(f"{address}/jobs/{job['jid']}", method="PATCH")
        urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS).close()
    return bool(live)
