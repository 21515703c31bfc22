"""What `files` needs of a remote file system, in as few requests as it allows.

Beam's file systems make a new client for each call, read 16 MiB at the least, and delete or copy
one object at a time. So for S3 and GCS, one of Beam's clients is kept and asked directly.
"""

import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

from apache_beam.io.filesystem import CompressionTypes, FileSystem
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import GoogleCloudOptions, PipelineOptions
from apache_beam.options.value_provider import RuntimeValueProvider
from apache_beam.utils import retry

from cqa_models.errors import StoreError
from transforms.storage.parallel import in_parallel

_GCS_BATCH, _S3_BATCH = 100, 1000


class ObjectStore:
    """Any of Beam's file systems."""

    def exists(self, path: str) -> bool:
        """Whether there is an object at exactly this path."""
        return bool(FileSystems.exists(path))

    def size(self, path: str) -> int:
        """The object's bytes."""
        return int(FileSystems.get_filesystem(path).metadata(path).size_in_bytes)

    def checksum(self, path: str) -> str | None:
        """What the store knows the object's content by, if it keeps such a thing."""
        return None

    def read(self, path: str, start: int, end: int) -> bytes:
        """A range of the object, which starts within it and may end past it."""
        with FileSystems.open(path, compression_type=CompressionTypes.UNCOMPRESSED) as file:
            file.seek(start)
            return bytes(file.read(end - start))

    def create(self, path: str) -> BinaryIO:
        """A new object, which appears when it is closed."""
        file: BinaryIO = FileSystems.create(path, compression_type=CompressionTypes.UNCOMPRESSED)
        return file

    def under(self, folder: str) -> list[str]:
        """The paths that start with the folder's and a slash."""
        return self.matching(f"{folder}/**")

    def matching(self, pattern: str) -> list[str]:
        """The paths that a glob matches."""
        return [found.path for found in FileSystems.match([pattern])[0].metadata_list]

    def delete(self, paths: Sequence[str]) -> None:
        """Deletes the objects."""
        FileSystems.delete(paths)

    def move(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        """Copies the objects, and then deletes them."""
        FileSystems.rename(sources, targets)


class _Buckets(ObjectStore, ABC):
    """A store that lists by prefix, and copies without a download."""

    _io: Any  # Beam's `S3IO` or `GcsIO`.

    def create(self, path: str) -> BinaryIO:
        file: BinaryIO = self._io.open(path, "wb")
        return file

    def under(self, folder: str) -> list[str]:
        return self._starting(f"{folder}/")

    def matching(self, pattern: str) -> list[str]:
        fits = re.compile(FileSystem.translate_pattern(pattern)).match
        return list(filter(fits, self._starting(re.split(r"[*?[]", pattern)[0])))

    def move(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        list(in_parallel(lambda pair: self._copy(*pair), zip(sources, targets, strict=True)))
        self.delete(sources)

    @abstractmethod
    def _copy(self, source: str, target: str) -> None: ...

    @abstractmethod
    def _starting(self, prefix: str) -> list[str]: ...


class _S3(_Buckets):
    def __init__(self, options: Any) -> None:
        from apache_beam.io.aws import s3io

        if not s3io.BOTO3_INSTALLED:
            raise ImportError("S3 needs boto3: pip install 'cqa-summarizer[s3]'")
        self._io = s3io.S3IO(options=options)
        # Beam's own calls would wait for hours for keys that are not there.
        self._client = self._io.client.client

    def exists(self, path: str) -> bool:
        try:
            return bool(_key(path)["Key"] and self._client.head_object(**_key(path)))
        except self._client.exceptions.ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] == 404:
                return False
            raise

    def size(self, path: str) -> int:
        return int(self._client.head_object(**_key(path))["ContentLength"])

    def checksum(self, path: str) -> str:
        return str(self._client.head_object(**_key(path))["ETag"])

    # The client repeats a request that fails, but not one that breaks off half way.
    @retry.with_exponential_backoff(3, 1, retry_filter=lambda error: "Read" in repr(error))
    def read(self, path: str, start: int, end: int) -> bytes:
        reply = self._client.get_object(**_key(path), Range=f"bytes={start}-{end - 1}")
        return bytes(reply["Body"].read())

    def delete(self, paths: Sequence[str]) -> None:
        def delete(batch: Sequence[str]) -> None:
            listed = {"Objects": [{"Key": _key(path)["Key"]} for path in batch], "Quiet": True}
            reply = self._client.delete_objects(Bucket=_key(batch[0])["Bucket"], Delete=listed)
            for refused in reply.get("Errors", ()):
                raise PermissionError(f"cannot delete {refused['Key']}: {refused['Message']}")

        list(in_parallel(delete, _batches(paths, _S3_BATCH)))

    def _copy(self, source: str, target: str) -> None:
        self._client.copy_object(CopySource=_key(source), **_key(target))

    def _starting(self, prefix: str) -> list[str]:
        bucket, start = _key(prefix).values()
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=start)
        return [f"s3://{bucket}/{each['Key']}" for p in pages for each in p.get("Contents", ())]


