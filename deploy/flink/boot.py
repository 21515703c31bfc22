"""Starts a Beam worker on a task manager that has Python and our requirements, but no Docker.

Beam's PROCESS environment runs it. It installs the packages that the job staged into a temporary
folder, as the boot program of Beam's own images does, and serves the job from there.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import grpc
from apache_beam.portability.api import beam_artifact_api_pb2 as artifacts
from apache_beam.portability.api import beam_artifact_api_pb2_grpc as artifact_service
from apache_beam.portability.api import beam_provision_api_pb2 as provision
from apache_beam.portability.api import beam_provision_api_pb2_grpc as provision_service
from apache_beam.portability.api import beam_runner_api_pb2 as runner
from google.protobuf import json_format, text_format


def main() -> int:
    """Gives the worker's exit status."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--id", required=True)
    parser.add_argument("--provision_endpoint", required=True)
    options, _ = parser.parse_known_args()
    identity = [("worker_id", options.id)]
    service = provision_service.ProvisionServiceStub(
        grpc.insecure_channel(options.provision_endpoint)
    )
    job = service.GetProvisionInfo(provision.GetProvisionInfoRequest(), metadata=identity).info
    with tempfile.TemporaryDirectory(prefix="cqa-worker-") as folder:
        packages = _staged_packages(job, identity, Path(folder))
        install = ["install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
        pip = [sys.executable, "-m", "pip", *install, "--target", f"{folder}/site", *packages]
        subprocess.run(pip, check=True)
        environment = {
            **os.environ,
            "PYTHONPATH": f"{folder}/site",
            "WORKER_ID": options.id,
            "PIPELINE_OPTIONS": json_format.MessageToJson(job.pipeline_options),
            "CONTROL_API_SERVICE_DESCRIPTOR": text_format.MessageToString(job.control_endpoint),
            "LOGGING_API_SERVICE_DESCRIPTOR": text_format.MessageToString(job.logging_endpoint),
        }
        worker = [sys.executable, "-m", "apache_beam.runners.worker.sdk_worker_main"]
        return subprocess.run(worker, env=environment, cwd=folder).returncode


def _staged_packages(job: Any, identity: list[tuple[str, str]], folder: Path) -> list[Path]:
    unlimited = [("grpc.max_receive_message_length", -1)]
    channel = grpc.insecure_channel(job.artifact_endpoint.url, unlimited)
    service = artifact_service.ArtifactRetrievalServiceStub(channel)
    packages = []
    for artifact in job.dependencies:
        name = runner.ArtifactStagingToRolePayload.FromString(artifact.role_payload).staged_name
        if name.endswith((".tar.gz", ".whl")):
            request = artifacts.GetArtifactRequest(artifact=artifact)
            chunks = service.GetArtifact(request, metadata=identity)
            (folder / name).write_bytes(b"".join(chunk.data for chunk in chunks))
            packages.append(folder / name)
    return packages


if __name__ == "__main__":
    sys.exit(main())
