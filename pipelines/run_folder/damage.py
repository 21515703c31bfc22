"""Whether a stage's examples and models can still be read, before a command relies on them."""

import google_crc32c

from cqa_models.errors import DamagedModelError
from cqa_models.store import StoredModel
from pipelines.run_folder.manifest import EXAMPLES
from transforms.storage import files

# A TFRecord is a length, its checksum, the data and the data's checksum.
_LENGTH_BYTES, _CHECKSUM_BYTES = 8, 4
_CHECKSUM_MASK = 0xA282EAD8


def is_readable(part: str, path: str) -> bool:
    """Whether the part that lies at this path is undamaged. Only what is reused is looked at."""
    if part == EXAMPLES:
        found = files.files_under(path)
        return all(_is_tfrecord(file) for file in found if file.endswith(".tfrecord"))
    if part.startswith("models/"):
        try:
            with files.on_disk(path) as local:
                StoredModel.load(local)
        except DamagedModelError:
            return False
    return True


def _is_tfrecord(path: str) -> bool:
    """TensorFlow could tell too, but a process that has used it can no longer join a cluster."""
    with files.open_file(path) as file:
        records = 0
        while length := file.read(_LENGTH_BYTES):
            if file.read(_CHECKSUM_BYTES) != _checksum(length):
                return False
            data = file.read(int.from_bytes(length, "little"))
            if file.read(_CHECKSUM_BYTES) != _checksum(data):
                return False
            records += 1
    return records > 0


def _checksum(data: bytes) -> bytes:
    crc: int = google_crc32c.value(data)
    return (((crc >> 15 | crc << 17) + _CHECKSUM_MASK) & 0xFFFFFFFF).to_bytes(4, "little")
