"""A real S3 server and a GCS emulator on loopback, behind a relay that counts what passes.

They are SeaweedFS's `weed` and `gcp-storage-emulator`, which `./run_tests.sh` installs.
"""

import os
import re
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import boto3
import psutil

PROGRAMS = {"s3": "weed", "gs": "gcp-storage-emulator"}
KEYS = {"AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "not-recorded"}

# By itself it lets only five connections wait.
_EMULATOR = """
import runpy, socketserver
socketserver.TCPServer.request_queue_size = 128
runpy.run_module("gcp_storage_emulator", run_name="__main__")
"""
_REQUEST = re.compile(rb"(?:GET|HEAD|PUT|POST|DELETE) /\S* HTTP/1\.1\r\n")
_NEW_OBJECT = re.compile(rb"POST (?:/upload/\S*uploadType=|\S*\?uploads )")


class Relay(socketserver.ThreadingTCPServer):
    """Passes connections on to a port.

    Attributes:
        counts: Of `requests`, of `objects` uploaded, and of bytes sent `up` and `down`.
        latency: The seconds that each request is held up for.
    """

    daemon_threads, request_queue_size = True, 128

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.port, self.counts, self.latency = port, Counter[str](), 0.0
        self.url, self._counting = f"http://127.0.0.1:{self.server_address[1]}", threading.Lock()

    def pump(self, source: socket.socket, target: socket.socket, way: str) -> None:
        """Copies one way until either side closes."""
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with suppress(OSError):
            while data := source.recv(1 << 18):
                opens = way == "up" and bool(_REQUEST.match(data))
                uploads = opens and bool(_NEW_OBJECT.match(data))
                with self._counting:
                    self.counts.update({way: len(data), "requests": opens, "objects": uploads})
                if opens:
                    time.sleep(self.latency)
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


class _Connection(socketserver.BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.port)) as store:
            replies = threading.Thread(target=self.server.pump, args=(store, self.request, "down"))
            replies.daemon = True
            replies.start()
            self.server.pump(self.request, store, "up")


@dataclass(frozen=True)
class Store:
    """An empty bucket, and the environment and Beam options with which a process finds it."""

    bucket: str
    environment: dict[str, str]
    options: list[str]
    relay: Relay


@contextmanager
def running_store(scheme: str) -> Iterator[Store]:
    """`s3` or `gs`."""
    with tempfile.TemporaryDirectory() as folder, Relay(free_port()) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            with (_s3 if scheme == "s3" else _gcs)(folder, relay) as store:
                yield store
        finally:
            relay.shutdown()


@contextmanager
def _s3(folder: str, relay: Relay) -> Iterator[Store]:
    parts = ("master", "volume", "filer", "s3")
    ports = {f"{part}.port{grpc}": free_port() for part in parts for grpc in ("", ".grpc")}
    command = [
        *("weed", "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=1024", "-volume.max=100"),
        *("-s3.port.iceberg=0", "-volume.preStopSeconds=0"),
        *(f"-{kind}={port}" for kind, port in (ports | {"s3.port": relay.port}).items()),
    ]
    with _serving(command, relay.port):
        keys = {name.lower(): key for name, key in KEYS.items()}
        client = boto3.client("s3", endpoint_url=relay.url, region_name="us-east-1", **keys)
        client.create_bucket(Bucket="bucket")
        access = {"AWS_ENDPOINT_URL": relay.url, "AWS_EC2_METADATA_DISABLED": "true"}
        yield Store("s3://bucket", KEYS | access | {"AWS_DEFAULT_REGION": "us-east-1"}, [], relay)


@contextmanager
def _gcs(folder: str, relay: Relay) -> Iterator[Store]:
    command = [
        *(sys.executable, "-c", _EMULATOR, "start", "--host=127.0.0.1", f"--port={relay.port}"),
        *("--in-memory", "--default-bucket=bucket", "--quiet"),
    ]
    with _serving(command, relay.port):
        no_metadata_server = {"NO_GCE_CHECK": "true", "GCE_METADATA_HOST": "127.0.0.1:9"}
        environment = {"STORAGE_EMULATOR_HOST": relay.url, **no_metadata_server}
        yield Store("gs://bucket", environment, ["--no_auth"], relay)


@contextmanager
def _serving(command: list[str], port: int) -> Iterator[None]:
    nowhere = subprocess.DEVNULL
    with psutil.Popen(command, stdout=nowhere, stderr=nowhere, env=os.environ | KEYS) as server:
        try:
            while True:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                if server.poll() is not None:
                    raise RuntimeError(f"{command[0]} did not start")
                time.sleep(0.05)
            yield
        finally:
            server.kill()


def free_port() -> int:
    """One on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])