class _Gcs(_Buckets):
    def __init__(self, options: Any) -> None:
        from apache_beam.io.gcp import gcsio

        # Left to itself, Beam looks for credentials for half a minute even under `--no_auth`.
        has_keys = not options.view_as(GoogleCloudOptions).no_auth
        self._io = gcsio.GcsIO(gcsio.create_storage_client(options, has_keys), options)

    def exists(self, path: str) -> bool:
        return bool(_key(path)["Key"] and self._io.exists(path))

    def size(self, path: str) -> int:
        return int(self._io.size(path))

    def checksum(self, path: str) -> str:
        return str(self._io.checksum(path))

    def read(self, path: str, start: int, end: int) -> bytes:
        bucket, name = _key(path).values()
        blob = self._io.client.bucket(bucket).blob(name)
        return bytes(blob.download_as_bytes(None, start, end - 1, raw_download=True, checksum=None))

    def delete(self, paths: Sequence[str]) -> None:
        for results in in_parallel(self._io.delete_batch, _batches(paths, _GCS_BATCH)):
            for path, status in results:
                if status:
                    raise PermissionError(f"cannot delete {path}: the store answered {status}")

    def _copy(self, source: str, target: str) -> None:
        self._io.copy(source, target)

    def _starting(self, prefix: str) -> list[str]:
        bucket, start = _key(prefix).values()
        return [path for path, _ in self._io.list_files(f"gs://{bucket}/{start}")]


_KINDS: dict[str, Callable[[Any], ObjectStore]] = {"s3": _S3, "gs": _Gcs}
_stores: dict[str, tuple[object, ObjectStore]] = {}
_connecting = threading.Lock()


@contextmanager
def store_of(path: str) -> Iterator[ObjectStore]:
    """The path's store. Whatever its client raises within the block becomes a `StoreError`."""
    try:
        yield _connected(path.partition("://")[0])
    except Exception as error:  # Each client has its own, and they share no base.
        raise StoreError(f"{path}: {error}") from error


def _connected(scheme: str) -> ObjectStore:
    if scheme not in _KINDS:
        return ObjectStore()
    # Where Beam's own file systems look. With no options, keys come from the environment.
    options = FileSystems._pipeline_options or RuntimeValueProvider.runtime_options
    with _connecting:
        if scheme not in _stores or _stores[scheme][0] is not options:
            is_dict = not isinstance(options, PipelineOptions)
            parsed = PipelineOptions.from_dictionary(options or {}) if is_dict else options
            _stores[scheme] = options, _KINDS[scheme](parsed)
        return _stores[scheme][1]


def _key(path: str) -> dict[str, str]:
    bucket, _, key = path.partition("://")[2].partition("/")
    return {"Bucket": bucket, "Key": key}


def _batches(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
